package panel

import (
	"cmp"
	"fmt"

	"patchbay/backend/piprobe"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// asked is Pi's last answer about its extensions.
type asked struct {
	agentDir  string
	workspace string // whose extensions were loaded too, if any
	piprobe.Extensions
	fault *problem.Problem
}

// in returns the answer if it holds for a plan: a project's extensions count only while it is open and trusted.
func (a asked) in(current *plan.Plan) asked {
	if a.agentDir != current.Agent.Dir ||
		(a.workspace != "" && (a.workspace != current.Workspace || !current.Trust.Trusted)) {
		return asked{}
	}
	return a
}

// askExtensionsSoon asks about the user's own extensions in the background, after the first paint.
func (p *Panel) askExtensionsSoon() {
	go func() {
		select {
		case <-p.painted:
			_ = p.askExtensions(false) // a failure becomes a notice
		case <-p.life.Done():
		}
	}()
}

func (p *Panel) askExtensions(withProject bool) error {
	ctx, end := p.begin("extensions")
	defer end()
	p.mu.Lock()
	current, skip := p.plan, p.remembered.SkipExtensions
	p.mu.Unlock()
	answer := asked{agentDir: current.Agent.Dir}
	if withProject {
		if answer.workspace = current.Workspace; !current.Trust.Trusted {
			return errUntrusted(current.Workspace)
		}
	}
	var err error
	if !skip && p.keeper.Pi.Path != "" &&
		(withProject || piprobe.HasExtensions(current.Agent.Dir, current.Settings.Loaded())) {
		answer.Extensions, err = p.keeper.Pi.AskExtensions(ctx, answer.agentDir, answer.workspace)
		answer.fault = problem.From(err)
	}
	p.files.Lock()
	defer p.files.Unlock()
	if ctx.Err() == nil {
		p.update(func() { p.extensions = answer })
		p.reload(byOthers)
	}
	return err
}

// AskProjectExtensions loads the trusted project's extensions in Pi, to find their servers too.
func (s *Preferences) AskProjectExtensions() (view.Done, error) {
	err := s.p.askExtensions(true)
	s.p.mu.Lock()
	defer s.p.mu.Unlock()
	return view.Done{
		Message: fmt.Sprintf("Servers that extensions register here: %d.", len(s.p.extensions.Servers)),
	}, err
}

// replacement says so if an extension has taken over from Pi's MCP support.
func (p *Panel) replacement() *problem.Problem {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.extensions.in(p.plan).replacement()
}

func (a asked) replacement() *problem.Problem {
	if a.ReplacedBy == "" {
		return nil
	}
	return problem.New(
		problem.MCPReplaced,
		"The extension %s has replaced Pi's built-in MCP support, so Pi's sessions may not follow what is shown here.",
		piprobe.ExtensionName(a.ReplacedBy),
	)
}

// ensureExtensionsAsked asks now, unless Pi has already answered.
func (p *Panel) ensureExtensionsAsked() {
	p.mu.Lock()
	answered := p.extensions.in(p.plan).agentDir != ""
	p.mu.Unlock()
	if !answered {
		_ = p.askExtensions(false) // a failure is kept with the answer
	}
}

// handler names the extension that reads mcp.json in Pi's stead, going by Pi's answer and by the settings.
func (a asked) handler(current *plan.Plan) string {
	if a.ReplacedBy != "" {
		return piprobe.ExtensionName(a.ReplacedBy)
	}
	return cmp.Or(piprobe.MCPPackage(current.Settings.Loaded()), piprobe.MCPPackage(current.ProjectSettings.Loaded()))
}

// editable returns the entry behind an ID, unless an extension owns it.
func editable(current *plan.Plan, id string) (plan.Server, error) {
	server, ok := current.Entry(id)
	if !ok {
		return server, errGone
	}
	if server.Scope == plan.Extension {
		return server, problem.New(problem.BadInput, "%s comes from an extension, and is read-only here.", server.Name).
			Try("Add a server of the same name to override it.")
	}
	return server, nil
}
