package change

import (
	"slices"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/rules"
)

const rulesKey = "toolExposure"

// An Adjustment sets whether a server is on and how its tools are exposed. Zero fields change nothing.
type Adjustment struct {
	Enabled *bool
	rules.Edit

	// StaysInProject keeps an override's switch or exposure even where it comes to match the global one.
	StaysInProject bool
}

// Adjust changes a server's definition, dropping defaults as Pi does.
func (a Adjustment) Adjust(config *jsonedit.Document, name string) error {
	entry, err := Entry(config, name)
	if err != nil {
		return err
	}
	if jsonedit.AsObject(entry) == nil {
		return problem.New(problem.EntryInvalid, "The entry for %q is not an object.", name).Try("Edit it first.")
	}
	server, _ := pi.Validate(name, entry)
	e := entryIn{config, name}
	if a.Enabled != nil {
		e.put("enabled", *a.Enabled, *a.Enabled)
	}
	if a.Exposure != "" {
		e.put("exposure", string(a.Exposure), a.Exposure == pi.Codemode)
	}
	next := a.Apply(server.Policy).Rules
	if slices.Equal(next, server.Rules) {
		return nil
	}
	return e.putRules(next, len(next) == 0)
}

// Override changes a global server in one project. A project's rules replace the global ones whole, so a first
// rule brings those along. A value that comes back to the global one is dropped, so that it follows it again,
// unless it is to stay.
func (a Adjustment) Override(project *jsonedit.Document, name string, global pi.Server) error {
	if entry, exists := project.Lookup(section, name); exists && !pi.IsOverride(entry) {
		return problem.New(problem.NameTaken, "The project has its own entry named %q.", name).
			Try("Change or remove that one.")
	}
	e := entryIn{project, name}
	here := e.over(global)
	if a.Enabled != nil {
		isBackToGlobal := *a.Enabled != here.Enabled && *a.Enabled == global.Enabled
		e.put("enabled", *a.Enabled, isBackToGlobal && !a.StaysInProject)
	}
	if a.Exposure != "" {
		isBackToGlobal := a.Exposure != here.Exposure && a.Exposure == global.Exposure
		e.put("exposure", string(a.Exposure), isBackToGlobal && !a.StaysInProject)
	}
	defer e.dropIfEmpty()
	next := a.Apply(here.Policy).Rules
	if slices.Equal(next, here.Rules) {
		return nil
	}
	return e.putRules(next, slices.Equal(next, global.Rules))
}

// Carry repeats a change to a global server, which is given as it was, in a project's override.
// The project's own switch and exposure give way only to a change for everywhere.
func (a Adjustment) Carry(project *jsonedit.Document, name string, global pi.Server, everywhere bool) error {
	e := entryIn{project, name}
	override := e.object()
	here := rules.Project{Policy: e.over(global).Policy, SetsExposure: override.Has("exposure")}
	next := a.Edit.Carry(here, global.Policy, everywhere)
	if a.Enabled != nil && everywhere {
		project.Delete(section, name, "enabled")
	}
	if !next.SetsExposure {
		project.Delete(section, name, "exposure")
	}
	if override.Len() > 0 {
		defer e.dropIfEmpty()
	}
	if override.Has(rulesKey) {
		return e.putRules(next.Rules, false)
	}
	// With no list of its own the project gets the new global one, which its own exposure may not have allowed for.
	inherited := pi.Policy{Exposure: next.Exposure, Rules: a.Apply(global.Policy).Rules}
	if !next.SetsExposure || rules.Agree(next.Policy, inherited, a.Tools) {
		return nil
	}
	return e.putRules(next.Rules, false)
}

// ResetOverride makes a project follow a global server again. Its rules stay if they hide what the global ones do not.
func ResetOverride(project *jsonedit.Document, name string, global pi.Server, tools []pi.Tool) error {
	e := entryIn{project, name}
	kept := rules.Edit{Exposure: global.Exposure}.Apply(e.over(global).Policy)
	if !e.object().Has(rulesKey) || !rules.Reveals(kept, global.Policy, tools) {
		return Remove(project, name)
	}
	project.Delete(section, name, "enabled")
	project.Delete(section, name, "exposure")
	return e.putRules(kept.Rules, false)
}

// An entryIn is the place of one server in a document.
type entryIn struct {
	config *jsonedit.Document
	name   string
}

func (e entryIn) object() *jsonedit.Object { return e.config.Object(section, e.name) }

// over returns a global server with this entry applied as its override.
func (e entryIn) over(global pi.Server) pi.Server {
	override := e.object()
	own, _ := pi.Validate(e.name, override)
	if override.Has("enabled") {
		global.Enabled = own.Enabled
	}
	if override.Has("exposure") {
		global.Exposure = own.Exposure
	}
	if override.Has(rulesKey) {
		global.Rules = own.Rules
	}
	return global
}

func (e entryIn) put(key string, value any, leaveOut bool) {
	if leaveOut {
		e.config.Delete(section, e.name, key)
	} else {
		e.config.Set(value, section, e.name, key)
	}
}

// putRules writes a list. A rule that stays keeps its spelling, and a value that is no rule is never dropped.
func (e entryIn) putRules(list []pi.Rule, leaveOut bool) error {
	written := e.object().Object(rulesKey)
	for pattern, value := range written.All() {
		if _, isText := value.(string); !isText {
			return problem.New(problem.EntryInvalid, "The rule for %q in %s is not an exposure.", pattern, e.name).
				Try("Correct it first.")
		}
	}
	object := RulesObject(list)
	for _, rule := range list {
		if was, _ := pi.ParseExposure(written.Text(rule.Pattern)); was == rule.Exposure {
			object.Set(rule.Pattern, written.Get(rule.Pattern))
		}
	}
	e.put(rulesKey, object, leaveOut)
	return nil
}

func (e entryIn) dropIfEmpty() {
	if object := e.object(); object != nil && object.Len() == 0 {
		e.config.Delete(section, e.name)
	}
}

// RulesObject returns rules as a toolExposure object.
func RulesObject(list []pi.Rule) *jsonedit.Object {
	object := jsonedit.NewObject()
	for _, rule := range list {
		object.Set(rule.Pattern, string(rule.Exposure))
	}
	return object
}
