package live

import (
	"os"
	"path/filepath"
	"slices"

	"patchbay/backend/demo"
	"patchbay/backend/edit"
	"patchbay/backend/lastseen"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/sessions"
	"patchbay/backend/status"
	"patchbay/backend/store"
)

func realFolder(path string) (string, error) {
	absolute, absErr := filepath.Abs(path)
	info, err := os.Stat(absolute)
	if absErr != nil || err != nil || !info.IsDir() {
		return "", problem.New(problem.NotFound, "%s is not a folder.", path)
	}
	return safefile.RealPath(absolute), nil
}

// OpenWorkspace makes a folder the workspace. One that is gone leaves the recent list.
func (f *Files) OpenWorkspace(path string) error {
	_, end := f.begin()
	defer end()
	folder, err := realFolder(f.at.agent.ExpandHome(path))
	if err != nil {
		_ = f.remember(func(state *store.State) {
			state.Recent = slices.DeleteFunc(state.Recent, func(recent string) bool { return recent == path })
		})
		return err
	}
	f.at.workspace = folder
	f.reload(byUser)
	f.rememberWorkspace()
	return nil
}

// Remember changes Patchbay's own state.
func (f *Files) Remember(change func(*store.State)) error {
	_, end := f.begin()
	defer end()
	return f.remember(change)
}

func (f *Files) remember(change func(*store.State)) error {
	state, err := f.at.store.Update(change)
	if err == nil {
		f.board.update(func(now *status.Snapshot) { now.Remembered = state })
	}
	return err
}

func (f *Files) rememberWorkspace() {
	if f.at.workspace != "" {
		_ = f.remember(func(state *store.State) { state.Visit(f.at.workspace) }) // only the recent list is at stake
	}
}

// Plans reads the files of every known workspace.
func (f *Files) Plans() edit.Plans {
	current, end := f.begin()
	defer end()
	return f.plansAround(current)
}

func (f *Files) plansAround(current *plan.Plan) edit.Plans {
	global := current.Global()
	plans := edit.Plans{Global: global, Current: current, Tools: knownTools(f.board.Snapshot(), f.at.store)}
	for _, workspace := range f.knownWorkspaces(current) {
		if workspace == current.Workspace {
			plans.Known = append(plans.Known, current)
		} else {
			plans.Known = append(plans.Known, global.In(workspace, f.windowTrust))
		}
	}
	return plans
}

// knownWorkspaces returns the open folder, the recent and the edited ones, and those trusted by name, where they
// still exist. A trusted folder in which Pi has had sessions counts if it has an mcp.json: any other
// just follows the global one.
func (f *Files) knownWorkspaces(current *plan.Plan) []string {
	state := f.at.store.Load()
	candidates := slices.Concat([]string{current.Workspace}, state.Recent, state.Edited)
	for _, decision := range pi.Decisions(current.TrustStore.Loaded()) {
		if decision.Trusted {
			candidates = append(candidates, decision.Folder)
		}
	}
	var known []string
	for _, candidate := range candidates {
		if folder, err := realFolder(candidate); candidate != "" && err == nil && !slices.Contains(known, folder) {
			known = append(known, folder)
		}
	}
	for _, folder := range sessions.Workspaces(sessions.Roots(current.Agent, f.getenv, known)) {
		isTrusted := current.TrustIn(folder, f.windowTrust).Trusted
		if isTrusted && !slices.Contains(known, folder) && safefile.Exists(pi.ProjectConfig(folder)) {
			known = append(known, folder)
		}
	}
	return known
}

// getenv returns one of the user's variables. The demo has none, so that nothing leads it to the user's own files.
func (f *Files) getenv(name string) string {
	if f.demo != nil {
		return ""
	}
	return f.board.Snapshot().Env.Get(name)
}

// knownTools returns what servers offer: as they list it now, or else as a window last saw it.
func knownTools(now status.Snapshot, in store.Store) func(plan.Server) []pi.Tool {
	return func(server plan.Server) []pi.Tool {
		if live, err := now.Server(server.ID()); err == nil && live.Source == server.Source && live.Tools() != nil {
			return live.Tools()
		}
		return lastseen.Load(lastseen.Path(in.Dir, server.Source, server.Name)).Tools
	}
}

// A shownDemo is the throw-away set of sample servers, and the way back from it.
type shownDemo struct {
	own            location
	restoreHistory func()
	close          func()
}

// SetDemo switches to the sample servers, or back.
func (f *Files) SetDemo(on bool) error {
	_, end := f.begin()
	defer end()
	switch {
	case on == (f.demo != nil):
		return nil
	case on:
		if err := f.enterDemo(); err != nil {
			return err
		}
	default:
		defer f.demo.close() // after the reload has stopped its servers
		f.at = f.demo.own
		f.demo.restoreHistory()
		f.demo = nil
	}
	f.reload(byUser)
	remembered := f.at.store.Load()
	f.board.update(func(now *status.Snapshot) { now.Remembered = remembered })
	return nil
}

func (f *Files) enterDemo() error {
	sample, err := demo.Start()
	if err != nil {
		return err
	}
	f.demo = &shownDemo{own: f.at, restoreHistory: f.history.SetAside(), close: sample.Close}
	f.at.agent.Dir = sample.AgentDir
	f.at.store = store.Store{Dir: sample.StoreDir}
	f.at.workspace = sample.Workspace
	return nil
}
