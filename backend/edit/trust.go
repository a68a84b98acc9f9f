package edit

import (
	"path/filepath"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Decide answers the trust question for a folder: for this window only, or by saving or forgetting a decision.
func Decide(folder string, answer view.TrustAnswer) Request {
	subject := folder
	if answer == view.TrustParent || answer == view.DenyParent || answer == view.ForgetParent {
		subject = filepath.Dir(folder)
	}
	return func(plans Plans) (Change, error) {
		decided := &Decided{Folder: folder, Answer: answer}
		var summary string
		var apply func(*jsonedit.Document) error
		switch answer {
		case view.TrustWindow:
			return Change{Summary: "Trusted in this window only: " + folder + ".", Decided: decided}, nil
		case view.DenyWindow:
			return Change{Summary: "Not trusted in this window: " + folder + ".", Decided: decided}, nil
		case view.Trust, view.TrustParent:
			summary = "Trusted " + subject + "."
			apply = saving(folder, pi.Decision{Folder: subject, Trusted: true})
		case view.Deny, view.DenyParent:
			summary = "Saved as not trusted: " + subject + "."
			apply = saving(folder, pi.Decision{Folder: subject})
		case view.Forget, view.ForgetParent:
			summary = "Forgot the decision for " + subject + "."
			if !plans.Current.TrustStore.Loaded().Has(subject) {
				summary = "No decision was saved for " + subject + "."
			}
			apply = func(store *jsonedit.Document) error {
				pi.ForgetDecision(store, subject)
				return nil
			}
		default:
			return Change{}, problem.New(problem.BadInput, "%q is not a trust decision.", answer)
		}
		return Change{
			Summary: summary,
			Edits:   []change.Edit{change.JSON(plans.Current.TrustStore.Path, pi.TrustFormat, apply)},
			Decided: decided,
		}, nil
	}
}

// Decided is an answer to the trust question. It ends any earlier one that was given for this window only.
type Decided struct {
	Folder string
	Answer view.TrustAnswer
}

// IsForWindow reports whether the answer holds only until the window closes.
func (d Decided) IsForWindow() bool {
	return d.Answer == view.TrustWindow || d.Answer == view.DenyWindow
}

// saving drops the folder's own decision first, so that one for its parent takes effect.
func saving(folder string, decision pi.Decision) func(*jsonedit.Document) error {
	return func(store *jsonedit.Document) error {
		pi.ForgetDecision(store, folder)
		pi.SaveDecision(store, decision)
		return nil
	}
}
