package doctor

import (
	"os"
	"path/filepath"

	"patchbay/backend/installs"
	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/redact"
)

// Proposed returns the problems that a valid entry would have once it was added, without running anything.
func (d Doctor) Proposed(name string, entry *jsonedit.Object, env proc.Env) []*problem.Problem {
	server, _ := pi.Validate(name, entry)
	e := &examination{Doctor: d, server: plan.Server{Server: server, Name: name, Entry: entry}, entry: entry}
	e.checkFields()
	var problems []*problem.Problem
	for _, finding := range e.findings {
		problems = append(problems, finding.Problem)
	}
	if server.Enabled {
		problems = append(problems, d.Preflight(server.Launch, env)...)
	}
	return problems
}

// Preflight returns what would keep a server from starting in the plan's workspace, as far as that shows without
// running anything: an unset variable, or a missing folder or program. Unlike the other checks, it looks at the disk.
func (d Doctor) Preflight(launch pi.Launch, env proc.Env) (problems []*problem.Problem) {
	for _, pair := range launch.Values() {
		_, isCommand := pi.ValueCommand(pair.Value)
		if _, unset := pi.ExpandValue(pair.Value, env.Get); len(unset) > 0 && !isCommand {
			problems = append(problems, redact.VariableUnset(pair, unset))
		}
	}
	if launch.IsHTTP() {
		return problems
	}
	folder := d.Plan.Agent.ExpandHome(launch.Cwd)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(d.Plan.Workspace, folder)
	}
	if info, err := os.Stat(folder); launch.Cwd != "" && (err != nil || !info.IsDir()) {
		missing := problem.New(problem.FolderMissing, "Its working folder, %s, does not exist.", folder).
			Try(`Create it, or correct "cwd".`)
		return append(problems, missing)
	}
	if _, err := proc.Find(d.Plan.Agent.ExpandHome(launch.Command), folder, withOwnPath(env, launch)); err != nil {
		problems = append(problems, launcher.Explain(launch, problem.From(err)))
	}
	return problems
}

// MissingInstall returns the problem of a pinned server whose install has gone, or nil. It looks at the disk.
func (d Doctor) MissingInstall(launch pi.Launch) *problem.Problem {
	if !installs.IsMissing(d.Plan.Agent, launch) {
		return nil
	}
	return launcher.Explain(launch, problem.New(problem.ProgramNotFound, "Its program is missing."))
}

// withOwnPath returns the environment with the entry's PATH, if it sets one, since Pi looks for the program on that.
func withOwnPath(env proc.Env, launch pi.Launch) proc.Env {
	for _, pair := range launch.Env {
		if _, isCommand := pi.ValueCommand(pair.Value); pair.Name == "PATH" && !isCommand {
			path, _ := pi.ExpandValue(pair.Value, env.Get)
			return env.With("PATH=" + path)
		}
	}
	return env
}
