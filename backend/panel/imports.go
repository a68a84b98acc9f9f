package panel

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// Imports brings servers over from other clients.
type Imports struct{ p *Panel }

// Imports returns that facet.
func (p *Panel) Imports() *Imports { return &Imports{p} }

func (p *Panel) machine(current *plan.Plan) importer.Machine {
	<-p.ready
	configDir, _ := os.UserConfigDir()
	if runtime.GOOS == "linux" { // the login shell may have moved it
		configDir = cmp.Or(p.env.Get("XDG_CONFIG_HOME"), filepath.Join(current.Agent.Home, ".config"))
	}
	return importer.Machine{
		Home: current.Agent.Home, ConfigDir: configDir, AgentDir: current.Agent.Dir, Workspace: current.Workspace,
		Trusted: current.Trust.Trusted, Backups: p.options.Store.Backups(), Getenv: p.env.Get,
	}
}

// Sources looks in the other clients' usual places.
func (s *Imports) Sources() []view.Source {
	current := s.p.Plan()
	machine, sources := s.p.machine(current), []view.Source{}
	for _, place := range machine.Places() {
		if !safefile.Exists(place.Path) ||
			slices.ContainsFunc(sources, func(found view.Source) bool { return found.Path == place.Path }) {
			continue
		}
		source := view.Source{Client: place.Client.Name, Path: place.Path, Servers: -1}
		if !place.InProject || current.Trust.Trusted {
			file, err := machine.Read(place.Path, nil)
			if source.Servers = len(file.Servers); err != nil {
				source.Fault = s.p.Explain(err).Cause
			}
		}
		if source.Servers > 0 || (!place.Client.IsPi && (source.Servers < 0 || source.Fault != "")) {
			sources = append(sources, source)
		}
	}
	return sources
}

// Preview says what importing a file would do.
func (s *Imports) Preview(request view.ImportRequest) (view.ImportPreview, error) {
	s.p.awaitExtensionsFor(request.Path)
	current, unlock := s.p.lockFiles()
	defer unlock()
	preview, _, err := s.p.importing(current, request)
	return preview, err
}

// Apply imports in one write, if the preview with that digest still holds.
func (s *Imports) Apply(request view.ImportRequest, digest string) (view.Done, error) {
	return s.p.perform(func(current *plan.Plan) (deed, error) {
		preview, d, err := s.p.importing(current, request)
		switch {
		case err != nil:
		case preview.Refusal != "":
			err = problem.New(problem.BadInput, "%s", preview.Refusal)
		case preview.Digest != digest:
			err = problem.New(problem.EditConflict, "A file has changed since the preview, so nothing was imported.").
				Try("Look it over again.")
		}
		return d, err
	})
}

// awaitExtensionsFor makes sure that a migration in place knows whether an extension still handles MCP.
func (p *Panel) awaitExtensionsFor(path string) {
	if _, isOwn := ownScope(p.Plan(), path); isOwn {
		p.ensureExtensionsAsked()
	}
}

func ownScope(current *plan.Plan, path string) (plan.Scope, bool) {
	absolute, _ := filepath.Abs(current.Agent.ExpandHome(path))
	if safefile.RealPath(absolute) == safefile.RealPath(current.Config.Path) {
		return plan.Global, true
	}
	return plan.Project, current.Workspace != "" &&
		safefile.RealPath(absolute) == safefile.RealPath(pi.ProjectConfig(current.Workspace))
}

