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
	on := text == "true"
	takes := "true or false"
	valid := on || text == "false"
	switch key {
	case AutoEnableCodemode:
		edit = Config(agent.Config(), setting(on, text == Reset, "autoEnableCodemode"))
	case CodemodeByDefault:
		edit = settings(func(document *jsonedit.Document) error { return setCodemodeByDefault(document, on) })
	case LightMode:
		edit = settings(func(document *jsonedit.Document) error { return setLightMode(document, on) })
	case CodemodeMode:
		takes = "on or only"
		valid = text == "on" || text == "only"
		edit = settings(setting(text, text == Reset, "codemode", "mode"))
	case InlineBudget:
		budget, err := strconv.ParseUint(text, 10, 31)
		takes = "a whole number of tokens, 0 or more"
		valid = err == nil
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

// setting sets or removes a value. An object that the removal leaves empty goes too.
func setting(value any, remove bool, path ...string) func(*jsonedit.Document) error {
	return func(document *jsonedit.Document) error {
		if !remove {
			document.Set(value, path...)
			return nil
		}
		_, wasPresent := document.Lookup(path...)
		document.Delete(path...)
		if wasPresent && len(path) > 1 && document.Object(path[0]).Len() == 0 {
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
	alreadyOn := on && slices.Contains(pi.ResolveTools(entries), pi.CodemodeTool)
	alreadyUnset := !on && !slices.ContainsFunc(entries, pi.NamesCodemode)
	if err != nil || alreadyOn || alreadyUnset {
		return err
	}
	replaces := present && pi.ReplacesTools(entries)
	kept := slices.DeleteFunc(slices.Clone(entries), pi.NamesCodemode)
	if replaces && !pi.ReplacesTools(kept) { // modifiers alone would bring the usual tools back
		kept = slices.DeleteFunc(pi.ResolveTools(entries), pi.NamesCodemode)
	}
	if on && replaces {
		kept = append(kept, pi.CodemodeTool)
	} else if on {
		kept = append(kept, "+"+pi.CodemodeTool)
	}
	return setting(jsonedit.List(kept), len(kept) == 0 && !replaces, key)(settings) // [] would mean no tools at all
}

// setLightMode adds or removes one entry for each built-in extension. It adds all three even where the user already
// has one, so that the file alone says what to leave when Light Mode is turned off.
func setLightMode(settings *jsonedit.Document, on bool) error {
	const key = "extensions"
	entries, _, err := textList(settings, key)
	if err != nil || isLight(entries) == on {
		return err
	}
	if on {
		for _, builtin := range pi.Builtins {
			entries = append(entries, "-"+builtin)
		}
	} else {
		entries = withoutLightMode(entries)
	}
	return setting(jsonedit.List(entries), len(entries) == 0, key)(settings)
}

func isLight(extensions []string) bool { return len(pi.BuiltinsOff(extensions)) == len(pi.Builtins) }

// withoutLightMode takes back the three entries that turning it on added.
// If it was turned on in some other way, such as by a pattern, it switches all three extensions on.
func withoutLightMode(entries []string) []string {
	kept := slices.Clone(entries)
	for _, builtin := range pi.Builtins {
		for i, entry := range slices.Backward(kept) {
			if entry == "-"+builtin {
				kept = slices.Delete(kept, i, i+1)
				break
			}
		}
	}
	if len(kept) == len(entries)-len(pi.Builtins) && !isLight(kept) {
		return kept
	}
	for _, builtin := range pi.Builtins {
		kept = slices.DeleteFunc(kept, func(entry string) bool { return entry == "-"+builtin })
	}
	for _, builtin := range pi.BuiltinsOff(kept) {
		kept = append(kept, "+"+builtin)
	}
	return kept
}
