package present

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/rules"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

func noteOf(kind view.NoteKind, format string, args ...any) view.Note {
	return view.Note{Kind: kind, Text: redact.Inert(fmt.Sprintf(format, args...))}
}

// placeOf returns what a workspace is called in a sentence: its folder's name, or its path if another shares that.
func placeOf(outcome edit.Outcome, workspace string) string {
	if workspace == outcome.After.Current.Workspace {
		return "this project"
	}
	isNamesake := func(other *plan.Plan) bool {
		return other.Workspace != workspace && filepath.Base(other.Workspace) == filepath.Base(workspace)
	}
	if slices.ContainsFunc(outcome.After.Known, isNamesake) {
		return workspace
	}
	return filepath.Base(workspace)
}

// toolNotes name the tools that a change has hidden or revealed, apart from those that the user named.
func toolNotes(outcome edit.Outcome) (notes []view.Note) {
	type serverTool struct{ server, tool string }
	isTold := map[serverTool]bool{}
	for _, adjusted := range outcome.Adjusted {
		for _, rule := range adjusted.Set {
			isTold[serverTool{adjusted.Name, rule.Pattern}] = rule.Exposure != ""
		}
	}
	var workspaces []string
	hidden, revealed := map[string][]string{}, map[string][]string{} // by workspace
	for _, effect := range outcome.Servers {
		if !slices.Contains(workspaces, effect.Workspace) {
			workspaces = append(workspaces, effect.Workspace)
		}
		for _, tool := range effect.Tools {
			key, label := serverTool{effect.Name, tool.Name}, tool.Name
			if adjustsSeveral(outcome) {
				label = effect.Name + "'s " + tool.Name
			}
			switch {
			case isTold[key]:
			case tool.After == pi.Hidden:
				hidden[effect.Workspace] = append(hidden[effect.Workspace], label)
			case tool.Before == pi.Hidden:
				revealed[effect.Workspace] = append(revealed[effect.Workspace], label)
			default:
				continue
			}
			// What holds globally is not repeated for each project.
			isTold[key] = isTold[key] || effect.Workspace == ""
		}
	}
	for _, workspace := range workspaces {
		place := ""
		if workspace != "" {
			place = " in " + placeOf(outcome, workspace)
		}
		if tools := hidden[workspace]; tools != nil {
			notes = append(notes, note("Now hidden%s: %s.", place, words.SomeOf(tools)))
		}
		if tools := revealed[workspace]; tools != nil {
			notes = append(notes, note("Now reachable%s: %s.", place, words.SomeOf(tools)))
		}
	}
	return notes
}

// ruleNotes say where an adjustment changed nothing, or a server's other rules keep it from meaning what it seems to.
func ruleNotes(outcome edit.Outcome) (notes []view.Note) {
	loadedIn := map[string]map[string]*plan.Server{}
	for _, after := range outcome.Workspaces {
		isAdjustedThere := func(adjusted edit.Adjusted) bool { return adjusted.Workspace == after.Workspace }
		if slices.ContainsFunc(outcome.Adjusted, isAdjustedThere) {
			loadedIn[after.Workspace] = edit.Loaded(after)
		}
	}
	var told byServer
	for _, adjusted := range outcome.Adjusted {
		if server := loadedIn[adjusted.Workspace][adjusted.Name]; server != nil {
			told.add(adjusted.Name, notesOnRules(adjusted, server))
		}
	}
	return append(unchangedNotes(outcome), told.notes(adjustsSeveral(outcome))...)
}

