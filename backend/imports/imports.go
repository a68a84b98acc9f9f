// Package imports brings servers over from other clients: it finds their files, previews them and applies the
// result. It also words the user's servers for those clients.
package imports

import (
	"path/filepath"
	"runtime"

	"patchbay/backend/edit"
	"patchbay/backend/importer"
	"patchbay/backend/keys"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/backend/safefile"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Needs are the parts of the core that importing uses.
type Needs struct {
	Snapshot      func() status.Snapshot
	Reread        func() *plan.Plan
	Env           func() proc.Env
	Machine       func(*plan.Plan) importer.Machine
	Vault         *keys.Vault
	AskExtensions func() // returns once Pi has said which extension, if any, handles MCP
	Mask          present.Mask
}

// Imports has no state of its own. The window binds all of its methods.
type Imports struct{ needs Needs }

// New returns the feature.
func New(needs Needs) *Imports { return &Imports{needs} }

// MachineOf returns where other clients keep their files, for a user's environment.
func MachineOf(current *plan.Plan, env proc.Env, backups string) importer.Machine {
	return importer.Machine{
		OS:        runtime.GOOS,
		Home:      current.Agent.Home,
		AgentDir:  current.Agent.Dir,
		Workspace: current.Workspace,
		Backups:   backups,
		System:    importer.SystemFolder(runtime.GOOS, env.Get),
		Getenv:    env.Get,
	}
}

// Sources looks in the other clients' usual places.
func (s *Imports) Sources() []view.Source { return s.sources(s.needs.Reread()) }

func (s *Imports) sources(current *plan.Plan) []view.Source {
	machine := s.needs.Machine(current)
	sources := []view.Source{}
	for _, place := range machine.Places() {
		if !safefile.Exists(place.Path) {
			continue
		}
		source := view.Source{Client: place.Client.Name, Path: place.Path, Servers: -1}
		if !place.InProject || current.Trust.Trusted {
			file, err := machine.Read(place.Path, importer.Choices{})
			source.Servers = len(file.Servers)
			if err != nil {
				source.Fault = s.needs.Mask.Secrets.Problem(err).Cause
			}
		}
		isUnread := source.Servers < 0 || source.Fault != ""
		if source.Servers > 0 || (isUnread && !place.IsPis()) {
			sources = append(sources, source)
		}
	}
	return sources
}

// Preview says what an import would do.
func (s *Imports) Preview(request view.ImportRequest) (view.ImportPreview, error) {
	// A migration in place must know whether an extension still handles MCP.
	if _, isOwn := ownScope(s.needs.Snapshot().Plan, request.Path); isOwn {
		s.needs.AskExtensions()
	}
	preview, _, err := s.prepare(s.needs.Reread(), request, nil)
	return preview, err
}

// Apply imports as one change, if the preview with that digest still holds.
func (s *Imports) Apply(request view.ImportRequest, digest string) (view.Done, error) {
	transfer, err := s.transferFor(request)
	if err != nil {
		return view.Done{}, err
	}
	return s.needs.Vault.Apply(transfer, func(plans edit.Plans) (edit.Change, error) {
		preview, imported, err := s.prepare(plans.Current, request, transfer)
		switch {
		case err != nil:
		case preview.Refusal != "":
			err = problem.New(problem.BadInput, "%s", preview.Refusal)
		case preview.Digest != digest:
			err = problem.New(problem.EditConflict, "A file has changed since the preview, so nothing was imported.").
				Try("Look it over again.")
		}
		return imported, err
	})
}

// ownScope returns the scope of a path that leads to one of Pi's own two files.
func ownScope(current *plan.Plan, path string) (scope plan.Scope, isOwn bool) {
	absolute, _ := filepath.Abs(current.Agent.ExpandHome(path))
	target := safefile.RealPath(absolute)
	if target == current.Config.Target {
		return plan.Global, true
	}
	return plan.Project, current.Workspace != "" && target == safefile.RealPath(pi.ProjectConfig(current.Workspace))
}
