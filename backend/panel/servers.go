package panel

import (
	"fmt"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// Servers holds the actions on a card.
type Servers struct{ p *Panel }

// Servers returns that facet.
func (p *Panel) Servers() *Servers { return &Servers{p} }

// Reconnect starts a server afresh.
func (s *Servers) Reconnect(id string) error {
	return s.p.changeLink(id, func(l *link) {
		l.paused = false
		s.p.stop(l)
	})
}

// Disconnect stops a server in this window only.
func (s *Servers) Disconnect(id string) error {
	return s.p.changeLink(id, func(l *link) { l.paused = true })
}

// Approve lets a changed project entry run, if it is still as the card with that stamp showed it.
func (s *Servers) Approve(id string, detailStamp int) error {
	return s.p.changeLink(id, func(l *link) {
		if l.stamp == detailStamp {
			s.p.approved[fingerprint(l.server.Launch)], l.paused = true, false
		}
	})
}

// Duplicate copies a server under a free name in the same file.
func (s *Servers) Duplicate(id string) (view.Done, error) {
	return s.p.performOn(id, func(current *plan.Plan, server plan.Server) (deed, error) {
		name := freeName(current, server.Name+"-copy")
		return deed{
			message: fmt.Sprintf("Duplicated %s as %s.", server.Name, name), cardID: plan.ID(server.Scope, name),
			edits: []change.Edit{change.Config(server.Source, func(config *jsonedit.Document) error {
				return change.Add(config, name, server.Entry, false)
			})},
		}, nil
	})
}

// Impact says what else renaming or removing a server would change.
func (s *Servers) Impact(id string) (view.Impact, error) {
	current, unlock := s.p.lockFiles()
	defer unlock()
	server, ok := current.Server(id)
	if !ok {
		return view.Impact{}, errGone
	}
	return view.Impact{
		Overrides: s.p.overrideFiles(current, server),
		SignedIn:  credentialOf(current, server).AccessToken() != "",
	}, nil
}

// Rename renames a server and its overrides.
func (s *Servers) Rename(id, name string) (view.Done, error) {
	return s.p.performOn(id, func(current *plan.Plan, server plan.Server) (deed, error) {
		d, err := s.p.renaming(current, server, name, func(*jsonedit.Document) error { return nil })
		d.message = fmt.Sprintf("Renamed %s to %s.", server.Name, name)
		return d, err
	})
}

// renaming returns the deed that revises a server and gives it a name, which may be the one it has.
func (p *Panel) renaming(
	current *plan.Plan,
	server plan.Server,
	name string,
	revise func(*jsonedit.Document) error,
) (deed, error) {
	rename := func(config *jsonedit.Document) error { return change.Rename(config, server.Name, name) }
	d := deed{
		cardID: plan.ID(server.Scope, name),
		edits: []change.Edit{change.Config(server.Source, func(config *jsonedit.Document) error {
			if err := revise(config); err != nil {
				return err
			}
			return rename(config)
		})},
	}
	if name == server.Name {
		return d, nil
	}
	d.edits = append(d.edits, change.Overrides(p.overrideFiles(current, server), server.Name, rename)...)
	return p.withSignInMoved(d, current, server, name), checkName(current, server.Scope, name, server.Name)
}

// Remove deletes a server and its overrides.
func (s *Servers) Remove(id string) (view.Done, error) { return s.remove(id, false) }

// RemoveWithSignIn also deletes the server's sign-in.
func (s *Servers) RemoveWithSignIn(id string) (view.Done, error) { return s.remove(id, true) }

func (s *Servers) remove(id string, withSignIn bool) (view.Done, error) {
	return s.p.performOn(id, func(current *plan.Plan, server plan.Server) (deed, error) {
		remove := func(config *jsonedit.Document) error { return change.Remove(config, server.Name) }
		d := deed{
			message: fmt.Sprintf("Removed %s.", server.Name),
			edits: append(
				[]change.Edit{change.Config(server.Source, remove)},
				removingOverrides(s.p.overrideFiles(current, server), server.Name)...),
		}
		if withSignIn {
			d = withSignInRemoved(d, slotOf(current, server))
		}
		return d, nil
	})
}

func removingOverrides(paths []string, name string) []change.Edit {
	return change.Overrides(paths, name, func(config *jsonedit.Document) error { return change.Remove(config, name) })
}

// overrideFiles returns the trusted project files that override a global server, or are broken and may.
func (p *Panel) overrideFiles(current *plan.Plan, server plan.Server) []string {
	if server.Scope != plan.Global {
		return nil
	}
	seen := []string{safefile.RealPath(server.Source)}
	return slices.DeleteFunc(p.projectFiles(current), func(path string) bool {
		if slices.Contains(seen, safefile.RealPath(path)) {
			return true
		}
		seen = append(seen, safefile.RealPath(path))
		return !plan.ReadFile(path, pi.ConfigFormat, plan.File{}).MayOverride(server.Name)
	})
}

// checkName fails if a name cannot be used in a scope. A project may reuse a global name, which replaces that server.
func checkName(current *plan.Plan, scope plan.Scope, name, own string) error {
	file, other := current.Config, current.ProjectConfig
	if scope == plan.Project {
		file, other = other, file
	}
	if err := change.CheckFree(file.Root.Object("mcpServers").Keys(), name, own); err != nil {
		return err
	}
	return change.CheckFree(
		slices.DeleteFunc(
			slices.Clone(other.Root.Object("mcpServers").Keys()),
			func(key string) bool { return key == name },
		),
		name,
		own,
	)
}

func freeName(current *plan.Plan, wanted string) string {
	return pi.FreeName(wanted, func(name string) bool {
		return checkName(current, plan.Global, name, "") != nil || checkName(current, plan.Project, name, "") != nil
	})
}

// configPath returns the file for a new server. An untrusted workspace's may be created, but not changed.
func configPath(current *plan.Plan, scope plan.Scope) (string, error) {
	if scope != plan.Project {
		return current.Config.Path, nil
	}
	if current.Workspace == "" {
		return "", problem.New(problem.BadInput, "No workspace is open.").Try("Open a folder first.")
	}
	path := pi.ProjectConfig(current.Workspace)
	if !current.Trust.Trusted && !safefile.IsFree(path, current.Workspace) {
		return path, errUntrusted(path)
	}
	return path, nil
}
