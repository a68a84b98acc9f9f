package imports

import (
	"fmt"
	"path/filepath"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/redact"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// A route is where an import reads and writes.
type route struct {
	source, destination string
	scope               plan.Scope
	inPlace             bool // the source is one of Pi's own files, which is migrated
}

func routeOf(current *plan.Plan, request view.ImportRequest) route {
	r := route{destination: current.Config.Path}
	r.source, _ = filepath.Abs(current.Agent.ExpandHome(request.Path))
	r.scope, r.inPlace = ownScope(current, r.source)
	if !r.inPlace {
		r.scope = request.Scope
	}
	if r.scope == plan.Project {
		r.destination = pi.ProjectConfig(current.Workspace)
	}
	if r.inPlace {
		r.source = r.destination
	}
	return r
}

// prepare reads the source, and returns the preview together with the change that it describes.
func (s *Imports) prepare(current *plan.Plan, request view.ImportRequest) (view.ImportPreview, edit.Change, error) {
	route := routeOf(current, request)
	file, err := s.needs.Machine(current).Read(route.source, answersOf(request))
	if err != nil {
		return view.ImportPreview{}, edit.Change{}, err
	}
	existing, other := current.Config, current.ProjectConfig
	if route.scope == plan.Project {
		existing, other = other, existing
	}
	items := importer.Destination{
		Existing:     existing.Entries(),
		Other:        other.Entries(),
		InPlace:      route.inPlace,
		IsProject:    route.scope == plan.Project,
		UseVariables: request.UseVariables,
	}.Choose(file.Servers, request.Actions)
	chosen := slices.DeleteFunc(slices.Clone(items), func(item importer.Item) bool {
		return item.Action == importer.Skip
	})

	imported := edit.Change{
		Summary: fmt.Sprintf("Imported %s from %s.", words.Counted(len(chosen), "server"), file.Client.Name),
		Edits:   []change.Edit{importEdit(route.destination, chosen)},
	}
	if route.inPlace && len(chosen) > 0 {
		imported.BackUp = route.destination
	}
	preview := view.ImportPreview{
		Client:      file.Client.Name,
		Source:      route.source,
		Destination: route.destination,
		InPlace:     route.inPlace,
		Servers:     s.shown(items),
		Digest:      digestOf(route.destination, chosen),
	}
	preview.Refusal, preview.RefusedForSecret = refusal(situation{
		route:        route,
		trusted:      current.Trust.Trusted,
		handler:      s.needs.Snapshot().Extensions.Handler,
		useVariables: request.UseVariables,
		found:        len(items),
		chosen:       chosen,
	})
	if preview.Refusal == "" && route.inPlace {
		receipt, err := change.Preview(imported.Edits...)
		preview.Diff = s.needs.Mask.Diff(receipt)
		if err != nil {
			preview.Refusal = s.needs.Mask.Secrets.Problem(err).Error()
		}
	}
	return preview, imported, nil
}

func answersOf(request view.ImportRequest) importer.Answers {
	answers := importer.Answers{}
	for _, answer := range request.Answers {
		if answers[answer.Server] == nil {
			answers[answer.Server] = map[string]string{}
		}
		answers[answer.Server][answer.Variable] = answer.Value
	}
	return answers
}

// digestOf covers all that the user agrees to.
func digestOf(destination string, chosen []importer.Item) string {
	agreed := []any{destination}
	for _, item := range chosen {
		agreed = append(agreed, item.Action, item.NewName, jsonedit.Compact(item.Entry))
	}
	return present.Digest(agreed...)
}

func importEdit(path string, items []importer.Item) change.Edit {
	return change.Config(path, func(config *jsonedit.Document) error {
		var additions []change.Addition
		for _, item := range items {
			if item.Status != importer.Migration {
				replaces := item.Action == importer.Replace
				additions = append(additions, change.Addition{Name: item.NewName, Entry: item.Entry, Replace: replaces})
			} else if err := change.Revise(config, item.Name, item.Original, item.Entry); err != nil {
				return err
			}
		}
		return change.AddAll(config, additions)
	})
}

func (s *Imports) shown(items []importer.Item) []view.ImportItem {
	mask := s.needs.Mask
	for _, item := range items {
		mask.Secrets.AddFound(slices.Concat(redact.InEntry(item.Entry), redact.InEntry(item.Original)))
	}
	shown := make([]view.ImportItem, len(items))
	for i, item := range items {
		server, _ := pi.Validate(item.NewName, item.Entry)
		shown[i] = view.ImportItem{
			Key:          item.Name,
			Name:         redact.Inert(item.NewName),
			Target:       mask.Target(server.Launch),
			Entry:        mask.Entry(item.Entry),
			Status:       item.Status,
			Action:       item.Action,
			Actions:      item.Actions,
			Reason:       mask.Text(item.Unusable),
			Converted:    mask.Texts(item.Converted),
			Dropped:      mask.Texts(item.Dropped),
			Questions:    item.Questions,
			HoldsSecrets: item.HoldsSecrets,
		}
	}
	return shown
}
