package jsonedit

import (
	"slices"
	"strings"

	"patchbay/backend/problem"
)

// Merge makes the changes that lead from base to wanted in the value at path,
// and keeps whatever else has changed there since base. Where both changed the
// same field it fails, and the document must be discarded.
func (d *Document) Merge(base, wanted any, path ...string) error {
	return d.merge(slot{base, true}, slot{wanted, true}, path)
}

// A slot is a value that may be absent, which differs from null.
type slot struct {
	value   any
	present bool
}

func slotOf(value any, present bool) slot { return slot{value, present} }

func (s slot) equal(other slot) bool {
	return s.present == other.present && Equal(s.value, other.value)
}

func (d *Document) merge(base, wanted slot, path []string) error {
	if base.equal(wanted) {
		return nil
	}
	current := slotOf(d.Lookup(path...))
	from, to := AsObject(base.value), AsObject(wanted.value)
	// A top-level section is removed member by member, since others may have added to it.
	removesSection := !wanted.present && len(path) == 1
	switch {
	case current.equal(wanted):
	case current.equal(base) && wanted.present:
		d.Set(wanted.value, path...)
	case current.equal(base):
		d.Delete(path...)
	case from != nil && AsObject(current.value) != nil && (to != nil || removesSection):
		for _, key := range slices.Concat(to.Keys(), from.Keys()) {
			err := d.merge(slotOf(from.Lookup(key)), slotOf(to.Lookup(key)), childPath(path, key))
			if err != nil {
				return err
			}
		}
	default:
		field := strings.Join(path, ".")
		return problem.New(problem.EditConflict, "%s was also changed outside Patchbay, so nothing was written.", field)
	}
	return nil
}
