package keys

import (
	"fmt"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Move puts the keys that are written out in some servers' entries into the keychain, as one change.
func (k *Keys) Move(ids []string) (view.Done, error) {
	transfer, err := k.vault.Begin()
	if err != nil {
		return view.Done{}, err
	}
	var moved moving
	done, err := k.vault.Apply(transfer, func(plans edit.Plans) (edit.Change, error) {
		moved = moving{edits: map[string][]change.Edit{}}
		for _, id := range ids {
			if err := moved.add(plans, transfer, id); err != nil {
				return edit.Change{}, err
			}
		}
		return moved.change()
	})
	if err == nil && moved.leftBehind != nil {
		addNote(&done, "%s", moved.leftBehind)
	}
	return done, err
}

// A moving collects the edits that take keys out of the files.
type moving struct {
	edits      map[string][]change.Edit // by file
	servers    []string
	labels     []string
	leftBehind error // why a secret stays in its file; one reason is enough
}

func (m *moving) add(plans edit.Plans, transfer *keychain.Transfer, id string) error {
	server, err := edit.Editable(plans.Current, id)
	if err != nil {
		return err
	}
	entry := jsonedit.AsObject(server.Entry)
	keys := keychain.Movable(entry)
	revised, err := transfer.MoveIn(server.Name, entry, keys)
	if err != nil {
		return err
	}
	if m.leftBehind == nil {
		m.leftBehind = whyUnmovable(server.Name, revised)
	}
	if len(keys) == 0 {
		return nil
	}
	m.servers = append(m.servers, server.Name)
	m.labels = append(m.labels, keychain.Labels(keys)...)
	revise := func(config *jsonedit.Document) error { return change.Revise(config, server.Name, entry, revised) }
	m.edits[server.Source] = append(m.edits[server.Source], change.Config(server.Source, revise))
	return nil
}

func (m *moving) change() (edit.Change, error) {
	switch {
	case m.servers == nil && m.leftBehind != nil:
		return edit.Change{}, m.leftBehind
	case m.servers == nil:
		return edit.Change{}, problem.New(problem.NotFound, "No key is written out there, so there is none to move.")
	}
	what := words.Counted(len(m.labels), "key")
	if len(m.labels) == 1 {
		what = m.labels[0]
	}
	moved := edit.Change{Summary: fmt.Sprintf("Moved %s of %s to your keychain.", what, words.SomeOf(m.servers))}
	for _, edits := range m.edits {
		moved.Edits = append(moved.Edits, change.Together(edits))
	}
	return moved, nil
}

// whyUnmovable says why a secret is still written out in an entry whose movable keys have been moved, if one is.
func whyUnmovable(server string, entry *jsonedit.Object) error {
	if keys := keychain.Literals(entry); keys != nil {
		return keys[0].Check()
	}
	secrets := redact.Literals(entry)
	if len(secrets) == 0 {
		return nil
	}
	if inline, ok := redact.Inline(secrets); ok {
		return problem.New(problem.BadInput, "%s keeps a secret in %q. %s", server, inline.Field, redact.WhyInline)
	}
	return problem.New(problem.BadInput,
		"%s of %s stays in the file, since it also holds a variable or a command.", secrets[0].Label(), server).
		Try("If a $ or ! in it is part of the key, write $$ or $!.")
}
