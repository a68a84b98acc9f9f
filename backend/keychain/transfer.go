package keychain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
)

// A Transfer is what one change to Pi's files puts into the keychain and takes out of it.
// Planning it changes nothing. Do and Undo wrap the writing of the files, so that no key is ever in neither place.
type Transfer struct {
	keychain Keychain
	uses     func() Uses // reads the files as they are now
	helper   string
	before   map[string]string // the keychain's content
	taken    map[string]bool   // names in lower case, since Windows ignores case

	added    map[string]string
	moved    map[Command]string // each command that was written, and its key
	released []string
	deleted  []string
}

// Begin starts a transfer, and fails if there is no keychain. The system may ask the user to unlock it.
func (k Keychain) Begin(uses func() Uses) (*Transfer, error) {
	if err := k.Unlock(); err != nil {
		return nil, err
	}
	names, err := k.Names()
	if err != nil {
		return nil, err
	}
	t := &Transfer{
		keychain: k,
		uses:     uses,
		before:   map[string]string{},
		taken:    map[string]bool{},
		added:    map[string]string{},
		moved:    map[Command]string{},
	}
	for _, name := range names {
		if t.before[name], err = k.Get(name); err != nil {
			return nil, err
		}
	}
	// A name that a file reads is taken even if its key is missing, or one service's key would go to another.
	for _, name := range slices.AppendSeq(names, maps.Keys(uses())) {
		t.taken[strings.ToLower(name)] = true
	}
	return t, nil
}

// MoveIn returns a server's entry with commands in place of some of its keys.
func (t *Transfer) MoveIn(server string, entry *jsonedit.Object, keys []Key) (_ *jsonedit.Object, err error) {
	if t.helper == "" && len(keys) > 0 {
		if t.helper, err = t.keychain.Helper(); err != nil {
			return nil, err
		}
	}
	for _, key := range keys {
		if err := key.Check(); err != nil {
			return nil, err
		}
		command := Command{Helper: t.helper, Name: t.nameFor(server, key), Scheme: key.Scheme}
		t.moved[command] = key.Value
		entry = key.With(entry, command.Value())
	}
	return entry, nil
}

// nameFor returns the name under which a key is stored already, or else a free one. A password that could be the
// same by chance is not shared, since replacing it for one server would break the other.
func (t *Transfer) nameFor(server string, key Key) string {
	const shortestShared = 12
	stem := suggestName(server, key.Slot)
	for _, stored := range []map[string]string{t.before, t.added} {
		for _, name := range slices.Sorted(maps.Keys(stored)) {
			if stored[name] == key.Value && (len(key.Value) >= shortestShared || strings.HasPrefix(name, stem)) {
				return name
			}
		}
	}
	name := stem
	for number := 2; t.taken[strings.ToLower(name)]; number++ {
		name = fmt.Sprintf("%s_%d", stem, number)
	}
	t.taken[strings.ToLower(name)] = true
	t.added[name] = key.Value
	return name
}

// suggestName returns a name that says whose key it is, such as GITHUB_TOKEN or SHOP_API_KEY.
func suggestName(server string, slot Slot) string {
	const longest = 120 // leaves room for a number
	name := redact.Secret{Field: slot.Field, Key: slot.Key}.Variable(server)
	prefix := redact.VariableName(server)
	if firstWord, _, _ := strings.Cut(prefix, "_"); !slices.Contains(strings.Split(name, "_"), firstWord) {
		name = prefix + "_" + name
	}
	return name[:min(len(name), longest)]
}

// MoveOut returns an entry with a command's key written out in its slot, and releases the key.
func (t *Transfer) MoveOut(entry *jsonedit.Object, slot Slot, command Command) (*jsonedit.Object, error) {
	key, ok := t.before[command.Name]
	if !ok {
		return nil, ErrMissing(command.Name)
	}
	t.Release(command.Name)
	return slot.With(entry, command.Literal(key)), nil
}

// Release has keys deleted once the files are written, unless a file still reads them.
func (t *Transfer) Release(names ...string) { t.released = append(t.released, names...) }

// Moved returns each command that MoveIn wrote, and its key.
func (t *Transfer) Moved() map[Command]string { return t.moved }

// Deleted returns the names of the keys that Do deleted.
func (t *Transfer) Deleted() []string { return t.deleted }

// Do stores the new keys, reads each back as Pi will, writes the files, and deletes the released keys.
func (t *Transfer) Do(write func() error) error {
	stored, err := t.store(t.added)
	for command, key := range t.moved {
		if err == nil {
			err = t.keychain.readBack(command, key)
		}
	}
	if err == nil {
		err = write()
	}
	if err != nil {
		t.deleteUnused(stored)
		return err
	}
	// A key that was replaced meanwhile is kept, since Undo could not bring its new value back.
	t.deleted = t.deleteUnused(t.unchanged(t.released, t.before))
	return nil
}

// Undo stores the deleted keys again, writes the files, and deletes the keys that Do added.
func (t *Transfer) Undo(write func() error) error {
	back := map[string]string{}
	for _, name := range t.deleted {
		back[name] = t.before[name]
	}
	stored, err := t.store(back)
	if err == nil {
		err = write()
	}
	if err != nil {
		t.deleteUnused(stored)
		return err
	}
	t.deleteUnused(t.unchanged(slices.Collect(maps.Keys(t.added)), t.added))
	return nil
}

// unchanged returns those of some names whose keys still have the values given.
func (t *Transfer) unchanged(names []string, values map[string]string) (same []string) {
	for _, name := range names {
		if now, err := t.keychain.Get(name); err == nil && now == values[name] {
			same = append(same, name)
		}
	}
	return same
}

// store adds keys without overwriting any, and returns the names of those that it added.
func (t *Transfer) store(keys map[string]string) (stored []string, err error) {
	for name, key := range keys {
		now, err := t.keychain.Get(name)
		switch {
		case err == nil && now == key:
			continue
		case err == nil:
			return stored, problem.New(problem.EditConflict,
				"Another key has been stored as %s meanwhile, so nothing was changed.", name)
		case !problem.Is(err, problem.KeyMissing):
			return stored, err
		}
		if err := t.keychain.Set(name, key); err != nil {
			return stored, err
		}
		stored = append(stored, name)
	}
	return stored, nil
}

// deleteUnused deletes those of some keys that no file reads, and returns their names. One that cannot be deleted
// does no harm, and is listed as unused.
func (t *Transfer) deleteUnused(names []string) (deleted []string) {
	if len(names) == 0 {
		return nil
	}
	uses := t.uses()
	for _, name := range names {
		if len(uses[name]) == 0 && t.keychain.Delete(name) == nil {
			deleted = append(deleted, name)
		}
	}
	return deleted
}
