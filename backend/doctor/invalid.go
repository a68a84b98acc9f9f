package doctor

import (
	"patchbay/backend/change"
	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// skippedFinding says why Pi skips the entry, with a fix if that comes from copying another client's snippet.
func (e *examination) skippedFinding() Finding {
	finding := Finding{Problem: e.server.Fault, IsError: true, Path: e.server.Source}
	if !e.isEditable() || e.Handler != "" {
		return finding
	}
	if wrapped := e.wrappedServers(); wrapped.Len() > 0 {
		const cause = "This entry is a list of servers: %q is written twice, and Pi reads only the outer one."
		finding.Problem = problem.New(problem.WrongTopLevel, cause, section).
			Try("Move its servers up into the outer one.")
		finding.Fix = e.unwrap(wrapped)
		return finding
	}
	kind := importer.PisType(e.entry.Get("type"))
	retyped := e.entry.Clone().Set("type", kind)
	if _, invalid := pi.Validate(e.server.Name, retyped); invalid == nil && !jsonedit.Equal(retyped, e.entry) {
		finding.Problem = finding.Try("Pi's word for %q is %q.", e.entry.Text("type"), kind)
		finding.Fix = e.rewrite("Use Pi's type", retyped)
	}
	return finding
}

// wrappedServers returns the entries of a second mcpServers, which stands for a server's name or for its whole entry.
func (e *examination) wrappedServers() *jsonedit.Object {
	switch {
	case e.entry.Len() == 1 && e.entry.Has(section):
		return e.entry.Object(section)
	case e.server.Name == section && pi.IsOverride(e.entry):
		return e.entry
	}
	return nil
}

// unwrap returns the fix that puts the servers of a doubled mcpServers in the entry's place.
func (e *examination) unwrap(wrapped *jsonedit.Object) *Fix {
	file := e.Plan.Config
	if e.server.Source != file.Path {
		file = e.Plan.ProjectConfig
	}
	others := file.Root.Object(section).Clone()
	others.Delete(e.server.Name)
	additions := e.movable(others, wrapped)
	if additions == nil {
		return nil
	}
	apply := func(config *jsonedit.Document) error {
		config.Delete(section, e.server.Name)
		return change.AddAll(config, additions)
	}
	return &Fix{Label: "Move them up", Edit: change.Config(file.Path, apply)}
}
