package imports

import (
	"fmt"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// A part is what an import does to one of Pi's two files.
type part struct {
	scope  plan.Scope
	path   string
	items  []importer.Item
	chosen []importer.Item // those that are not skipped
}

// parts settles each server's fate. The global ones come first, since a project sees them too.
func (b *batch) parts() (parts []part) {
	entries := map[plan.Scope]*jsonedit.Object{
		plan.Global:  b.current.Config.Entries().Clone(),
		plan.Project: b.current.ProjectConfig.Entries().Clone(),
	}
	wish := func(server importer.Server) view.ImportAction {
		return chosenFor(b.request.Actions, b.id(server.Source, server.Name), server.Name)
	}
	for _, scopes := range []struct{ own, other plan.Scope }{{plan.Global, plan.Project}, {plan.Project, plan.Global}} {
		if b.servers[scopes.own] == nil {
			continue
		}
		destination := importer.Destination{
			Existing:     entries[scopes.own],
			Other:        entries[scopes.other],
			InPlace:      b.inPlace,
			Project:      b.projectOf(scopes.own),
			UseVariables: b.request.UseVariables,
		}
		p := part{scope: scopes.own, path: b.destination(scopes.own)}
		p.items = destination.Choose(b.servers[scopes.own], wish)
		for _, item := range p.items {
			if item.Action != view.DoSkip {
				p.chosen = append(p.chosen, item)
				entries[scopes.own].Set(item.NewName, item.Entry)
			}
		}
		parts = append(parts, p)
	}
	return parts
}

// prepare reads the sources, and returns the preview together with the change that it describes.
// Given a transfer, that change puts the keys in the keychain.
func (s *Imports) prepare(
	current *plan.Plan,
	request view.ImportRequest,
	transfer *keychain.Transfer,
) (view.ImportPreview, edit.Change, error) {
	b, err := s.gather(current, request)
	if err != nil {
		return view.ImportPreview{}, edit.Change{}, err
	}
	parts := b.parts()
	keyCount := b.planKeys(parts)
	s.warnOfTeam(parts, request.Keys)
	digest := digestOf(parts)
	if transfer != nil {
		if err := moveKeys(parts, transfer); err != nil {
			return view.ImportPreview{}, edit.Change{}, err
		}
	}
	imported := changeOf(parts)
	if b.inPlace && imported.Edits != nil {
		imported.BackUp = b.source
	}
	preview := view.ImportPreview{
		Client:        b.client,
		Source:        b.source,
		Scope:         b.scope,
		InPlace:       b.inPlace,
		LeavesProject: b.leavesProject(),
		Warnings:      s.needs.Mask.Texts(b.warnings),
		Servers:       s.shown(b, parts),
		Digest:        digest,
		KeyCount:      keyCount,
	}
	if request.Path != "" {
		preview.Destination = b.destination(b.scope)
	}
	preview.Refusal, preview.RefusedForSecret = b.refusal(parts, s.needs.Snapshot().Extensions.Handler)
	if preview.Refusal == "" && keyCount > 0 && request.Keys == view.InKeychain {
		if absent := s.needs.Vault.Absent(); absent != nil {
			preview.Refusal = absent.Error()
		}
	}
	if preview.Refusal == "" && b.inPlace {
		receipt, err := change.Preview(imported.Edits...)
		preview.Diff = s.needs.Mask.Diff(receipt)
		if err != nil {
			preview.Refusal = s.needs.Mask.Secrets.Problem(err).Error()
		}
	}
	return preview, imported, nil
}

func changeOf(parts []part) (imported edit.Change) {
	var added, updated, clients []string
	for _, p := range parts {
		if p.chosen != nil {
			imported.Edits = append(imported.Edits, importEdit(p.path, p.chosen))
		}
		for _, item := range p.chosen {
			if item.Action == view.DoReplace {
				updated = append(updated, item.NewName)
			} else {
				added = append(added, item.NewName)
			}
			if !slices.Contains(clients, item.Client) {
				clients = append(clients, item.Client)
			}
		}
	}
	count := words.Counted(len(added), "server")
	switch from := words.SomeOf(clients); {
	case clients == nil:
		imported.Summary = "There was nothing to import."
	case added == nil:
		imported.Summary = fmt.Sprintf("Updated %s from %s.", words.SomeOf(updated), from)
	case updated == nil:
		imported.Summary = fmt.Sprintf("Imported %s from %s.", count, from)
	default:
		imported.Summary = fmt.Sprintf("Imported %s from %s, and updated %s.", count, from, words.SomeOf(updated))
	}
	return imported
}

// digestOf covers all that the user agrees to.
func digestOf(parts []part) string {
	var agreed []any
	for _, p := range parts {
		for _, item := range p.chosen {
			agreed = append(agreed, p.path, item.Action, item.NewName, jsonedit.Compact(item.Entry))
			agreed = append(agreed, jsonedit.Compact(item.Own))
		}
	}
	return present.Digest(agreed...)
}

func importEdit(path string, items []importer.Item) change.Edit {
	return change.Config(path, func(config *jsonedit.Document) error {
		var additions []change.Addition
		for _, item := range items {
			if item.Status != view.ImportMigration {
				replaces := item.Action == view.DoReplace
				additions = append(additions, change.Addition{Name: item.NewName, Entry: item.Entry, Replace: replaces})
			} else if err := change.Revise(config, item.Name, item.Original, item.Entry); err != nil {
				return err
			}
		}
		return change.AddAll(config, additions)
	})
}