func (p *Panel) importing(current *plan.Plan, request view.ImportRequest) (view.ImportPreview, deed, error) {
	path, _ := filepath.Abs(current.Agent.ExpandHome(request.Path))
	scope, inPlace := ownScope(current, path)
	if !inPlace {
		scope = plan.Scope(request.Scope)
	}
	target, other := current.Config, current.ProjectConfig
	if scope == plan.Project {
		target, other = other, target
		target.Path = pi.ProjectConfig(current.Workspace)
	}
	if inPlace {
		path = target.Path
	}
	answers := importer.Answers{}
	for _, answer := range request.Answers {
		if answers[answer.Server] == nil {
			answers[answer.Server] = map[string]string{}
		}
		answers[answer.Server][answer.Variable] = answer.Value
	}
	file, err := p.machine(current).Read(path, answers)
	if err != nil {
		return view.ImportPreview{}, deed{}, err
	}
	items := importer.Destination{
		Existing: target.Root.Object("mcpServers"), Other: other.Root.Object("mcpServers"),
		InPlace: inPlace, IsProject: scope == plan.Project, UseVariables: request.UseVariables,
	}.Choose(file.Servers, request.Actions)

	preview := view.ImportPreview{
		Client:      file.Client.Name,
		Source:      path,
		Destination: target.Path,
		InPlace:     inPlace,
		Servers:     p.previewItems(items),
	}
	chosen := slices.DeleteFunc(
		slices.Clone(items),
		func(item importer.Item) bool { return item.Action == importer.Skip },
	)
	agreed := []any{target.Path}
	for _, item := range chosen {
		agreed = append(agreed, item.Action, item.NewName, jsonedit.Compact(item.Entry))
	}
	preview.Digest = digestOf(agreed...)
	d := deed{
		message: fmt.Sprintf("Imported %s from %s.", Counted(len(chosen), "server"), file.Client.Name),
		edits:   []change.Edit{importEdit(target.Path, chosen)},
	}
	if inPlace && len(chosen) > 0 {
		d.backUp = target.Path
	}
	if len(items) == 0 && !inPlace {
		preview.Refusal = `No servers were found in it. They belong under "mcpServers", or another client's key for them.`
	} else if preview.Refusal = p.importRefusal(current, scope, inPlace, request.UseVariables, chosen); preview.Refusal == "" && inPlace {
		receipt, err := change.Preview(d.edits...)
		if preview.Diff = p.diffOf(receipt); err != nil {
			preview.Refusal = p.Explain(err).Error()
		}
	}
	return preview, d, nil
}

func importEdit(path string, items []importer.Item) change.Edit {
	return change.Config(path, func(config *jsonedit.Document) error {
		var additions []change.Addition
		for _, item := range items {
			if item.Status != importer.Migration {
				additions = append(
					additions,
					change.Addition{Name: item.NewName, Entry: item.Entry, Replace: item.Action == importer.Replace},
				)
			} else if err := change.Revise(config, item.Name, item.Original, item.Entry); err != nil {
				return err
			}
		}
		return change.AddAll(config, additions)
	})
}

func (p *Panel) previewItems(items []importer.Item) []view.ImportItem {
	for _, item := range items {
		p.secrets.AddFound(slices.Concat(redact.InEntry(item.Entry), redact.InEntry(item.Original)))
	}
	shown := make([]view.ImportItem, len(items))
	for i, item := range items {
		server, _ := pi.Validate(item.NewName, item.Entry)
		shown[i] = view.ImportItem{
			Key:     item.Name,
			Name:    redact.Inert(item.NewName),
			Target:  targetOf(server.Launch, p.shortText),
			Entry:   p.entryText(item.Entry),
			Status:  item.Status,
			Action:  item.Action,
			Actions: item.Actions,
			Reason:  p.text(item.Unusable),
			Converted: p.texts(
				item.Converted,
			),
			Dropped:      p.texts(item.Dropped),
			Questions:    item.Questions,
			HoldsSecrets: item.HoldsSecrets,
		}
	}
	return shown
}

func (p *Panel) importRefusal(
	current *plan.Plan,
	scope plan.Scope,
	inPlace, useVariables bool,
	chosen []importer.Item,
) string {
	if scope == plan.Project && !current.Trust.Trusted {
		return "Importing into a project needs a workspace that you trust."
	}
	if handler := p.extensions.in(current).handler(current); inPlace && handler != "" {
		return fmt.Sprintf(
			"The extension %s still handles MCP and reads these fields, so they are left alone. Remove it from Pi first.",
			handler,
		)
	}
	at := slices.IndexFunc(chosen, func(item importer.Item) bool { return item.HoldsSecrets })
	if at < 0 {
		return ""
	}
	remedy := "Use variables, import to the global file, or skip it."
	if useVariables {
		remedy = "Pi expands no variable where it stands, so import to the global file, or skip it."
	}
	return fmt.Sprintf("%s holds a secret, and a project's file is often committed. %s", chosen[at].NewName, remedy)
}
