package imports

import (
	"slices"

	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/origins"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Targets returns the clients that Export writes for.
func (s *Imports) Targets() (targets []view.ExportTarget) {
	for _, client := range importer.Targets() {
		targets = append(targets, view.ExportTarget{ID: client.ID, Name: client.Name})
	}
	return targets
}

// Export returns some servers, or with no IDs all that Pi loads here, as another client writes them. It writes no file.
func (s *Imports) Export(target string, ids []string) (view.Exported, error) {
	client, err := importer.Target(target)
	if err != nil {
		return view.Exported{}, err
	}
	current := s.needs.Snapshot().Plan
	servers, err := named(current, ids)
	if err != nil {
		return view.Exported{}, err
	}
	var notes []string
	if len(ids) == 0 {
		servers, notes = exportable(current, client)
	}
	if len(servers) == 0 {
		return view.Exported{}, problem.New(problem.NotFound, "There is no server to export for %s.", client.Name)
	}
	book, entries := origins.Of(current), jsonedit.NewObject()
	for _, server := range servers {
		entry, err := book.Portable(server, inEffect(server))
		if err != nil {
			return view.Exported{}, err
		}
		entries.Set(server.Name, entry)
	}
	machine := s.needs.Machine(current)
	snippet, err := machine.Export(client, entries)
	for _, note := range snippet.Notes {
		if len(servers) > 1 {
			note.Text = note.Server + ": " + note.Text
		}
		notes = append(notes, note.Text)
	}
	// An entry may also repeat a secret that is known only from elsewhere, so the text is masked too.
	return view.Exported{
		Text:   s.needs.Mask.Text(snippet.Text),
		Notes:  s.needs.Mask.Texts(notes),
		Places: placesOf(machine, client),
	}, err
}

func named(current *plan.Plan, ids []string) (servers []plan.Server, err error) {
	for _, id := range ids {
		server, found := current.Entry(id)
		if !found {
			return nil, problem.New(problem.NotFound, "That server is no longer there.")
		}
		if server.Fault != nil {
			return nil, problem.New(server.Fault.Code, "%s cannot be exported. %s", server.Name, server.Fault.Cause)
		}
		servers = append(servers, server)
	}
	return servers, nil
}

// exportable returns the servers in Pi's files, but for those that the client would start and Pi does not.
func exportable(current *plan.Plan, client *importer.Client) (servers []plan.Server, leftOut []string) {
	for _, server := range current.Servers {
		switch {
		case server.Scope == plan.Extension:
		case server.Fault != nil:
			leftOut = append(leftOut, server.Name+": It is left out, since Pi skips it.")
		case !server.Enabled && !client.CanSwitchOff():
			leftOut = append(
				leftOut,
				server.Name+": It is left out, since it is switched off and the snippet cannot say so.",
			)
		default:
			servers = append(servers, server)
		}
	}
	return servers, leftOut
}

// inEffect returns a server's entry with the project's override laid over it.
func inEffect(server plan.Server) *jsonedit.Object {
	entry := jsonedit.AsObject(server.Entry).Clone()
	for key, value := range server.Override.All() {
		entry.Set(key, value)
	}
	return entry
}

// placesOf returns the client's first place for the user, and its first in the project.
func placesOf(machine importer.Machine, client *importer.Client) (paths []string) {
	places := machine.Places()
	for _, inProject := range []bool{false, true} {
		isIt := func(place importer.Place) bool { return place.Client == client && place.InProject == inProject }
		if at := slices.IndexFunc(places, isIt); at >= 0 {
			paths = append(paths, places[at].Path)
		}
	}
	return paths
}
