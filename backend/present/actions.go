package present

import (
	"slices"

	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// actionsOf returns all that the user may do with a card.
func actionsOf(card view.Card, findings []Diagnosis, canChooseWhere bool) []view.Action {
	var actions []view.Action
	allow := func(action view.Action, isAllowed bool) {
		if isAllowed {
			actions = append(actions, action)
		}
	}
	isInAFile := card.Scope != plan.Extension
	mayStart := card.Hold == view.NoHold || card.Hold == view.HeldByUser
	allow(view.ActionEdit, isInAFile)
	allow(view.ActionAdjust, isInAFile && !card.Invalid)
	allow(view.ActionChooseWhere, canChooseWhere)
	allow(view.ActionReconnect, card.Enabled && !card.Invalid && mayStart)
	allow(view.ActionDisconnect, card.State == view.Connected || card.State == view.Connecting || card.Retrying)
	isReachable := card.State == view.Connected || card.State == view.NeedsAuth
	allow(
		view.ActionSignIn,
		card.Account != nil && isReachable && (!card.Account.SignedIn || card.State == view.NeedsAuth),
	)
	allow(view.ActionSignOut, card.Account != nil && card.Account.SignedIn)
	isKeyInFile := func(found Diagnosis) bool { return found.Code == problem.KeyInFile }
	allow(view.ActionMoveKeys, slices.ContainsFunc(findings, isKeyInFile))
	return actions
}

// nextStepOf returns the one action that a card's state calls for, if any.
func nextStepOf(card view.Card, hasWorkspace bool) view.Action {
	needsTrust := card.Hold == view.HeldForTrust || (card.Problem != nil && card.Problem.Code == problem.Untrusted)
	switch {
	case card.Hold == view.HeldForApproval:
		return view.ActionApprove
	case needsTrust && hasWorkspace:
		return view.ActionTrust
	case needsTrust:
		return view.ActionOpenFolder
	case card.FixID != "":
		return view.ActionFix
	case card.State == view.NeedsAuth && card.Account != nil:
		return view.ActionSignIn
	case card.State == view.Failed && card.Scope != plan.Extension:
		return view.ActionEdit
	}
	return view.NoAction
}
