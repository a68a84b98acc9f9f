package present

import (
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Done words an outcome for a toast or a command's output. It passes an error on, so it can wrap a call.
func Done(outcome edit.Outcome, err error) (view.Done, error) {
	if err != nil {
		return view.Done{}, err
	}
	done := view.Done{
		Message: outcome.Summary,
		UndoID:  outcome.UndoID,
		CardID:  outcome.CardID,
		Backup:  outcome.Backup,
	}
	current := outcome.After.Current
	if outcome.Decided != nil {
		done.Message += stillTrusted(*outcome.Decided, current)
		return done, nil // /reload does not make Pi decide again
	}
	done.Files = outcome.Files
	if len(outcome.Files) > 0 {
		done.Applies = "A running Pi sees this after /reload."
	}
	if adjusted := outcome.Adjusted; adjusted != nil {
		done.Message += stillExposed(*adjusted, current)
		if len(outcome.Files) == 0 {
			done.Message = "Nothing needed changing."
		}
		if isOverridden(*adjusted, current) {
			done.Notes = append(done.Notes, overriddenHere)
		}
	}
	if !current.Trust.Trusted && slices.Contains(outcome.Files, pi.ProjectConfig(current.Workspace)) {
		done.Notes = append(done.Notes, needsTrust)
	}
	return done, nil
}

var (
	overriddenHere = view.Note{Kind: view.OverriddenHere, Text: "This project sets its own value, which wins here."}
	needsTrust     = view.Note{Kind: view.NeedsTrust, Text: "Pi ignores that file until the project is trusted."}
)

func stillTrusted(decided edit.Decided, current *plan.Plan) string {
	isForgotten := decided.Answer == view.Forget || decided.Answer == view.ForgetParent
	trust := current.Trust
	if isForgotten && decided.Folder == current.Workspace && trust.Trusted && trust.Basis == plan.Saved {
		return " This folder is still trusted, through " + trust.Folder + "."
	}
	return ""
}

// stillExposed warns that hiding a server leaves its rules in force.
func stillExposed(adjusted edit.Adjusted, current *plan.Plan) string {
	server, _ := current.Entry(adjusted.ID)
	var patterns []string
	for _, rule := range server.Rules {
		if adjusted.Exposure == pi.Hidden && rule.Exposure != pi.Hidden {
			patterns = append(patterns, rule.Pattern)
		}
	}
	if patterns == nil {
		return ""
	}
	return " Its rules still expose " + words.SomeOf(patterns) + "."
}

// isOverridden reports whether the open project keeps a change to the global file from taking effect in it.
func isOverridden(adjusted edit.Adjusted, current *plan.Plan) bool {
	server, hasCard := current.Server(adjusted.ID)
	keepsSwitch := adjusted.Enabled != nil && server.Override.Has("enabled")
	keepsExposure := adjusted.Exposure != "" && server.Override.Has("exposure")
	return adjusted.Where == view.InGlobal && (!hasCard || keepsSwitch || keepsExposure)
}
