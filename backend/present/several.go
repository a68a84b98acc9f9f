package present

import (
	"patchbay/backend/edit"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// adjustsSeveral reports whether a change's notes must say which server they are about.
func adjustsSeveral(outcome edit.Outcome) bool { return len(outcome.Adjusted) > 1 }

// unchangedNotes name those among several servers that already were as asked, where the change was written.
func unchangedNotes(outcome edit.Outcome) []view.Note {
	if unchanged := unchangedAmongSeveral(outcome); unchanged != nil {
		return []view.Note{note("Already set that way: %s.", words.Few(unchanged))}
	}
	return nil
}

// unchangedAmongSeveral returns the servers that a change to others has left as they were.
func unchangedAmongSeveral(outcome edit.Outcome) (unchanged []string) {
	if !adjustsSeveral(outcome) {
		return nil
	}
	hasChanged := outcome.Changed()
	if len(hasChanged) == 0 {
		return nil
	}
	for _, adjusted := range outcome.Adjusted {
		if !hasChanged[adjusted.Name] {
			unchanged = append(unchanged, adjusted.Name)
		}
	}
	return unchanged
}

// byServer gathers notes on servers, so that one which holds for several is told once. The zero value is ready.
type byServer struct {
	ordered []view.Note
	servers map[view.Note][]string
}

func (b *byServer) add(server string, notes []view.Note) {
	if b.servers == nil {
		b.servers = map[view.Note][]string{}
	}
	for _, each := range notes {
		if b.servers[each] == nil {
			b.ordered = append(b.ordered, each)
		}
		b.servers[each] = append(b.servers[each], server)
	}
}

func (b *byServer) notes(withNames bool) (notes []view.Note) {
	for _, each := range b.ordered {
		if withNames {
			each = noteOf(each.Kind, "%s: %s", words.Few(b.servers[each]), each.Text)
		}
		notes = append(notes, each)
	}
	return notes
}
