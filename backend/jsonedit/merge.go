package jsonedit

import "slices"

// A Slot is a value that may be absent, which differs from null.
type Slot struct {
	Value   any
	Present bool
}

// At returns what lies at a path of keys within the slot.
func (s Slot) At(path ...string) Slot {
	for _, key := range path {
		s.Value, s.Present = AsObject(s.Value).Lookup(key)
	}
	return s
}

func (s Slot) equal(other Slot) bool {
	return s.Present == other.Present && Equal(s.Value, other.Value)
}

func (s Slot) isObject() bool { return AsObject(s.Value) != nil }

func (s Slot) keys() []string { return AsObject(s.Value).Keys() }

// A Conflict is a leaf that both sides of a merge changed, each in its own way.
type Conflict struct {
	Path   []string
	Mine   Slot
	Theirs Slot
}

// A Merger combines two sets of changes to one object, leaf by leaf. A leaf is any value but an object, so an array
// is never mixed from two: the meaning of its items depends on their places.
type Merger struct {
	// Resolve is called for each conflict, and returns what the result is to have there.
	Resolve func(Conflict) Slot

	// IsRecord, if set, marks the objects that come and go as a whole, such as a server. Adding or removing a record
	// conflicts with any other change to it. Any other object only groups its members, and counts as empty when absent.
	IsRecord func(path []string) bool

	// OrderedKey names the objects whose order has a meaning, so that two different new orders of one are a conflict.
	// In any other object, mine is taken.
	OrderedKey string
}

// Merge returns an object with both the changes from base to mine and those from base to theirs. It shares unchanged
// values with its arguments.
func (m Merger) Merge(base, mine, theirs *Object) *Object {
	return m.mergeMembers(nil, Slot{base, true}, Slot{mine, true}, Slot{theirs, true})
}

func (m Merger) merge(path []string, base, mine, theirs Slot) Slot {
	switch {
	case mine.equal(base), mine.equal(theirs):
		return theirs
	case theirs.equal(base):
		return mine
	case !m.canMergeMembers(path, base, mine, theirs):
		return m.Resolve(Conflict{Path: path, Mine: mine, Theirs: theirs})
	}
	merged := m.mergeMembers(path, base, mine, theirs)
	wasRemoved := !mine.Present || !theirs.Present
	if wasRemoved && merged.Len() == 0 {
		return Slot{}
	}
	return Slot{merged, true}
}

func (m Merger) canMergeMembers(path []string, base, mine, theirs Slot) bool {
	if m.IsRecord != nil && m.IsRecord(path) {
		return base.isObject() && mine.isObject() && theirs.isObject()
	}
	isOrdered := m.OrderedKey != "" && path[len(path)-1] == m.OrderedKey
	if isOrdered && isReordered(base, mine) && isReordered(base, theirs) && isReordered(mine, theirs) {
		return false
	}
	isGroup := func(slot Slot) bool { return slot.isObject() || (!slot.Present && base.isObject()) }
	return isGroup(mine) && isGroup(theirs)
}

func (m Merger) mergeMembers(path []string, base, mine, theirs Slot) *Object {
	keys := interleave(theirs.keys(), mine.keys())
	if isReordered(base, mine) {
		keys = interleave(mine.keys(), theirs.keys())
	}
	merged := NewObject()
	for _, key := range keys {
		if member := m.merge(childPath(path, key), base.At(key), mine.At(key), theirs.At(key)); member.Present {
			merged.Set(key, member.Value)
		}
	}
	return merged
}

// isReordered reports whether the keys that two objects share are in different orders.
func isReordered(a, b Slot) bool {
	shared := func(own, other Slot) []string {
		return slices.DeleteFunc(slices.Clone(own.keys()), func(key string) bool { return !other.At(key).Present })
	}
	return !slices.Equal(shared(a, b), shared(b, a))
}

// interleave returns the keys of first in their order. Each key that only second has goes before the shared key that
// follows it there, or else at the end.
func interleave(first, second []string) []string {
	before := make(map[string][]string, len(first))
	for _, key := range first {
		before[key] = nil
	}
	var unplaced []string
	for _, key := range second {
		if _, isShared := before[key]; isShared {
			before[key] = unplaced
			unplaced = nil
		} else {
			unplaced = append(unplaced, key)
		}
	}
	var keys []string
	for _, key := range first {
		keys = append(keys, before[key]...)
		keys = append(keys, key)
	}
	return append(keys, unplaced...)
}
