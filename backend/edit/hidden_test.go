package edit_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/view"
	"patchbay/tests/plans"
	"patchbay/tests/property"
)

func serverIn(there *plan.Plan) *plan.Server { return edit.Loaded(there)["a"] }

func exposureIn(there *plan.Plan, tool string) pi.Exposure {
	return serverIn(there).Decider()(tool).Exposure
}

func matches(pattern, tool string) bool { return pi.Rule{Pattern: pattern}.Matches(tool) }

// isAbout reports whether the user's request names a tool, or a set of tools that it is in.
func isAbout(wanted view.Adjustment, tool pi.Tool) bool {
	if swap := wanted.Swap; swap != nil {
		return matches(swap.Ahead, tool.Name) && matches(swap.Behind, tool.Name)
	}
	if wanted.Rules != nil {
		return matches(wanted.Rules[0].Pattern, tool.Name)
	}
	return !wanted.HideDestructive || tool.Destructive
}

func asksToHide(wanted view.Adjustment) bool {
	return wanted.HideDestructive || wanted.Exposure == pi.Hidden ||
		(wanted.Rules != nil && wanted.Rules[0].Exposure == pi.Hidden)
}

func TestHiddenMeansHidden(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		now := plans.New(plainA, plans.FileTools, app(""), api(""))
		for range 40 {
			scope := rapid.SampledFrom([]int{-1, 0, -1, 1}).Draw(t, "workspace") // -1 is everywhere
			var wanted view.Adjustment
			var request edit.Request
			if scope < 0 {
				wanted = plans.Adjustment(t, serverIn(now.Global).Rules)
				wanted.Where = view.Everywhere
				request = edit.Adjust(globalA, wanted)
			} else {
				wanted = plans.Adjustment(t, serverIn(now.Known[scope]).Rules)
				request = edit.AdjustIn(now.Known[scope].Workspace, "a", wanted)
			}
			outcome, err := plans.Try(now, request)
			if err != nil {
				t.Fatal(err)
			}
			for _, tool := range plans.FileTools {
				if fault := checkTool(outcome, wanted, tool); fault != "" {
					t.Fatalf("%s %s\nbefore: %s\nafter: %s", tool.Name, fault, policies(now), policies(outcome.After))
				}
			}
			now = outcome.After
		}
	})
}

func policies(all edit.Plans) string {
	return fmt.Sprint(serverIn(all.Global).Policy, serverIn(all.Known[0]).Policy, serverIn(all.Known[1]).Policy)
}

func checkTool(outcome edit.Outcome, wanted view.Adjustment, tool pi.Tool) (fault string) {
	scope := outcome.Adjusted[0].Workspace
	wasGlobally := exposureIn(outcome.Before.Global, tool.Name)
	isGlobally := exposureIn(outcome.After.Global, tool.Name)
	for before, after := range outcome.Workspaces {
		was, is := exposureIn(before, tool.Name), exposureIn(after, tool.Name)
		isAsked := isAbout(wanted, tool) && (scope == "" || scope == after.Workspace)
		isRevealed := was == pi.Hidden && is != pi.Hidden
		isHiddenEverywhere := scope == "" && isAsked && isGlobally == pi.Hidden &&
			(wasGlobally != pi.Hidden || asksToHide(wanted))
		isNamed := wanted.HideDestructive || (wanted.Rules != nil && wanted.Rules[0].Pattern == tool.Name)
		switch {
		case isHiddenEverywhere && is != pi.Hidden:
			return "was hidden everywhere, and is reachable in " + after.Workspace
		case isAsked && isNamed && asksToHide(wanted) && is != pi.Hidden:
			return "was hidden by name, and is reachable in " + after.Workspace
		case isRevealed && (!isAsked || asksToHide(wanted)):
			return "was revealed unasked in " + after.Workspace
		case isRevealed && scope == "" && wasGlobally != pi.Hidden:
			return "lost the project's own hiding in " + after.Workspace
		case was != is && !isAsked:
			return "was not asked about, and changed in " + after.Workspace
		case (was != is) != isAmongEffects(outcome, after.Workspace, tool.Name):
			return "is misreported in " + after.Workspace
		}
	}
	return ""
}

func isAmongEffects(outcome edit.Outcome, workspace, tool string) bool {
	return slices.ContainsFunc(outcome.Servers, func(effect edit.Effect) bool {
		isTool := func(changed edit.ToolEffect) bool { return changed.Name == tool }
		return effect.Workspace == workspace && slices.ContainsFunc(effect.Tools, isTool)
	})
}
