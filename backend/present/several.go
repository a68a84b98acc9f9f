package present

import (
	"patchbay/backend/edit"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// adjustsSeveral reports whether a change's notes must say which server they are about.
func adjustsSeveral(outcome edit.Outcome) bool { return len(outcome.Adjusted) > 1 }

// unchangedNotes name those among several servers that already were as asked, in every workspace.
func unchangedNotes(outcome edit.Outcome) []view.Note {
	if !adjustsSeveral(outcome) || len(outcome.Servers) == 0 {
		return nil
	}
	hasChanged := map[string]bool{}
	for _, effect := range outcome.Servers {
		hasChanged[effect.Name] = true
	}
	var unchanged []string
	for _, adjusted := range outcome.Adjusted {
		if !hasChanged[adjusted.Name] {
			unchanged = append(unchanged, adjusted.Name)
		}
	}
	if unchanged == nil {
		return nil
	}
	return []view.Note{note("Nothing changed for %s.", words.Few(unchanged))}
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