func notesOnRules(adjusted edit.Adjusted, server *plan.Server) (notes []view.Note) {
	var exposing []string
	for _, rule := range server.Rules {
		if rule.Exposure != pi.Hidden {
			exposing = append(exposing, rule.Pattern)
		}
	}
	showsServer := adjusted.Exposure != "" && adjusted.Exposure != pi.Hidden
	switch {
	case adjusted.IsReset && server.Override != nil:
		notes = append(
			notes,
			note("Its tool rules there are kept, since they hide tools that your global ones do not."),
		)
	case adjusted.HideDestructive:
		notes = append(notes, note("Tools that it adds later stay hidden until you allow them."))
	case adjusted.Exposure == pi.Hidden && exposing != nil:
		notes = append(notes, note("Its rules still expose %s.", words.SomeOf(exposing)))
	case showsServer && exposing == nil && rules.IsAllowlist(server.Policy):
		notes = append(notes, note("Its rules still hide every tool."))
	}
	for _, rule := range adjusted.Set {
		if !rule.IsPattern() || rule.Exposure == "" || len(adjusted.Tools) == 0 {
			continue
		}
		reach := reachOf(rule, server.Policy, adjusted.Tools)
		if reach.Exceptions != nil {
			notes = append(notes, note("Other rules still decide %s.", words.SomeOf(reach.Exceptions)))
		} else if reach.Tools == nil {
			notes = append(notes, note("%s matches none of its tools.", rule.Pattern))
		}
	}
	return notes
}

// reachOf sorts the tools that a rule matches by whether a policy exposes them as that rule says.
func reachOf(rule pi.Rule, policy pi.Policy, tools []pi.Tool) (reach view.RulePreview) {
	decide := policy.Decider()
	for _, tool := range tools {
		switch {
		case !rule.Matches(tool.Name):
		case decide(tool.Name).Exposure == rule.Exposure:
			reach.Tools = append(reach.Tools, redact.Inert(tool.Name))
		default:
			reach.Exceptions = append(reach.Exceptions, redact.Inert(tool.Name))
		}
	}
	return reach
}

// RulePreview words what setting one rule would do. It passes an error on, so it can wrap a call.
func RulePreview(outcome edit.Outcome, err error) (view.RulePreview, error) {
	if err != nil {
		return view.RulePreview{}, err
	}
	var preview view.RulePreview
	adjusted := outcome.Adjusted[0]
	for _, after := range outcome.Workspaces {
		if server := edit.Loaded(after)[adjusted.Name]; after.Workspace == adjusted.Workspace && server != nil {
			preview = reachOf(adjusted.Set[0], server.Policy, adjusted.Tools)
			break
		}
	}
	preview.Notes = exceptionNotes(outcome, outcome.Exceptions())
	return preview, nil
}

// exceptionNotes give the reason for each workspace that a change has not reached, with like ones in one sentence.
func exceptionNotes(outcome edit.Outcome, exceptions []edit.Exception) (notes []view.Note) {
	var reasons, overriddenHere []string
	placesOf := map[string][]string{}
	for _, exception := range exceptions {
		isHere := exception.Workspace == outcome.After.Current.Workspace
		if exception.Reason == edit.OwnValue && isHere && exception.Only == "" {
			overriddenHere = append(overriddenHere, exception.Name)
			continue
		}
		reason := reasonFor(exception)
		if placesOf[reason] == nil {
			reasons = append(reasons, reason)
		}
		if place := placeOf(outcome, exception.Workspace); !slices.Contains(placesOf[reason], place) {
			placesOf[reason] = append(placesOf[reason], place)
		}
	}
	if overriddenHere != nil {
		subject := ""
		if adjustsSeveral(outcome) {
			subject = " for " + words.Few(overriddenHere)
		}
		notes = append(
			notes,
			noteOf(view.OverriddenHere, "This project sets its own value%s, which wins here.", subject),
		)
	}
	for _, reason := range reasons {
		notes = append(notes, note("In %s, %s.", words.AllOf(placesOf[reason]), reason))
	}
	return notes
}

func reasonFor(exception edit.Exception) string {
	switch exception.Reason {
	case edit.OwnEntry:
		return "the project's own entry named " + exception.Name + " applies instead"
	case edit.OwnValue:
		return "the project's own " + cmp.Or(exception.Only, "value") + " for " + exception.Name + " wins"
	case edit.OwnRules:
		return "the project's own settings still decide " + words.SomeOf(exception.Tools)
	case edit.Untrusted:
		return "the project's file was not checked, as it is not trusted; once it is, its own settings may win"
	}
	return "Pi skips the project's settings for " + exception.Name + "; once they are mended, they may win"
}
