package conn

import (
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
)

// RunsInWorkspace reports whether a server is a process whose folder is the workspace, or relative to it.
func RunsInWorkspace(agent pi.Agent, launch pi.Launch) bool {
	return !launch.IsHTTP() && !filepath.IsAbs(agent.ExpandHome(launch.Cwd))
}

// RunsCommands reports whether a server has a !command value, which runs in the workspace.
func RunsCommands(launch pi.Launch) bool { return slices.ContainsFunc(launch.Values(), isCommand) }

// NeedsWorkspace reports whether a server's command or folder is relative to the workspace.
func NeedsWorkspace(agent pi.Agent, launch pi.Launch) bool {
	if !RunsInWorkspace(agent, launch) {
		return false
	}
	command := agent.ExpandHome(launch.Command)
	program, _, _ := strings.Cut(command, " ")
	return launch.Cwd != "" || (!filepath.IsAbs(command) && strings.ContainsAny(program, `/\`))
}

// blameEmptyFolder says so when a program or a !command may have failed only because it ran in an empty folder,
// where Pi would run it in the workspace. Whether it needs that cannot be known beforehand: "." may do anywhere.
func (s Spec) blameEmptyFolder(cause *problem.Problem) *problem.Problem {
	words, ranThere := s.wordsBehind(cause)
	if s.Dir == s.Workspace || !ranThere {
		return cause
	}
	at := slices.IndexFunc(words, s.isInWorkspace)
	evidence := strings.TrimSpace(cause.Cause + "\n" + cause.Evidence)
	switch {
	case at >= 0 && s.Workspace == "":
		return problem.New(problem.Untrusted, "It cannot reach %q until a workspace is open and trusted.", words[at]).
			Seen(evidence).
			Try("Open its folder and trust that. Until then, servers run in an empty folder.")
	case at >= 0:
		return problem.New(problem.Untrusted, "It cannot reach %q until this workspace is trusted.", words[at]).
			Seen(evidence).
			Try("Trust the workspace. Until then, servers run in an empty folder.")
	}
	const hint = " If it needs a workspace's files, trust the workspace: until then it runs in an empty folder."
	return cause.Try("%s", strings.TrimSpace(cause.Remedy+hint))
}

// wordsBehind returns the words of the command lines that a failure came from, and whether those ran in s.Dir.
func (s Spec) wordsBehind(cause *problem.Problem) (words []string, ranInDir bool) {
	var lines []string
	switch {
	case cause.Code == problem.CommandFailed:
		for _, pair := range s.Values() {
			if command, ok := pi.ValueCommand(pair.Value); ok {
				lines = append(lines, command)
			}
		}
	case cause.Code == problem.Exited && s.Cwd == "":
		lines = s.Args
	default:
		return nil, false
	}
	isSeparator := func(char rune) bool { return strings.ContainsRune(" \t\n=\"';<>|&", char) }
	return slices.Concat(lines, strings.FieldsFunc(strings.Join(lines, " "), isSeparator)), true
}

// isInWorkspace reports whether a word is a relative path to something in the workspace.
// With none open, it goes by whether the word is written as a relative path.
func (s Spec) isInWorkspace(word string) bool {
	if s.Workspace == "" {
		return strings.HasPrefix(filepath.ToSlash(word), "./")
	}
	return word != "" && !filepath.IsAbs(word) && safefile.Exists(filepath.Join(s.Workspace, word))
}
