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
	"patchbay/backend/words"
)

// Impact says what else renaming or removing some servers would change.
func Impact(plans edit.Plans, ids []string) (view.Impact, error) {
	var impact view.Impact
	var sharers []string
	for _, id := range ids {
		server, ok := plans.Current.Server(id)
		if !ok {
			return view.Impact{}, status.ErrGone
		}
		signIns := plans.SignInsOf(server)
		impact.Overrides = append(impact.Overrides, plans.OverrideFiles(server)...)
		impact.SignedIn = impact.SignedIn || signIns.Own != nil
		if signIns.SharedWith != nil {
			sharers = append(sharers, whereabouts(*signIns.SharedWith))
		}
		for _, slot := range signIns.Earlier {
			impact.EarlierHosts = append(impact.EarlierHosts, slot.Host())
		}
	}
	impact.SharedWith = redact.Inert(words.Few(sharers))
	impact.Overrides = distinct(impact.Overrides)
	impact.EarlierHosts = distinct(impact.EarlierHosts)
	return impact, nil
}

func whereabouts(server plan.Server) string {
	if server.Scope == plan.Global {
		return "your global " + server.Name
	}
	return fmt.Sprintf("%s in %s", server.Name, server.Source)
}

func distinct(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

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
