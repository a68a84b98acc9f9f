package installs

import (
	"cmp"
	"context"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
)

// npmFlags make npm's output readable, and keep it to the one folder. Its pauses between retries are cut from
// over a minute to seconds, because somebody is waiting. All other settings are the user's.
var npmFlags = []string{
	"--json", "--loglevel=warn", "--no-update-notifier", "--global=false", "--workspaces=false",
	"--fetch-retry-mintimeout=500", "--fetch-retry-maxtimeout=2000",
}

// npm runs one of npm's commands on a package in a folder, and returns its answer.
func (s Source) npm(ctx context.Context, folder, command, spec string, flags ...string) (gjson.Result, error) {
	process := s.sibling("npm", []string{command, spec}, append(flags, npmFlags...)...)
	process.Dir = folder
	printed, err := run(ctx, process)
	if err != nil {
		return gjson.Result{}, err
	}
	answer := gjson.Parse(printed.stdout)
	// npm only warns of a file that it could not unpack, and may then succeed with that file cut short.
	if _, warning, found := strings.Cut(printed.stderr, "TAR_ENTRY_ERROR "); found {
		evidence, _, _ := strings.Cut(warning, "\n")
		if code, _, _ := strings.Cut(evidence, ":"); code == "ENOSPC" || code == "EDQUOT" {
			return answer, npmFailure(code, spec).Seen(evidence)
		}
	}
	if printed.succeeded {
		return answer, nil
	}
	said := strings.TrimSpace(answer.Get("error.summary").Str + "\n" + answer.Get("error.detail").Str)
	return answer, npmFailure(answer.Get("error.code").String(), spec).Seen(lastLines(cmp.Or(said, printed.stderr)))
}

// npmFailure words one of npm's error codes.
func npmFailure(code, spec string) *problem.Problem {
	switch code {
	case "ENOSPC", "EDQUOT":
		return problem.New(problem.DiskFull, "There is no room on the disk for %s.", spec).
			Try("Free some space and try again.")
	case "EACCES", "EPERM", "EROFS":
		return problem.New(problem.FileReadOnly, "npm may not write the files of %s.", spec).
			Try("Check who owns Pi's agent folder and npm's cache.")
	case "ECONNREFUSED", "ECONNRESET", "ENOTFOUND", "EAI_AGAIN", "ETIMEDOUT", "ENETUNREACH", "EHOSTUNREACH",
		"ERR_SOCKET_TIMEOUT", "EIDLETIMEOUT", "ECONNECTIONTIMEOUT", "FETCH_ERROR", "ENOTCACHED":
		return problem.New(problem.Network, "npm could not reach its registry for %s.", spec).
			Try("Check the network, and npm's registry and proxy settings.")
	case "E401", "E403", "ENEEDAUTH":
		return problem.New(problem.InstallFailed, "The registry refused to give npm %s.", spec).
			Try("Sign in with npm login, or check the token in your .npmrc.")
	case "E404", "ETARGET":
		return problem.New(problem.InstallFailed, "The registry lacks %s, or something that it needs.", spec).
			Try("Check which registry npm uses for it.")
	}
	return problem.New(problem.InstallFailed, "npm failed to get %s.", spec)
}
