package live

import (
	"cmp"
	"path/filepath"

	"patchbay/backend/edit"
	"patchbay/backend/piprobe"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/status"
)

// Extensions asks the user's Pi which servers its extensions register. They are in no file.
type Extensions struct {
	tasks *Tasks
	host  *Host
	board *Board
	files *Files
}

// AskSoon asks about the user's own extensions in the background, after the first paint.
func (x *Extensions) AskSoon() {
	go func() {
		select {
		case <-x.board.painted:
			_ = x.Ask(false) // a failure becomes a notice
		case <-x.tasks.life.Done():
		}
	}()
}

// EnsureAsked asks now, unless Pi has already answered.
func (x *Extensions) EnsureAsked() {
	if !x.board.Snapshot().Extensions.Asked {
		_ = x.Ask(false) // a failure is kept with the answer
	}
}

// Ask asks now. With withProject, Pi loads the trusted project's extensions too.
func (x *Extensions) Ask(withProject bool) error {
	ctx, end := x.tasks.Begin("extensions")
	defer end()
	now := x.board.Snapshot()
	current := now.Plan
	answer := extensionsAnswer{agentDir: current.Agent.Dir}
	if withProject {
		if !current.Trust.Trusted {
			return edit.ErrUntrusted(current.Workspace)
		}
		answer.workspace = current.Workspace
	}
	var err error
	mayHaveAny := withProject || piprobe.HasExtensions(current.Agent.Dir, current.Settings.Loaded())
	if mayHaveAny && !now.Remembered.SkipExtensions && x.host.Pi().Path != "" {
		answer.Extensions, err = x.host.Pi().AskExtensions(ctx, answer.agentDir, answer.workspace)
		answer.fault = problem.From(err)
		answer.isFromPi = err == nil
	}
	x.files.mu.Lock()
	defer x.files.mu.Unlock()
	if ctx.Err() == nil { // else a later question has taken over
		x.files.extensions = answer
		x.files.reload(byOthers)
	}
	return err
}

// An extensionsAnswer is Pi's last word on its extensions.
type extensionsAnswer struct {
	piprobe.Extensions
	agentDir  string
	workspace string // whose extensions were loaded too, if any
	fault     *problem.Problem
	isFromPi  bool // else Pi was not asked, or failed
}

// in returns what is known for a plan. A project's extensions count only while it is open and trusted.
func (a extensionsAnswer) in(current *plan.Plan) status.Extensions {
	var known status.Extensions
	isForThisProject := a.workspace == current.Workspace && current.Trust.Trusted
	if a.agentDir == current.Agent.Dir && (a.workspace == "" || isForThisProject) {
		known = status.Extensions{Extensions: a.Extensions, Asked: true, Fault: a.fault}
	}
	hasAnswer := known.Asked && a.isFromPi
	known.OwnUnasked = !hasAnswer && piprobe.HasExtensions(current.Agent.Dir, current.Settings.Loaded())
	if settings := current.ProjectSettings; current.Trust.Trusted && (!hasAnswer || a.workspace == "") {
		known.ProjectUnasked = piprobe.HasExtensions(filepath.Dir(settings.Path), settings.Loaded())
	}
	if known.ReplacedBy != "" {
		known.Handler = piprobe.ExtensionName(known.ReplacedBy)
	} else {
		global, project := current.Settings.Loaded(), current.ProjectSettings.Loaded()
		known.Handler = cmp.Or(piprobe.MCPPackage(global), piprobe.MCPPackage(project))
	}
	return known
}
