package panel

import (
	"os"
	"path/filepath"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/desktop"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

// Workspaces opens folders and decides the trust in them.
type Workspaces struct{ p *Panel }

// Workspaces returns that facet.
func (p *Panel) Workspaces() *Workspaces { return &Workspaces{p} }

func realFolder(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if info, statErr := os.Stat(absolute); err != nil || statErr != nil || !info.IsDir() {
		return "", problem.New(problem.NotFound, "%s is not a folder.", path)
	}
	return safefile.RealPath(absolute), nil
}

// Open makes a folder the workspace.
func (w *Workspaces) Open(path string) error {
	_, unlock := w.p.lockFiles()
	defer unlock()
	folder, err := realFolder(w.p.site.agent.ExpandHome(path))
	if err != nil {
		_ = w.p.remember(func(state *store.State) {
			state.Recent = slices.DeleteFunc(state.Recent, func(recent string) bool { return recent == path })
		})
		return err
	}
	w.p.site.workspace = folder
	w.p.reload(byUser)
	w.p.rememberWorkspace()
	w.p.askExtensionsSoon()
	return nil
}

// remember changes Patchbay's own state. The caller holds p.files.
func (p *Panel) remember(change func(*store.State)) error {
	state, err := p.site.store.Update(change)
	if err == nil {
		p.update(func() { p.remembered = state })
	}
	return err
}

func (p *Panel) rememberWorkspace() {
	if p.site.workspace != "" {
		_ = p.remember(func(state *store.State) { state.Visit(p.site.workspace) }) // only the recent list is at stake
	}
}

// knownWorkspaces returns the open folder, the recent and the edited ones and those trusted by name, where they still exist.
func (p *Panel) knownWorkspaces(current *plan.Plan) []string {
	state := p.site.store.Load()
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
	return known
}

// The answers to the trust question.
const (
	Trust        = "trust"
	TrustParent  = "trust-parent"
	TrustWindow  = "trust-window"
	Deny         = "deny"
	DenyParent   = "deny-parent"
	DenyWindow   = "deny-window"
	Forget       = "forget"
	ForgetParent = "forget-parent"
)

// Decide answers the trust question for a folder.
func (w *Workspaces) Decide(folder, answer string) (view.Done, error) {
	p := w.p
	if !filepath.IsAbs(folder) {
		return view.Done{}, problem.New(problem.BadInput, "No workspace is open.")
	}
	if answer == TrustWindow || answer == DenyWindow {
		_, unlock := p.lockFiles()
		defer unlock()
		p.windowTrust[folder] = answer == TrustWindow
		p.reload(byUser)
		return view.Done{}, nil
	}
	subject := folder
	if answer == TrustParent || answer == DenyParent || answer == ForgetParent {
		subject = filepath.Dir(folder)
	}
	verb, known := map[string]string{
		Trust: "Trusted ", TrustParent: "Trusted ", Deny: "Saved as not trusted: ", DenyParent: "Saved as not trusted: ",
		Forget: "Forgot the decision for ", ForgetParent: "Forgot the decision for ",
	}[answer]
	if !known {
		return view.Done{}, problem.New(problem.BadInput, "%q is not a trust decision.", answer)
	}
	thenDropWindowTrust := func(commit func() error) error {
		err := commit()
		if err == nil {
			delete(p.windowTrust, folder)
		}
		return err
	}
	done, err := p.perform(func(current *plan.Plan) (deed, error) {
		edit := change.JSON(current.TrustStore.Path, pi.TrustFormat, func(store *jsonedit.Document) error {
			if answer == Forget || answer == ForgetParent {
				pi.ForgetDecision(store, subject)
				return nil
			}
			pi.ForgetDecision(store, folder)
			pi.SaveDecision(store, pi.Decision{Folder: subject, Trusted: answer == Trust || answer == TrustParent})
			return nil
		})
		return deed{message: verb + subject + ".", edits: []change.Edit{edit}, around: thenDropWindowTrust}, nil
	})
	if trust := p.Plan().Trust; err == nil && (answer == Forget || answer == ForgetParent) {
		if done.Files == nil {
			done.Message = "No decision was saved for " + subject + "."
		}
		if trust.Trusted && trust.Basis == plan.Saved && folder == p.Plan().Workspace {
			done.Message += " This folder is still trusted, through " + trust.Folder + "."
		}
	}
	done.Files = nil // /reload does not make Pi decide again
	return done, err
}

// Peek says what the workspace's own servers would run, reading its file as data only.
func (w *Workspaces) Peek() ([]view.Peek, error) {
	file := plan.ReadFile(pi.ProjectConfig(w.p.Plan().Workspace), pi.ConfigFormat, plan.File{})
	if file.Fault != nil {
		return nil, file.Fault
	}
	peeks := []view.Peek{}
	for name, entry := range file.Root.Object("mcpServers").All() {
		peeks = append(peeks, view.Peek{Name: redact.Inert(name), Lines: whatItWouldDo(entry)})
	}
	return peeks, nil
}

// whatItWouldDo masks only plain credentials: a repository must not be able to hide a command behind a mask.
func whatItWouldDo(entry any) []string {
	if pi.IsOverride(entry) {
		return []string{"Adjusts your own server of this name: " + redact.Inert(jsonedit.Compact(entry))}
	}
	var secrets redact.Redactor
	secrets.AddFound(
		slices.DeleteFunc(
			redact.InEntry(entry),
			func(secret redact.Secret) bool { return !secret.IsPlainCredential() },
		),
	)
	mask := func(text string) string { return redact.Inert(secrets.Text(text)) }
	server, _ := pi.Validate("", entry)
	lines := []string{
		map[bool]string{true: "Connects to ", false: "Runs "}[server.IsHTTP()] + targetOf(server.Launch, mask),
	}
	if server.Cwd != "" {
		lines = append(lines, "In the folder "+mask(server.Cwd))
	}
	for _, pair := range server.Values() {
		if command, ok := pi.ValueCommand(pair.Value); ok {
			lines = append(lines, "Runs in a shell, for "+mask(pair.Name)+": "+mask(command))
		} else {
			lines = append(lines, "Sets "+mask(pair.Name)+" to "+mask(pair.Value))
		}
	}
	return lines
}

// OpenConfig opens the global or the project mcp.json in the user's editor, creating it if it is missing.
func (w *Workspaces) OpenConfig(scope string) error {
	current, unlock := w.p.lockFiles()
	path, err := configPath(current, plan.Scope(scope))
	if safefile.Exists(path) {
		err = nil
	} else if err == nil {
		_, err = change.Commit(change.Create(path))
		w.p.reload(byUser)
	}
	unlock()
	if err != nil {
		return err
	}
	return w.OpenFile(path)
}

// OpenFile opens one of Pi's files in the user's editor.
func (w *Workspaces) OpenFile(path string) error {
	current := w.p.Plan()
	isPis := path == pi.ProjectConfig(current.Workspace) ||
		slices.ContainsFunc(current.Files(), func(file plan.File) bool { return file.Path == path })
	if !isPis ||
		(filepath.Ext(safefile.RealPath(path)) != ".json" && !current.Trust.Trusted && filepath.Dir(path) != current.Agent.Dir) {
		return problem.New(
			problem.BadInput,
			"%s does not lead to one of Pi's files.",
			path,
		) // the system would run some kinds of file
	}
	return desktop.OpenFile(path)
}

// OpenLink opens a web page in the user's browser.
func (w *Workspaces) OpenLink(link string) error { return desktop.OpenURL(link) }
