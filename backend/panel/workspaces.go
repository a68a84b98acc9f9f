package panel

import (
	"path/filepath"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/desktop"
	"patchbay/backend/edit"
	"patchbay/backend/live"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// Workspaces opens folders and decides the trust in them.
type Workspaces struct {
	files      *live.Files
	extensions *live.Extensions
}

// Open makes a folder the workspace.
func (w *Workspaces) Open(path string) error {
	if err := w.files.OpenWorkspace(path); err != nil {
		return err
	}
	w.extensions.AskSoon()
	return nil
}

// SetDemo switches the window to a throw-away set of sample servers, or back.
func (w *Workspaces) SetDemo(on bool) error {
	if err := w.files.SetDemo(on); err != nil {
		return err
	}
	w.extensions.AskSoon()
	return nil
}

// Decide answers the trust question for a folder.
func (w *Workspaces) Decide(folder string, answer view.TrustAnswer) (view.Done, error) {
	if !filepath.IsAbs(folder) {
		return view.Done{}, problem.New(problem.BadInput, "No workspace is open.")
	}
	return present.Done(w.files.Apply(edit.Decide(folder, answer)))
}

// Peek says what the workspace's own servers would run, reading its file as data only.
func (w *Workspaces) Peek() ([]view.Peek, error) {
	file := plan.ReadFile(pi.ProjectConfig(w.files.Reread().Workspace), pi.ConfigFormat, plan.File{})
	if file.Fault != nil {
		return nil, file.Fault
	}
	return present.Peek(file), nil
}

// OpenConfig opens the global or the project mcp.json in the user's editor, creating it if it is missing.
func (w *Workspaces) OpenConfig(scope plan.Scope) error {
	path, err := edit.ConfigPath(w.files.Reread(), scope)
	if safefile.Exists(path) {
		return w.OpenFile(path) // even an untrusted one may be looked at
	}
	if err != nil {
		return err
	}
	if _, err := change.Commit(change.Create(path)); err != nil {
		return err
	}
	return w.OpenFile(path)
}

// OpenFile opens one of Pi's files in the user's editor. The system would run some kinds of file,
// so one in an untrusted workspace must really be JSON, and not a link to something else.
func (w *Workspaces) OpenFile(path string) error {
	current := w.files.Reread()
	isInPlan := slices.ContainsFunc(current.Files(), func(file plan.File) bool { return file.Path == path })
	isPis := isInPlan || path == pi.ProjectConfig(current.Workspace) || path == current.Pins.Path
	isTrusted := current.Trust.Trusted || filepath.Dir(path) == current.Agent.Dir
	if !isPis || (!isTrusted && filepath.Ext(safefile.RealPath(path)) != ".json") {
		return problem.New(problem.BadInput, "%s does not lead to one of Pi's files.", path)
	}
	return desktop.OpenFile(path)
}

// OpenLink opens a web page in the user's browser.
func (w *Workspaces) OpenLink(link string) error { return desktop.OpenURL(link) }
