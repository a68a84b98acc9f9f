package present

import (
	"fmt"
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Impact says what else renaming or removing a server would change.
func Impact(plans edit.Plans, server plan.Server) view.Impact {
	signIns := plans.SignInsOf(server)
	impact := view.Impact{Overrides: plans.OverrideFiles(server), SignedIn: signIns.Own != nil}
	if other := signIns.SharedWith; other != nil {
		impact.SharedWith = redact.Inert(fmt.Sprintf("%s in %s", other.Name, other.Source))
		if other.Scope == plan.Global {
			impact.SharedWith = redact.Inert("your global " + other.Name)
		}
	}
	for _, slot := range signIns.Earlier {
		impact.EarlierHosts = append(impact.EarlierHosts, slot.Host())
	}
	impact.EarlierHosts = slices.Compact(impact.EarlierHosts)
	return impact
}

// LeavesSignIn reports whether a server is signed in, and would not be at the URL of another launch.
func LeavesSignIn(current *plan.Plan, server plan.Server, wanted pi.Launch) bool {
	isSignedIn := status.CredentialOf(current, server).AccessToken() != ""
	return isSignedIn && wanted.IsHTTP() && !status.SlotOf(current, server).Serves(server.Name, wanted.URL)
}

// signInNotes name the sign-ins that a change has left without a server.
func signInNotes(outcome edit.Outcome) (notes []view.Note) {
	for _, slot := range outcome.AbandonedSignIns() {
		notes = append(notes, noteOf(view.UnusedSignIn, "The sign-in for %s is kept, unused.", slot.Describe()))
	}
	return notes
}
