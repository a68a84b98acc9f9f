package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
)

// How a server stands to the file that it would go in.
const (
	New        = "new"
	Present    = "present"
	Clash      = "clash"
	Migration  = "migration"
	NeedsInput = "needs-input"
	Unusable   = "unusable"
)

// What to do with it.
const (
	Import  = "import"
	Skip    = "skip"
	Rename  = "rename"
	Replace = "replace"
)

// A Destination is the file that servers go in.
type Destination struct {
	Existing     *jsonedit.Object // its mcpServers
	Other        *jsonedit.Object // those of the other scope
	InPlace      bool             // it is the source itself
	IsProject    bool
	UseVariables bool // for a project's secrets
}

// An Item is a server and what will become of it.
type Item struct {
	Server
	NewName, Status, Action string
	Actions                 []string // what can be done with it, the default first
	HoldsSecrets            bool     // that would be written to a project as they are
}

// Choose settles each server's name and fate, given the user's wishes by source name.
func (d Destination) Choose(servers []Server, wishes map[string]string) []Item {
	taken := map[string]string{} // namespace -> name
	for _, name := range slices.Concat(d.Other.Keys(), d.Existing.Keys()) {
		taken[pi.Namespace(name)] = name
	}
	items, names, variables := make([]Item, len(servers)), validNames(servers), redact.VariablesIn(d.Existing, d.Other)
	for i, server := range servers {
		item := Item{Server: server, NewName: server.Name, Status: Migration}
		if !d.InPlace {
			if item.NewName = names[i]; item.NewName != item.Name {
				item.Converted = append(
					item.Converted,
					fmt.Sprintf(
						"%q became %s, since Pi allows only letters, digits, - and _ in a name.",
						item.Name,
						item.NewName,
					),
				)
			}
			if d.IsProject {
				d.guardSecrets(&item, variables)
			}
			d.place(&item, taken)
		}
		if len(item.Questions) > 0 && item.Status != Present {
			item.Status = NeedsInput
		}
		if item.Unusable != "" {
			item.Status = Unusable
		}
		item.Actions = d.actions(item)
		if item.Action = item.Actions[0]; slices.Contains(item.Actions, wishes[server.Name]) {
			item.Action = wishes[server.Name]
		}
		switch item.Action {
		case Rename:
			item.NewName = pi.FreeName(item.NewName, func(name string) bool { return taken[pi.Namespace(name)] != "" })
		case Replace:
			d.keepTuning(&item)
		}
		if item.Action != Skip {
			taken[pi.Namespace(item.NewName)] = item.NewName
		}
		items[i] = item
	}
	return items
}

func (d Destination) actions(item Item) []string {
	switch {
	case item.Status == New || item.Status == Migration:
		return []string{Import, Skip}
	case item.Status != Clash:
		return []string{Skip}
	case d.Existing.Has(item.NewName) || (d.IsProject && d.Other.Has(item.NewName)):
		return []string{Skip, Rename, Replace}
	}
	return []string{Skip, Rename} // it clashes with another of the source's, or with a near name in the other scope
}

// keepTuning carries the user's choices over to a server that replaces theirs, so that nothing hidden comes to light.
func (d Destination) keepTuning(item *Item) {
	replaced := jsonedit.NewObject()
	if d.IsProject {
		replaced = d.Other.Object(item.NewName).Clone()
	}
	for key, value := range d.Existing.Object(item.NewName).All() {
		replaced.Set(key, value)
	}
	before := item.Entry
	item.Entry = before.Clone()
	for _, key := range []string{"description", "enabled", "exposure"} {
		if replaced.Has(key) && (!before.Has(key) || replaced.Get(key) == string(pi.Hidden)) {
			item.Entry.Set(key, replaced.Get(key))
		}
	}
	old, _ := pi.Validate("name", replaced)
	if imported, _ := pi.Validate("name", before); len(old.Rules)+len(imported.Rules) > 0 {
		item.Entry.Set("toolExposure", change.RulesObject(bothRules(old.Policy, imported.Policy)))
	}
	if !jsonedit.Equal(before, item.Entry) {
		item.Converted = append(item.Converted, "Your description, switch, exposure and tool rules for it are kept.")
	}
}

// validNames returns each server's name as Pi would accept it. A mended name never takes another server's.
func validNames(servers []Server) []string {
	names, used := make([]string, len(servers)), map[string]bool{}
	for _, server := range servers {
		used[pi.Namespace(server.Name)] = true
	}
	for i, server := range servers {
		if names[i] = server.Name; pi.CheckName(server.Name) != nil {
			names[i] = pi.FreeName(server.Name, func(name string) bool { return used[pi.Namespace(name)] })
			used[pi.Namespace(names[i])] = true
		}
	}
	return names
}

func (d Destination) guardSecrets(item *Item, variables redact.Variables) {
	if d.UseVariables {
		var assignments []redact.Assignment
		item.Entry, assignments = variables.Replace(item.NewName, item.Entry, redact.Literals(item.Entry))
		for _, assignment := range assignments {
			item.Converted = append(item.Converted, assignment.Note)
		}
	}
	item.HoldsSecrets = len(redact.Literals(item.Entry)) > 0
}

func (d Destination) place(item *Item, taken map[string]string) {
	holder := taken[pi.Namespace(item.NewName)]
	inOtherScope := holder == item.NewName && d.Other.Has(holder) && !d.Existing.Has(holder)
	switch existing := d.Existing.Object(holder); {
	case inOtherScope && d.IsProject:
		item.Status = Clash
		item.Converted = append(
			item.Converted,
			"A global server has this name. Replacing it does so in this project only.",
		)
	case holder == "" || inOtherScope:
		item.Status = New
	case existing != nil && isCovered(item.Entry, existing):
		item.Status = Present
	default:
		item.Status = Clash
		if existing != nil {
			item.NewName = holder
		}
	}
}

// isCovered reports whether an existing entry is the same server, and lacks nothing that an imported one asks for.
func isCovered(imported, existing *jsonedit.Object) bool {
	combined := imported.Clone()
	for _, key := range []string{"enabled", "exposure", "toolExposure", "timeout"} { // the user may have tuned these since
		if !imported.Has(key) && existing.Has(key) {
			combined.Set(key, existing.Get(key))
		}
	}
	return meaning(combined) == meaning(existing)
}

// meaning returns what an entry does, whatever the order of its fields.
func meaning(entry *jsonedit.Object) string {
	server, _ := pi.Validate("name", entry)
	server.Description = ""
	for _, pairs := range [][]pi.Pair{server.Env, server.Headers} {
		slices.SortFunc(pairs, func(a, b pi.Pair) int { return cmp.Compare(a.Name, b.Name) })
	}
	return strings.ReplaceAll(fmt.Sprintf("%#v", server), "(nil)", "{}")
}
