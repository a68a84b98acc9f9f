package panel

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/store"
	"patchbay/backend/view"
)

const maxUndo = 50

// A deed is a change that the user asked for.
type deed struct {
	message string
	cardID  string
	backUp  string // a file whose old text is to be kept
	edits   []change.Edit

	// These, if set, run the commit, with whatever must go with it that is not an edit.
	around, aroundUndo func(commit func() error) error
}

func commit(edits []change.Edit, around func(commit func() error) error) (receipt change.Receipt, err error) {
	write := func() (err error) {
		receipt, err = change.Commit(edits...)
		return err
	}
	if around == nil {
		err = write()
	} else {
		err = around(write)
	}
	return receipt, err
}

type undoStep struct {
	id      int
	message string
	refused bool // once, for a conflict
	receipt change.Receipt
	trusted []string // the project files that could be edited then
	around  func(commit func() error) error
}

type history struct {
	steps  []undoStep
	lastID int
}

// perform plans a change against the files as they are now, makes it, and remembers how to undo it.
func (p *Panel) perform(prepare func(*plan.Plan) (deed, error)) (view.Done, error) {
	current, unlock := p.lockFiles()
	defer unlock()
	d, err := prepare(current)
	if err != nil {
		return view.Done{}, err
	}
	done := view.Done{Message: d.message, CardID: d.cardID}
	if d.backUp != "" {
		if done.Backup, err = p.backUp(d.backUp); err != nil {
			return view.Done{}, err
		}
	}
	receipt, err := commit(d.edits, d.around)
	if err != nil {
		return view.Done{}, err
	}
	for _, write := range receipt {
		done.Files = append(done.Files, write.Path)
	}
	if slices.Contains(done.Files, pi.ProjectConfig(current.Workspace)) &&
		!slices.Contains(p.site.store.Load().Edited, current.Workspace) {
		_ = p.remember(
			func(state *store.State) { state.Edited = append(state.Edited, current.Workspace) },
		) // the edit itself is made
	}
	if len(receipt) > 0 || d.aroundUndo != nil {
		p.history.lastID++
		done.UndoID = p.history.lastID
		kept := p.history.steps[max(0, len(p.history.steps)-maxUndo+1):]
		p.history.steps = append(
			slices.Clone(kept),
			undoStep{
				id:      done.UndoID,
				message: d.message,
				receipt: receipt,
				trusted: p.projectFiles(current),
				around:  d.aroundUndo,
			},
		)
	}
	p.reload(byUser, receipt...)
	return done, nil
}

// backUp keeps a copy of a file that has any content, and returns where.
func (p *Panel) backUp(path string) (string, error) {
	content, _ := safefile.Read(path, safefile.MaxSize) // if it cannot be read, the commit says why
	if len(content) == 0 {
		return "", nil
	}
	return p.site.store.Backup(path, content)
}

// performOn is perform for a change to one server.
func (p *Panel) performOn(id string, prepare func(*plan.Plan, plan.Server) (deed, error)) (view.Done, error) {
	return p.perform(func(current *plan.Plan) (deed, error) {
		server, err := editable(current, id)
		if err != nil {
			return deed{}, err
		}
		return prepare(current, server)
	})
}

// Undo takes back a change, or with 0 the latest.
func (s *Servers) Undo(undoID int) (view.Done, error) {
	p := s.p
	current, unlock := p.lockFiles()
	defer unlock()
	at := len(p.history.steps) - 1
	if undoID != 0 {
		at = slices.IndexFunc(p.history.steps, func(step undoStep) bool { return step.id == undoID })
	}
	if at < 0 {
		return view.Done{Message: "There is nothing to undo."}, nil
	}
	step, trusted := p.history.steps[at], p.projectFiles(current)
	for _, write := range step.receipt {
		if slices.Contains(step.trusted, write.Path) && !slices.Contains(trusted, write.Path) {
			return view.Done{}, errUntrusted(write.Path)
		}
	}
	_, err := commit(step.receipt.Reversed(), step.around)
	conflicts := problem.Is(err, problem.EditConflict)
	if err == nil || (conflicts && step.refused) { // a lasting conflict would block every earlier step
		p.history.steps = slices.Delete(p.history.steps, at, at+1)
	}
	if conflicts && step.refused {
		err = problem.From(err).Try("That change can no longer be undone. The next Undo takes back the one before it.")
	} else if conflicts {
		p.history.steps[at].refused, err = true, problem.From(err).Try("Clear what is in the way, and undo again.")
	}
	p.reload(byUser)
	return view.Done{Message: "Undone: " + step.message}, err
}

// projectFiles returns the mcp.json of each trusted workspace that Patchbay knows.
func (p *Panel) projectFiles(current *plan.Plan) []string {
	var paths []string
	for _, workspace := range p.knownWorkspaces(current) {
		if current.TrustIn(workspace, p.windowTrust).Trusted {
			paths = append(paths, pi.ProjectConfig(workspace))
		}
	}
	return paths
}

func errUntrusted(path string) error {
	return problem.New(problem.Untrusted, "%s is in a workspace that is not trusted, so it is left alone.", path).
		Try("Trust the workspace first.")
}
