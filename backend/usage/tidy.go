package usage

import (
	"slices"

	"patchbay/backend/edit"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/store"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

var errOutdated = problem.New(problem.EditConflict, "That suggestion no longer holds, so nothing was changed.").
	Try("Look at the list again.")

// propose returns the suggestions for some plans, or with IDs only those, each of which must still hold.
func (u *Usage) propose(plans edit.Plans, ids []string) (setup Setup, proposals []Proposal, dismissed int, err error) {
	now, scope, err := u.read(view.UsagePeriod{Days: evidenceDays})
	if err != nil {
		return setup, nil, 0, err
	}
	setup = setupFor(u.needs.Screen(), plans, u.needs.Version())
	proposals, dismissed = now.history.Suggest(setup, scope.Now)
	if ids != nil {
		proposals = slices.DeleteFunc(proposals, func(p Proposal) bool { return !slices.Contains(ids, p.ID) })
	}
	if len(proposals) < len(ids) {
		err = errOutdated
	}
	return setup, proposals, dismissed, err
}

// Suggestions returns the changes to the open workspace's servers that Pi's sessions speak for.
func (u *Usage) Suggestions() (view.Suggestions, error) {
	_, proposals, dismissed, err := u.propose(u.needs.Plans(), nil)
	suggestions := view.Suggestions{Items: []view.Suggestion{}, Dismissed: dismissed, Threshold: Threshold()}
	for _, proposal := range proposals {
		suggestions.Items = append(suggestions.Items, proposal.Suggestion)
	}
	return suggestions, err
}

// Saving returns what some suggestions would save together.
func (u *Usage) Saving(ids []string) (view.Saving, error) {
	setup, proposals, _, err := u.propose(u.needs.Plans(), append([]string{}, ids...))
	return setup.Saving(proposals), err
}

// Apply carries out some suggestions as one change. They are worked out again from the files as they are then,
// so that one which has gone stale, and might now let a hidden tool out, is refused.
func (u *Usage) Apply(chosen []view.ChosenSuggestion) (view.Done, error) {
	ids := []string{}
	for _, each := range chosen {
		ids = append(ids, each.ID)
	}
	return present.Done(u.needs.Apply(func(plans edit.Plans) (edit.Change, error) {
		_, proposals, _, err := u.propose(plans, ids)
		if err != nil {
			return edit.Change{}, err
		}
		var requests []edit.Request
		for _, proposal := range proposals {
			where := chosen[slices.Index(ids, proposal.ID)].Where
			isNarrowed := proposal.CanNarrow && where == view.InProject
			if where != proposal.Where && !isNarrowed {
				return edit.Change{}, errOutdated
			}
			requests = append(requests, edit.Adjust(proposal.ServerID, proposal.Adjustment(where)))
		}
		if len(requests) == 1 {
			return requests[0](plans)
		}
		return edit.Together("Applied "+words.Counted(len(requests), "suggestion")+".", requests...)(plans)
	}))
}

// Dismiss keeps a suggestion from being made again.
func (u *Usage) Dismiss(id string) error {
	_, proposals, _, err := u.propose(u.needs.Plans(), []string{id})
	if err != nil {
		return err
	}
	return u.changeDismissed(func(keys []string) []string { return append(keys, proposals[0].Keys()...) })
}

// Restore brings back every dismissed suggestion.
func (u *Usage) Restore() error { return u.changeDismissed(func([]string) []string { return nil }) }

func (u *Usage) changeDismissed(change func(keys []string) []string) error {
	err := u.needs.Remember(func(state *store.State) { state.Dismissed = change(state.Dismissed) })
	u.tracker.publish(func(now *published) { now.Stamp++ })
	return err
}
