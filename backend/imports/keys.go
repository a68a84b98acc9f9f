package imports

import (
	"slices"

	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// ownOf returns the entry that an item takes the place of, or nil.
func ownOf(item importer.Item) *jsonedit.Object {
	switch {
	case item.Status == view.ImportMigration:
		return item.Original
	case item.Action == view.DoReplace:
		return item.Own
	}
	return nil
}

// newKeys returns the keys that an item would add to its file, and that the keychain could hold instead.
func newKeys(item importer.Item) []keychain.Key {
	isThere := func(key keychain.Key) bool { return key.In(ownOf(item)) == key.In(item.Entry) }
	return slices.DeleteFunc(keychain.Movable(item.Entry), isThere)
}

// planKeys says on each chosen item what becomes of its keys, and returns how many there are.
func (b *batch) planKeys(parts []part) (count int) {
	variables := redact.VariablesIn(b.current.Config.Entries(), b.current.ProjectConfig.Entries())
	for i := range parts {
		p := &parts[i]
		p.chosen = nil
		for j := range p.items {
			item := &p.items[j]
			if item.Action != view.DoSkip {
				count += len(newKeys(*item))
				planKeysOf(item, b.request.Keys, variables)
				p.chosen = append(p.chosen, *item)
			}
		}
	}
	return count
}

func planKeysOf(item *importer.Item, place view.KeyPlace, variables redact.Variables) {
	keys := newKeys(*item)
	if len(keys) == 0 || (place != view.InKeychain && place != view.InVariable) {
		return
	}
	var moving, staying []redact.Secret
	known := redact.Literals(ownOf(*item))
	for _, secret := range redact.Literals(item.Entry) {
		slot := keychain.Slot{Field: secret.Field, Key: secret.Key}
		if slices.ContainsFunc(keys, func(key keychain.Key) bool { return key.Slot == slot }) {
			moving = append(moving, secret)
		} else if !slices.Contains(known, secret) {
			staying = append(staying, secret)
		}
	}
	item.HoldsSecrets = item.HoldsSecrets && staying != nil
	item.Converted = slices.Clone(item.Converted)
	if place == view.InKeychain {
		for _, key := range keys {
			item.Converted = append(item.Converted, key.Key+" goes to your keychain.")
		}
		return
	}
	var assignments []redact.Assignment
	item.Entry, assignments = variables.Replace(item.NewName, item.Entry, moving)
	for _, assignment := range assignments {
		item.Converted = append(item.Converted, assignment.Note)
	}
}

// transferFor opens the keychain, if an import has any keys for it.
func (s *Imports) transferFor(request view.ImportRequest) (*keychain.Transfer, error) {
	if request.Keys != view.InKeychain {
		return nil, nil
	}
	preview, _, err := s.prepare(s.needs.Reread(), request, nil)
	if err != nil || preview.KeyCount == 0 {
		return nil, err
	}
	return s.needs.Vault.Begin()
}

// moveKeys puts commands in place of the chosen items' keys.
func moveKeys(parts []part, transfer *keychain.Transfer) (err error) {
	for _, p := range parts {
		for i, item := range p.chosen {
			if p.chosen[i].Entry, err = transfer.MoveIn(item.NewName, item.Entry, newKeys(item)); err != nil {
				return err
			}
		}
	}
	return nil
}

// warnOfTeam says on each item that is bound for a shared file what teammates could not use.
func (s *Imports) warnOfTeam(parts []part, place view.KeyPlace) {
	for _, p := range parts {
		if p.scope != plan.Project {
			continue
		}
		team := s.needs.Vault.TeamFile()
		for i, item := range p.items {
			entry := item.Entry
			if place == view.InKeychain {
				entry = keychain.AsIfMoved(entry, newKeys(item))
			}
			for _, finding := range team.Added(item.NewName, ownOf(item), entry) {
				if item.Action != view.DoSkip {
					p.items[i].Warnings = append(slices.Clone(p.items[i].Warnings), finding.Cause)
				}
			}
		}
	}
}
