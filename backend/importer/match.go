package importer

import (
	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/pi"
	"patchbay/backend/view"
)

// place works out how an item stands to the user's servers, and what can be done with it.
func (c *chooser) place(item *Item) {
	holder := c.names[pi.Namespace(item.NewName)]
	// A global server may share its name with a project's, which then replaces it there.
	isFree := holder == "" || (holder == item.NewName && !c.own.Has(holder) && !c.written[holder])
	namesake := c.own.Object(holder)
	twin := c.twinOf(item)
	first := c.sameInOtherSource(item)
	switch {
	case namesake != nil && len(item.Differences(namesake)) == 0:
		c.match(item, view.ImportPresent, holder)
	case first != nil:
		item.Status = view.ImportPresent
		item.Match = first.NewName
		item.Actions = []view.ImportAction{view.DoSkip, view.DoRename}
		item.note("%s has the same server, so it is imported once, as %s.", first.Client, first.NewName)
	case twin != "" && (namesake == nil || !item.Is(namesake)):
		c.match(item, view.ImportPresent, twin)
	case isFree:
		item.Status = view.ImportNew
	default:
		c.match(item, view.ImportClash, holder)
	}
}

// firstFew limits how many servers with one identity an item is compared with, which keeps an import's time linear.
func firstFew[T any](lookalikes []T) []T {
	const most = 30
	return lookalikes[:min(len(lookalikes), most)]
}

// twinOf returns the name of a server of the user's that is the item, one that does not differ at all if there is one.
func (c *chooser) twinOf(item *Item) (twin string) {
	for _, what := range item.identities() {
		for _, name := range firstFew(c.byWhat[what]) {
			own := c.own.Object(name)
			if len(item.Differences(own)) == 0 {
				return name
			}
			if twin == "" && item.Is(own) {
				twin = name
			}
		}
	}
	return twin
}

// match ties an item to one of the user's servers, which it can replace if they differ and no other item does.
func (c *chooser) match(item *Item, status view.ImportStatus, name string) {
	item.Status = status
	item.Match = name
	item.Actions = []view.ImportAction{view.DoSkip, view.DoRename}
	own := c.own.Object(name)
	if own != nil {
		item.Differing = item.Differences(own)
	}
	isGlobal := c.Project != "" && own != nil && (!c.Existing.Has(name) || pi.IsOverride(c.Existing.Get(name)))
	if status == view.ImportPresent && len(item.Differing) == 0 {
		if isGlobal {
			item.note("It is among your global servers.")
		} else if pi.Namespace(name) == pi.Namespace(item.NewName) {
			item.Actions = []view.ImportAction{view.DoSkip}
			return
		}
	}
	// In a project, a global server is replaced even by its equal: that puts it in the team's file.
	canReplace := c.own.Has(name) && !c.written[name] &&
		(status == view.ImportClash || isGlobal || len(item.Differing) > 0)
	if !canReplace {
		return
	}
	item.Actions = append(item.Actions, view.DoReplace)
	item.Own = own.Clone()
	item.Replacement = item.updated(item.Own)
	if isGlobal {
		item.Replacement = item.updated(launcher.WithoutInstall(item.Own, nil)) // the source has the launch
		item.Replacement.Delete("auth")                                         // Pi allows it only in the global file
		item.note("Replacing the global server does so in this project only.")
	}
}

// sameInOtherSource returns an item from another file that will be written, and that launches as this one does.
func (c *chooser) sameInOtherSource(item *Item) *Item {
	for _, first := range firstFew(c.chosen[identity(item.Entry)]) {
		if first.Source != item.Source && item.launchesAs(first.Entry) {
			return first
		}
	}
	return nil
}

// tightenBy makes an item switch off and hide what the same server does in another client.
func (item *Item) tightenBy(same *Item) {
	before := item.Entry.Clone()
	tighten(item.Entry, same.Entry)
	if !jsonedit.Equal(before, item.Entry) {
		item.note("%s switches it off or denies some of its tools, and that holds here too.", same.Client)
	}
}
