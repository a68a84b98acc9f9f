package origins

import (
	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/plan"
	"patchbay/backend/view"
)

// Keep returns the edit that records the origin of a server that is being pinned at a version.
func (b Book) Keep(server plan.Server, origin Origin, version string) change.Edit {
	return b.edit(server, record{Origin: origin, place: placeOf(server), version: version}.writeTo)
}

// Forget returns the edits, if any, for a server that is being unpinned or removed.
func (b Book) Forget(server plan.Server) []change.Edit {
	return b.Move(server, plan.Server{})
}

// Move returns the edits, if any, that take a server's origin along to its new name, file or entry.
func (b Book) Move(server, to plan.Server) []change.Edit {
	found, ok := b.recordOf(server)
	if !ok {
		return nil
	}
	moved, isStillPinned := found.at(to)
	return []change.Edit{b.edit(server, func(document *jsonedit.Document) {
		if !isStillPinned || moved.place != placeOf(server) {
			erase(document, placeOf(server).key())
		}
		if isStillPinned {
			moved.writeTo(document)
		}
	})}
}

// Copy returns the edits, if any, that give a copy of a server the same origin.
func (b Book) Copy(server, to plan.Server) []change.Edit {
	found, ok := b.recordOf(server)
	copied, isPinned := found.at(to)
	if !ok || !isPinned {
		return nil
	}
	return []change.Edit{b.edit(server, copied.writeTo)}
}

// recordOf returns the record that a server goes by, if it is pinned and has one.
func (b Book) recordOf(server plan.Server) (record, bool) {
	pinned, fault := launcher.ReadEntry(server.Entry)
	if b.Fault != nil || fault != nil || pinned.Pinning == view.Floating {
		return record{}, false
	}
	return agreed(b.likeliest(server, pinned))
}

// at returns a record as it is kept for a server, and whether that server is a pinned form of it.
func (r record) at(server plan.Server) (record, bool) {
	pinned, fault := launcher.ReadEntry(server.Entry)
	if fault != nil || pinned.Pinning == view.Floating || !r.fits(pinned) {
		return record{}, false
	}
	r.place = placeOf(server)
	// An install that has options but no mark is from before marks, and its record must go on saying so.
	if pinned.Pinning != view.Installed || pinned.Mark == r.Mark {
		r.version = pinned.Version()
	}
	return r, true
}

// edit returns an edit on behalf of a server. First, each server of its file that goes by another name's record gets
// one of its own, which no later edit can take from it.
func (b Book) edit(server plan.Server, apply func(*jsonedit.Document)) change.Edit {
	return change.Config(b.plan.Pins.Path, func(document *jsonedit.Document) error {
		// Of several edits that are made together, only the first finds the file as the plan has it.
		if jsonedit.Equal(document.Object(), b.plan.Pins.Root) {
			b.settle(document, server)
		}
		apply(document)
		return nil
	})
}

func (b Book) settle(document *jsonedit.Document, beside plan.Server) {
	var settled []record
	for name, entry := range b.plan.ConfigOf(beside.Scope).Entries().All() {
		server := plan.Server{Scope: beside.Scope, Source: beside.Source, Name: name, Entry: entry}
		if found, ok := b.recordOf(server); ok {
			own, _ := found.at(server)
			settled = append(settled, own)
			if found.file == own.file && found.name != own.name {
				erase(document, found.key()) // it is written again below, if the server of that name goes by it too
			}
		}
	}
	for _, own := range settled {
		own.writeTo(document)
	}
}
