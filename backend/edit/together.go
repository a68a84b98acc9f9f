package edit

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/problem"
)

// Together makes several requests as one change, with one write to each file and one Undo.
// Each of them is planned against the files as they were before any.
func Together(summary string, requests ...Request) Request {
	return func(plans Plans) (Change, error) {
		all := Change{Summary: summary}
		var paths []string
		editsTo := map[string][]change.Edit{}
		for _, request := range requests {
			one, err := request(plans)
			if err != nil {
				return Change{}, err
			}
			if one.SignIn != nil || one.Mode != nil || one.Decided != nil || one.BackUp != "" {
				return Change{}, problem.New(problem.BadInput, "These changes cannot be made together.")
			}
			all.Adjusted = append(all.Adjusted, one.Adjusted...)
			all.SignOuts = append(all.SignOuts, one.SignOuts...)
			all.Step = all.Step.Around(one.Step)
			for _, edit := range one.Edits {
				if !slices.Contains(paths, edit.Path) {
					paths = append(paths, edit.Path)
				}
				editsTo[edit.Path] = append(editsTo[edit.Path], edit)
			}
		}
		for _, path := range paths {
			all.Edits = append(all.Edits, change.Together(editsTo[path]))
		}
		return all, nil
	}
}
