package imports

import (
	"cmp"
	"fmt"
	"path/filepath"

	"patchbay/backend/importer"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// A batch is the servers that one import has read, by the scope that they go to.
type batch struct {
	current *plan.Plan
	machine importer.Machine
	request view.ImportRequest

	// These describe the one file of a request that names one.
	source, client string
	scope          plan.Scope
	inPlace        bool // it is one of Pi's own files, which is migrated

	servers  map[plan.Scope][]importer.Server
	warnings []string
}

// gather reads the file that a request names, or with none every source that is found.
func (s *Imports) gather(current *plan.Plan, request view.ImportRequest) (*batch, error) {
	b := &batch{
		current: current,
		machine: s.needs.Machine(current),
		request: request,
		servers: map[plan.Scope][]importer.Server{},
	}
	if request.Scope == plan.Project && current.Workspace == "" {
		return nil, problem.New(problem.BadInput, "No project is open to import into.")
	}
	if request.Path != "" {
		return b, b.readOne()
	}
	for _, source := range s.sources(current) {
		if err := b.readFound(source); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (b *batch) readOne() (err error) {
	b.source, _ = filepath.Abs(b.current.Agent.ExpandHome(b.request.Path))
	b.scope, b.inPlace = ownScope(b.current, b.source)
	if b.inPlace {
		b.source = b.destination(b.scope)
	} else {
		b.scope = b.scopeFor(b.source)
	}
	b.client, err = b.read(b.source, b.scope)
	if b.leavesProject() {
		b.warn("This is a project's file. In the global one its servers run in every workspace, and may fail there.")
	}
	return err
}

// readFound reads one of all the sources, or says why it is left out.
func (b *batch) readFound(source view.Source) (err error) {
	switch _, isOwn := ownScope(b.current, source.Path); {
	case isOwn:
		b.warn("%s is left out. It is Pi's own file, which is migrated on its own.", source.Path)
	case source.Servers < 0:
		b.warn("%s is left out, as the project is not trusted.", source.Path)
	case source.Fault != "":
		b.warn("%s", source.Fault)
	default:
		_, err = b.read(source.Path, b.scopeFor(source.Path))
	}
	return err
}

func (b *batch) warn(format string, args ...any) {
	b.warnings = append(b.warnings, fmt.Sprintf(format, args...))
}

// scopeFor returns the scope that was asked for, or else the one that a file has in its own client.
func (b *batch) scopeFor(path string) plan.Scope {
	if b.isInWorkspace(path) {
		return cmp.Or(b.request.Scope, plan.Project)
	}
	return cmp.Or(b.request.Scope, plan.Global)
}

func (b *batch) isInWorkspace(path string) bool {
	return b.current.Workspace != "" && b.machine.ProjectOf(path) == b.current.Workspace
}

func (b *batch) leavesProject() bool {
	return b.scope == plan.Global && !b.inPlace && b.isInWorkspace(b.source)
}

func (b *batch) destination(scope plan.Scope) string {
	if scope == plan.Project {
		return pi.ProjectConfig(b.current.Workspace)
	}
	return b.current.Config.Path
}

// projectOf returns the folder of a scope's project, or "" for the global scope.
func (b *batch) projectOf(scope plan.Scope) string {
	if scope == plan.Project {
		return b.current.Workspace
	}
	return ""
}

// read adds a file's servers, and returns the name of its client.
func (b *batch) read(path string, scope plan.Scope) (string, error) {
	file, err := b.machine.Read(path, importer.Choices{
		Project: b.projectOf(scope),
		Offer:   func(name string) view.ImportOfferKind { return chosenFor(b.request.Offers, b.id(path, name), name) },
		Answer:  func(name, variable string) string { return b.answer(b.id(path, name), variable) },
	})
	if err != nil {
		return "", err
	}
	b.servers[scope] = append(b.servers[scope], file.Servers...)
	return file.Client.Name, nil
}

// id returns a server's ID in the preview. With one file, its name there is enough.
func (b *batch) id(source, name string) string {
	if b.request.Path != "" {
		return name
	}
	return source + "#" + name
}

// chosenFor returns the choice made for an item by its ID, or else for all that have its name.
func chosenFor[Choice comparable](choices map[string]Choice, id, name string) Choice {
	return cmp.Or(choices[id], choices[name])
}

func (b *batch) answer(id, variable string) string {
	for _, answer := range b.request.Answers {
		if answer.Server == id && answer.Variable == variable {
			return answer.Value
		}
	}
	return ""
}
