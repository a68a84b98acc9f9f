package edit

import (
	"fmt"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/origins"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
)

// Add puts a new server in a scope's file. With replace, it may take the place of one of that name.
func Add(scope plan.Scope, name string, entry any, replace bool) Request {
	return func(plans Plans) (Change, error) {
		path, err := ConfigPath(plans.Current, scope)
		if err != nil {
			return Change{}, err
		}
		own := ""
		if replace {
			own = name
		}
		add := func(config *jsonedit.Document) error { return change.Add(config, name, entry, replace) }
		return Change{
			Summary: fmt.Sprintf("Added %s.", name),
			CardID:  plan.ID(scope, name),
			Edits:   []change.Edit{change.Config(path, add)},
		}, CheckName(plans.Current, scope, name, own)
	}
}

// Duplicate copies a server under a free name in the same file.
func Duplicate(id string) Request {
	return On(id, func(plans Plans, server plan.Server) (Change, error) {
		name := FreeName(plans.Current, server.Name+"-copy")
		added, err := Add(server.Scope, name, server.Entry, false)(plans)
		added.Summary = fmt.Sprintf("Duplicated %s as %s.", server.Name, name)
		twin := server
		twin.Name = name
		added.Edits = append(added.Edits, origins.Of(plans.Current).Copy(server, twin)...)
		return added, err
	})
}

// Remove deletes a server and its overrides and, if asked, those of its sign-ins that no other server uses.
func Remove(id string, withSignIn bool) Request {
	return On(id, func(plans Plans, server plan.Server) (Change, error) {
		remove := func(config *jsonedit.Document) error { return change.Remove(config, server.Name) }
		removal := Change{
			Summary: fmt.Sprintf("Removed %s.", server.Name),
			Edits:   []change.Edit{change.Config(server.Source, remove)},
		}
		removal.Edits = append(removal.Edits, change.Overrides(plans.OverrideFiles(server), server.Name, remove)...)
		removal.Edits = append(removal.Edits, origins.Of(plans.Current).Forget(server)...)
		if withSignIn {
			signIns := plans.SignInsOf(server)
			removal.SignOuts = slices.Concat(signIns.Own, signIns.Earlier)
		}
		return removal, nil
	})
}

// Rename renames a server and its overrides, and takes its sign-in along.
func Rename(id, name string) Request {
	return On(id, func(plans Plans, server plan.Server) (Change, error) {
		renamed, err := reviseInPlace(plans, server, Revision{Name: name, Entry: server.Entry})
		renamed.Summary = fmt.Sprintf("Renamed %s to %s.", server.Name, name)
		return renamed, err
	})
}

// A Revision is a server as the editor would have it.
type Revision struct {
	Name  string
	Scope plan.Scope
	Entry any
}

// Revise gives a server a new name, scope or entry. What others change between the plans' reading and the write is
// kept, or else is a conflict.
func Revise(id string, wanted Revision) Request {
	return On(id, func(plans Plans, server plan.Server) (Change, error) {
		if wanted.Scope != server.Scope {
			return move(plans, server, wanted)
		}
		return reviseInPlace(plans, server, wanted)
	})
}

func reviseInPlace(plans Plans, server plan.Server, wanted Revision) (Change, error) {
	rename := func(config *jsonedit.Document) error { return change.Rename(config, server.Name, wanted.Name) }
	revise := func(config *jsonedit.Document) error {
		if err := change.Revise(config, server.Name, server.Entry, wanted.Entry); err != nil {
			return err
		}
		return rename(config)
	}
	revised := Change{
		Summary: fmt.Sprintf("Saved %s.", wanted.Name),
		CardID:  plan.ID(server.Scope, wanted.Name),
		Edits:   []change.Edit{change.Config(server.Source, revise)},
	}
	after := plan.Server{Scope: server.Scope, Source: server.Source, Name: wanted.Name, Entry: wanted.Entry}
	revised.Edits = append(revised.Edits, origins.Of(plans.Current).Move(server, after)...)
	if wanted.Name == server.Name {
		return revised, nil
	}
	revised.Edits = append(revised.Edits, change.Overrides(plans.OverrideFiles(server), server.Name, rename)...)
	revised.SignIn = plans.signInAfterRename(server, wanted.Name)
	return revised, CheckName(plans.Current, server.Scope, wanted.Name, server.Name)
}

// move revises a server and puts it in the other file.
func move(plans Plans, server plan.Server, wanted Revision) (Change, error) {
	if overrides := plans.OverrideFiles(server); len(overrides) > 0 {
		return Change{}, problem.New(problem.OverrideWrong,
			"%s overrides this server, and would be left with nothing to override.", overrides[0]).
			Try("Reset the override first.")
	}
	path, err := ConfigPath(plans.Current, wanted.Scope)
	if err != nil {
		return Change{}, err
	}
	book := origins.Of(plans.Current)
	after := plan.Server{
		Scope:  wanted.Scope,
		Source: path,
		Name:   wanted.Name,
		Entry:  wanted.Entry,
	}
	if wanted.Scope == plan.Project {
		portable, err := book.Portable(server, wanted.Entry)
		if err != nil {
			return Change{}, err
		}
		after.Entry = portable
	}
	moved, err := Add(wanted.Scope, wanted.Name, after.Entry, false)(plans)
	moved.Summary = fmt.Sprintf("Moved %s to the %s file.", wanted.Name, wanted.Scope)
	moved.SignIn = plans.signInAfterRename(server, wanted.Name)
	remove := func(config *jsonedit.Document) error {
		if entry, _ := change.Entry(config, server.Name); !jsonedit.Equal(entry, server.Entry) {
			return change.ErrConflict([]string{server.Name})
		}
		return change.Remove(config, server.Name)
	}
	moved.Edits = append(moved.Edits, change.Config(server.Source, remove))
	moved.Edits = append(moved.Edits, book.Move(server, after)...)
	if len(redact.Literals(wanted.Entry)) < len(redact.Literals(server.Entry)) {
		moved.BackUp = server.Source // it may hold the only copy of a secret
	}
	return moved, err
}
