package present

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Done words an outcome for a toast or a command's output. It passes an error on, so it can wrap a call.
func Done(outcome edit.Outcome, err error) (view.Done, error) {
	if err != nil {
		return view.Done{}, err
	}
	exceptions := outcome.Exceptions()
	done := view.Done{
		Message: redact.Inert(messageOf(outcome, exceptions)),
		UndoID:  outcome.UndoID,
		CardID:  outcome.CardID,
		Backup:  outcome.Backup,
		Files:   outcome.Files,
	}
	if len(outcome.Files) > 0 { // Pi knows only of the files, and not of this window's trust or approvals
		done.Applies = whenItApplies(outcome.Effects)
	}
	// A toast has room for few notes, so what did not go as asked comes first.
	done.Notes = slices.Concat(ruleNotes(outcome), exceptionNotes(outcome, exceptions), toolNotes(outcome))
	done.Notes = slices.Concat(done.Notes, replacementNotes(outcome), trustNotes(outcome), teamNotes(outcome))
	done.Notes = append(done.Notes, signInNotes(outcome)...)
	if replacement := replacementOf(outcome); replacement != nil {
		done.CardID = replacement.ID()
	}
	return done, nil
}

func note(format string, args ...any) view.Note { return noteOf(view.PlainNote, format, args...) }

// messageOf says what was done, and where it does not hold.
func messageOf(outcome edit.Outcome, exceptions []edit.Exception) string {
	if outcome.Adjusted != nil && outcome.Files == nil {
		return "Nothing needed changing."
	}
	var places []string
	isOnlyInPart := true
	unchanged := unchangedAmongSeveral(outcome)
	for _, exception := range exceptions {
		if slices.Contains(unchanged, exception.Name) { // the message is not about it
			continue
		}
		place := placeOf(outcome, exception.Workspace)
		holdsForNow := exception.Reason == edit.Untrusted || exception.Reason == edit.Skipped
		if outcome.Adjusted != nil && !holdsForNow {
			places = append(places, place)
			isOnlyInPart = isOnlyInPart && exception.Only != ""
		}
	}
	summary := outcome.SummaryOf(outcome.Effects)
	if places == nil {
		return summary
	}
	reservation := ", except in "
	if isOnlyInPart {
		reservation = ", but only partly in "
	}
	return strings.TrimSuffix(summary, ".") + reservation + words.NamedOrCounted(lo.Uniq(places), "project") + "."
}

// replacementOf returns the open project's entry that takes the place of the global one that was written, if any.
func replacementOf(outcome edit.Outcome) *plan.Server {
	name, isGlobal := strings.CutPrefix(outcome.CardID, plan.ID(plan.Global, ""))
	if own, ok := outcome.After.Current.Server(plan.ID(plan.Project, name)); isGlobal && ok && own.Replaces {
		return &own
	}
	return nil
}

// replacementNotes say so when one of a global and a project entry hides the other, or stops doing so.
func replacementNotes(outcome edit.Outcome) (notes []view.Note) {
	if own := replacementOf(outcome); own != nil && outcome.Adjusted == nil {
		notes = append(notes, note("This project has its own entry named %s, which Pi runs here instead.", own.Name))
	}
	for _, effect := range outcome.Servers {
		hasSwapped := effect.Before != nil && effect.After != nil && effect.Before.Scope != effect.After.Scope
		if !hasSwapped || effect.Workspace != outcome.After.Current.Workspace {
			continue
		}
		if effect.After.Replaces {
			notes = append(notes, note("In this project it replaces your global %s.", effect.Name))
		} else if effect.Before.Replaces {
			notes = append(notes, note("Your global %s now applies in this project.", effect.Name))
		}
	}
	return notes
}

func trustNotes(outcome edit.Outcome) (notes []view.Note) {
	current := outcome.After.Current
	if !current.Trust.Trusted && slices.Contains(outcome.Files, pi.ProjectConfig(current.Workspace)) {
		notes = append(notes, noteOf(view.NeedsTrust, "Pi ignores that file until the project is trusted."))
	}
	decided := outcome.Decided
	if decided == nil || decided.IsForWindow() {
		return notes
	}
	trust := current.TrustIn(decided.Folder, nil)
	meansTrust := decided.Answer == view.Trust || decided.Answer == view.TrustParent
	switch {
	case meansTrust || !trust.Trusted:
	case trust.Basis == plan.ByDefault:
		notes = append(notes, note("The folder is still trusted, through defaultProjectTrust in Pi's settings."))
	default:
		notes = append(notes, note("The folder is still trusted, through %s.", trust.Folder))
	}
	return notes
}

// teamNotes give one example of each kind of thing that the change has made unusable for teammates.
func teamNotes(outcome edit.Outcome) (notes []view.Note) {
	said := map[string]bool{}
	for _, finding := range outcome.Personal {
		if !said[finding.Code] {
			said[finding.Code] = true
			notes = append(notes, note("%s", finding.Cause))
		}
	}
	return notes
}
