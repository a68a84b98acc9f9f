package change

import (
	"slices"
	"strconv"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// The keys of Pi's preferences.
const (
	AutoEnableCodemode = "auto-enable-codemode"
	CodemodeByDefault  = "codemode-by-default"
	CodemodeMode       = "codemode-mode"
	InlineBudget       = "inline-budget"
	LightMode          = "light-mode"
)

// Reset is the value that removes a preference.
const Reset = "default"

// Preference returns the edit that sets one of Pi's preferences in the global files.
func Preference(agent pi.Agent, key, text string) (Edit, error) {
	settings := func(apply func(*jsonedit.Document) error) Edit {
		return JSON(agent.Settings(), pi.SettingsFormat, apply)
	}
	var edit Edit
	takes, valid, on := "true or false", text == "true" || text == "false", text == "true"
	switch key {
	case AutoEnableCodemode:
		edit = Config(agent.Config(), setting(on, text == Reset, "autoEnableCodemode"))
	case CodemodeByDefault:
		edit = settings(func(document *jsonedit.Document) error { return setCodemodeByDefault(document, on) })
	case LightMode:
		edit = settings(func(document *jsonedit.Document) error { return setLightMode(document, on) })
	case CodemodeMode:
		takes, valid = "on or only", text == "on" || text == "only"
		edit = settings(setting(text, text == Reset, "codemode", "mode"))
	case InlineBudget:
		budget, err := strconv.ParseUint(text, 10, 31)
		takes, valid = "a whole number of tokens, 0 or more", err == nil
		edit = settings(setting(jsonedit.Number(float64(budget)), text == Reset, "codemode", "inlineBudget"))
	default:
		return edit, problem.New(problem.BadInput, "There is no preference %q.", key).
			Try("To list them, run: patchbay prefs")
	}
	if !valid && text != Reset {
		return edit, problem.New(problem.BadInput, "%s takes %s.", key, takes)
	}
	return edit, nil
}

func setting(value any, remove bool, path ...string) func(*jsonedit.Document) error {
	return func(document *jsonedit.Document) error {
		_, present := document.Lookup(path...)
		if !remove {
			document.Set(value, path...)
		} else if document.Delete(path...); present && len(path) > 1 && document.Object(path[0]).Len() == 0 {
			document.Delete(path[0])
		}
		return nil
	}
}

func textList(settings *jsonedit.Document, key string) (entries []string, present bool, err error) {
	value, present := settings.Lookup(key)
	entries = settings.Object().Texts(key)
	if items, isList := value.([]any); present && (!isList || len(items) != len(entries)) {
		err = problem.New(problem.FileShape, "%q in settings.json is not a list of names, so it is left alone.", key).
			Try("Correct it, then try again.")
	}
	return entries, present, err
}

// setCodemodeByDefault changes whether defaultTools has codemode, and no other tool with it.
func setCodemodeByDefault(settings *jsonedit.Document, on bool) error {
	const key = "defaultTools"
	entries, present, err := textList(settings, key)
	if err != nil || (on && slices.Contains(pi.ResolveTools(entries), "codemode")) ||
		(!on && !slices.ContainsFunc(entries, pi.NamesCodemode)) {
		return err
	}
	replaces := present && pi.ReplacesTools(entries)
	kept := slices.DeleteFunc(slices.Clone(entries), pi.NamesCodemode)
	if replaces && !pi.ReplacesTools(kept) { // modifiers alone would bring the usual tools back
		kept = slices.DeleteFunc(pi.ResolveTools(entries), pi.NamesCodemode)
	}
	if on {
		kept = append(kept, map[bool]string{true: "codemode", false: "+codemode"}[replaces])
	}
	return setting(jsonedit.List(kept), len(kept) == 0 && !replaces, key)(settings) // [] would mean no tools at all
}

func setLightMode(settings *jsonedit.Document, on bool) error {
	const key = "extensions"
	before, _, err := textList(settings, key)
	entries := slices.Clone(before)
	for _, builtin := range pi.Builtins {
		if !on {
			entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == "-"+builtin })
		}
		layer := pi.Layers{Settings: jsonedit.NewObject().Set(key, jsonedit.List(entries))}
		if pi.ReadSettings(layer, pi.Layers{}, "").Builtin[builtin].Value == on {
			entries = append(entries, map[bool]string{true: "-", false: "+"}[on]+builtin)
		}
	}
	if err != nil || slices.Equal(before, entries) {
		return err
	}
	return setting(jsonedit.List(entries), len(entries) == 0, key)(settings)
}
