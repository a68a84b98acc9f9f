package importer

import (
	"slices"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/view"
)

// A Destination is the file that servers go in.
type Destination struct {
	Existing     *jsonedit.Object // its mcpServers
	Other        *jsonedit.Object // those of the other scope
	InPlace      bool             // it is the source itself
	Project      string           // its folder, if it is a project's
	UseVariables bool             // for a project's secrets
}

// An Item is a server and what will become of it. Its Entry is what would be written.
type Item struct {
	Server
	NewName      string
	Status       view.ImportStatus
	Action       view.ImportAction
	Actions      []view.ImportAction // what can be done with it, the default first
	HoldsSecrets bool                // that would be written to a project as they are

	Match       string           // the name of the user's server that it is, or that has its name
	Differing   []string         // the fields in which that one differs
	Own         *jsonedit.Object // that one's entry, if it can be replaced
	Replacement *jsonedit.Object // what replacing it writes
}

// Choose settles each server's name and fate. The user's wish counts where it is one of the server's actions.
func (d Destination) Choose(servers []Server, wish func(Server) view.ImportAction) []Item {
	c := newChooser(d)
	names := validNames(servers)
	items := make([]Item, len(servers))
	for i, server := range servers {
		item := &items[i]
		*item = Item{
			Server:  server,
			NewName: server.Name,
			Status:  view.ImportMigration,
			Actions: []view.ImportAction{view.DoImport, view.DoSkip},
		}
		if !d.InPlace {
			c.rename(item, names[i])
			c.place(item)
		}
		item.holdBack()
		item.Action = item.Actions[0]
		if slices.Contains(item.Actions, wish(server)) {
			item.Action = wish(server)
		}
		if !d.InPlace {
			c.settle(item)
		}
	}
	return items
}

// holdBack leaves a server that cannot be written yet no action but to skip it.
func (item *Item) holdBack() {
	if item.Unusable == "" && len(item.Questions) == 0 {
		return
	}
	item.Actions = []view.ImportAction{view.DoSkip}
	item.Own = nil
	item.Replacement = nil
	switch {
	case item.Status == view.ImportPresent: // it has arrived before, through an offer or with its answers
		item.Unusable = ""
		item.Questions = nil
	case item.Unusable != "":
		item.Status = view.ImportUnusable
	default:
		item.Status = view.ImportNeedsInput
	}
}

// validNames returns each server's name as Pi would accept it. A mended name never takes another server's.
func validNames(servers []Server) []string {
	used := map[string]bool{}
	for _, server := range servers {
		used[pi.Namespace(server.Name)] = true
	}
	names := make([]string, len(servers))
	for i, server := range servers {
		names[i] = server.Name
		if pi.CheckName(server.Name) != nil {
			names[i] = pi.FreeName(server.Name, func(name string) bool { return used[pi.Namespace(name)] })
			used[pi.Namespace(names[i])] = true
		}
	}
	return names
}
