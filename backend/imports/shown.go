package imports

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/doctor"
	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/present"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// shown returns the items of a preview, masked, each with what the doctor would say of it once it had arrived.
func (s *Imports) shown(b *batch, parts []part) []view.ImportItem {
	for _, p := range parts {
		for _, item := range p.items {
			for _, entry := range []*jsonedit.Object{item.Entry, item.Original, item.Own, item.Replacement} {
				s.needs.Mask.Secrets.AddFound(redact.InEntry(entry))
			}
		}
	}
	env := s.needs.Env()
	examiner := doctor.Doctor{Plan: b.current, Getenv: env.Get}
	shown := []view.ImportItem{}
	for _, p := range parts {
		for _, item := range p.items {
			if canArrive(item) && !b.inPlace {
				item.Warnings = slices.Clone(item.Warnings)
				for _, found := range examiner.Proposed(item.NewName, item.Entry, env) {
					item.Warnings = append(item.Warnings, found.Error())
				}
			}
			row := rowOf(item, s.needs.Mask)
			row.ID = b.id(item.Source, item.Name)
			row.Scope = p.scope
			shown = append(shown, row)
		}
	}
	return shown
}

func canArrive(item importer.Item) bool {
	return item.Action != view.DoSkip || item.Status == view.ImportNew || item.Status == view.ImportClash
}

func rowOf(item importer.Item, mask present.Mask) view.ImportItem {
	server, _ := pi.Validate(item.NewName, item.Entry)
	row := view.ImportItem{
		Key:          item.Name,
		Name:         redact.Inert(item.NewName),
		Client:       item.Client,
		Source:       item.Source,
		Target:       mask.Target(server.Launch),
		Entry:        mask.Entry(item.Entry),
		Status:       item.Status,
		Action:       item.Action,
		Actions:      item.Actions,
		Reason:       mask.Text(item.Unusable),
		Converted:    mask.Texts(item.Converted),
		Dropped:      mask.Texts(item.Dropped),
		Warnings:     mask.Texts(item.Warnings),
		Questions:    item.Questions,
		HoldsSecrets: item.HoldsSecrets,
		Match:        redact.Inert(item.Match),
		Differences:  item.Differing,
		Offer:        item.Accepted,
	}
	if item.Replacement != nil && item.Action != view.DoRename {
		row.Diff = change.Diff(mask.Entry(item.Own)+"\n", mask.Entry(item.Replacement)+"\n")
	}
	for _, offer := range item.Offers {
		row.Offers = append(
			row.Offers,
			view.ImportOffer{Kind: offer.Kind, Label: offer.Label, Detail: mask.Text(offer.Detail)},
		)
	}
	return row
}
