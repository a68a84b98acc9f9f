package pi

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"patchbay/backend/jsonedit"
)

// A Source is where a setting's value comes from.
type Source string

// The sources.
const (
	FromDefault Source = "default"
	FromGlobal  Source = "global"
	FromProject Source = "project"
)

// Pi's built-in extensions, which Light Mode switches off together.
const (
	BuiltinMCP        = "builtin:mcp"
	BuiltinCodemode   = "builtin:codemode"
	BuiltinToolSearch = "builtin:tool-search"
)

// Builtins lists them.
var Builtins = []string{BuiltinMCP, BuiltinCodemode, BuiltinToolSearch}

// A Setting is a value in effect, and its source.
type Setting[T any] struct {
	Value  T
	Source Source
}

// Layers are the contents of one scope's mcp.json and settings.json.
type Layers struct{ Config, Settings *jsonedit.Object }

// Settings are those that decide how MCP tools reach the model.
type Settings struct {
	AutoEnableCodemode Setting[bool]
	CodemodeByDefault  Setting[bool]
	CodemodeMode       Setting[string]
	InlineBudget       Setting[float64]
	Builtin            map[string]Setting[bool]
	DefaultTools       []string // the tools that every session starts with

	lightMode Setting[bool]
}

// ReadSettings merges the layers as a version of Pi does.
func ReadSettings(global, project Layers, version Version) Settings {
	s := Settings{
		AutoEnableCodemode: Setting[bool]{true, FromDefault},
		CodemodeByDefault:  Setting[bool]{false, FromDefault},
		CodemodeMode:       Setting[string]{"on", FromDefault},
		InlineBudget:       Setting[float64]{defaultBudget(version), FromDefault},
		Builtin:            map[string]Setting[bool]{},
		DefaultTools:       usualTools(),
	}
	s.readLayer(global, FromGlobal, nil, version)
	s.readLayer(project, FromProject, global.Settings.Texts("defaultTools"), version)
	globalExtensions := global.Settings.Texts("extensions")
	for _, builtin := range Builtins {
		s.Builtin[builtin] = builtinState(builtin, globalExtensions, project.Settings.Texts("extensions"))
	}
	s.lightMode = lightMode(s.Builtin, globalExtensions)
	return s
}

// readLayer puts one scope's values over those read so far. toolsBelow is the defaultTools of the scope below it.
func (s *Settings) readLayer(layer Layers, source Source, toolsBelow []string, version Version) {
	if enabled, ok := layer.Config.Get("autoEnableCodemode").(bool); ok {
		s.AutoEnableCodemode = Setting[bool]{enabled, source}
	}
	s.readCodemode(layer.Settings.Object("codemode"), source, version)
	if layer.Settings.Has("defaultTools") {
		s.readDefaultTools(layer.Settings.Texts("defaultTools"), source, toolsBelow)
	}
}

// readDefaultTools reads a defaultTools list. One of only modifiers is appended to the list below it.
func (s *Settings) readDefaultTools(entries []string, source Source, below []string) {
	if slices.ContainsFunc(entries, isPlainTool) {
		below = nil
	}
	s.DefaultTools = ResolveTools(slices.Concat(below, entries))
	enabled := slices.Contains(s.DefaultTools, CodemodeTool)
	if slices.ContainsFunc(entries, NamesCodemode) || enabled != s.CodemodeByDefault.Value {
		s.CodemodeByDefault = Setting[bool]{enabled, source}
	}
}

func defaultBudget(version Version) float64 {
	if version.AtLeast(1, 9) {
		return 0
	}
	return 3000
}

func (s *Settings) readCodemode(codemode *jsonedit.Object, source Source, version Version) {
	if codemode.Has("mode") {
		s.CodemodeMode = Setting[string]{"on", source}
		if codemode.Text("mode") == "only" {
			s.CodemodeMode.Value = "only"
		}
	}
	if budget, ok := codemode.Number("inlineBudget"); ok && budget >= 0 {
		s.InlineBudget = Setting[float64]{budget, source}
	} else if codemode.Has("inlineBudget") {
		s.InlineBudget = Setting[float64]{defaultBudget(version), FromDefault}
	}
}

// LightMode is on when all three built-in extensions are off.
func (s Settings) LightMode() Setting[bool] { return s.lightMode }

// lightMode finds the scope that decides it. Switching off only some of the three is not a choice about Light Mode.
// A project decides when it keeps one of them on, sets all three, or switches off the last ones.
func lightMode(states map[string]Setting[bool], globalExtensions []string) Setting[bool] {
	allOff, allByProject := true, true
	for _, state := range states {
		if state.Value && state.Source == FromProject {
			return Setting[bool]{false, FromProject}
		}
		allOff = allOff && !state.Value
		allByProject = allByProject && state.Source == FromProject
	}
	switch {
	case !allOff:
		return Setting[bool]{false, FromDefault}
	case allByProject || len(BuiltinsOff(globalExtensions)) < len(Builtins):
		return Setting[bool]{true, FromProject}
	}
	return Setting[bool]{true, FromGlobal}
}

// BuiltinsOff returns the built-in extensions that a global extensions list switches off.
func BuiltinsOff(extensions []string) []string {
	isOn := func(builtin string) bool { return builtinState(builtin, extensions, nil).Value }
	return slices.DeleteFunc(slices.Clone(Builtins), isOn)
}

func usualTools() []string { return []string{"read", "bash", "edit", "write"} }

func isPlainTool(entry string) bool {
	return !strings.HasPrefix(entry, "+") && !strings.HasPrefix(entry, "-")
}

// NamesCodemode reports whether a defaultTools entry is about codemode.
func NamesCodemode(entry string) bool { return strings.TrimLeft(entry, "+-") == "codemode" }

// ReplacesTools reports whether a defaultTools list replaces Pi's usual tools rather than modifying them.
// An empty one does.
func ReplacesTools(entries []string) bool {
	return len(entries) == 0 || slices.ContainsFunc(entries, isPlainTool)
}

// ResolveTools returns the tools that a defaultTools list switches on.
func ResolveTools(entries []string) []string {
	tools := usualTools()
	if ReplacesTools(entries) {
		tools = slices.DeleteFunc(slices.Clone(entries), func(entry string) bool { return !isPlainTool(entry) })
	}
	for _, entry := range entries {
		if name, adds := strings.CutPrefix(entry, "+"); adds && !slices.Contains(tools, name) {
			tools = append(tools, name)
		} else if name, removes := strings.CutPrefix(entry, "-"); removes {
			tools = slices.DeleteFunc(tools, func(tool string) bool { return tool == name })
		}
	}
	return tools
}

// builtinState reads the extensions lists. Globally - beats + beats !pattern; in a project the last entry wins.
func builtinState(builtin string, global, project []string) Setting[bool] {
	excludes := func(entry string) bool {
		pattern, isPattern := strings.CutPrefix(entry, "!")
		matched, _ := doublestar.Match(pattern, builtin)
		return isPattern && matched
	}
	for _, entry := range slices.Backward(project) {
		if entry == "+"+builtin || entry == "-"+builtin || excludes(entry) {
			return Setting[bool]{entry == "+"+builtin, FromProject}
		}
	}
	switch {
	case slices.Contains(global, "-"+builtin):
		return Setting[bool]{false, FromGlobal}
	case slices.Contains(global, "+"+builtin):
		return Setting[bool]{true, FromGlobal}
	case slices.ContainsFunc(global, excludes):
		return Setting[bool]{false, FromGlobal}
	}
	return Setting[bool]{true, FromDefault}
}
