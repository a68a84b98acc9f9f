package importer

import (
	"slices"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// A chooser knows the user's servers, and those that this import has taken so far.
type chooser struct {
	Destination
	names     map[string]string   // namespace -> the name that holds it, in either scope
	own       *jsonedit.Object    // the entries in effect at the destination
	byWhat    map[string][]string // identity -> names in own
	chosen    map[string][]*Item  // identity -> the items that will be written
	written   map[string]bool     // their names
	variables redact.Variables
}

func newChooser(d Destination) *chooser {
	c := &chooser{
		Destination: d,
		names:       map[string]string{},
		own:         d.inEffect(),
		byWhat:      map[string][]string{},
		chosen:      map[string][]*Item{},
		written:     map[string]bool{},
		variables:   redact.VariablesIn(d.Existing, d.Other),
	}
	for _, name := range slices.Concat(d.Other.Keys(), d.Existing.Keys()) {
		c.names[pi.Namespace(name)] = name
	}
	for _, name := range c.own.Keys() {
		what := identity(c.own.Object(name))
		c.byWhat[what] = append(c.byWhat[what], name)
	}
	return c
}

// inEffect returns the destination's entries. A project also has the global ones, with its overrides laid over them.
func (d Destination) inEffect() *jsonedit.Object {
	entries := jsonedit.NewObject()
	if d.Project != "" {
		entries = d.Other.Clone()
	}
	for name, entry := range d.Existing.All() {
		global := entries.Object(name)
		if global == nil || !pi.IsOverride(entry) {
			entries.Set(name, entry)
			continue
		}
		for key, value := range jsonedit.AsObject(entry).All() {
			global.Set(key, value)
		}
	}
	return entries
}

func (c *chooser) rename(item *Item, name string) {
	item.NewName = name
	if name != item.Name {
		item.note("%q became %s, since Pi allows only letters, digits, - and _ in a name.", item.Name, name)
	}
}

// settle gives an item the name and the entry that its action calls for, and records them as taken.
func (c *chooser) settle(item *Item) {
	switch item.Action {
	case view.DoRename:
		item.NewName = pi.FreeName(item.NewName, func(name string) bool { return c.names[pi.Namespace(name)] != "" })
	case view.DoReplace:
		item.NewName = item.Match
	case view.DoSkip:
		if first := c.sameInOtherSource(item); first != nil {
			first.tightenBy(item)
		}
	}
	if item.Action != view.DoSkip {
		what := identity(item.Entry)
		c.chosen[what] = append(c.chosen[what], item)
		c.names[pi.Namespace(item.NewName)] = item.NewName
		c.written[item.NewName] = true
	}
	if item.Replacement != nil && item.Action != view.DoRename {
		item.Replacement = c.guardSecrets(item, item.Replacement, item.Own)
	} else if item.Status != view.ImportPresent || item.Action != view.DoSkip {
		item.Entry = c.guardSecrets(item, item.Entry, nil)
	}
	if item.Action == view.DoReplace {
		item.Entry = item.Replacement
	}
	if item.Status != view.ImportPresent && item.Status != view.ImportUnusable {
		c.warnOfPaths(item)
	}
}

// guardSecrets returns an entry as a project's file should have it. A secret that the file holds already is no news.
func (c *chooser) guardSecrets(item *Item, entry, replaced *jsonedit.Object) *jsonedit.Object {
	if c.Project == "" {
		return entry
	}
	var known []redact.Secret
	if replaced != nil {
		known = redact.Literals(c.Existing.Object(item.Match))
	}
	isKnown := func(secret redact.Secret) bool { return slices.Contains(known, secret) }
	newSecrets := func() []redact.Secret { return slices.DeleteFunc(redact.Literals(entry), isKnown) }
	if c.UseVariables {
		var assignments []redact.Assignment
		entry, assignments = c.variables.Replace(item.NewName, entry, newSecrets())
		for _, assignment := range assignments {
			item.note("%s", assignment.Note)
		}
	}
	item.HoldsSecrets = len(newSecrets()) > 0
	return entry
}

// warnOfPaths says so if a project's server is taken out of the project that its relative paths are for.
func (c *chooser) warnOfPaths(item *Item) {
	if path := RelativePath(item.Entry); path != "" && item.Project != "" && item.Project != c.Project {
		item.warn("It uses %s, a path in %s, so it will fail in any other workspace.", path, item.Project)
	}
}
