package runner

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/tidwall/pretty"

	"patchbay/backend/change"
	"patchbay/backend/problem"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// A fingerprint is alike for two requests that ask the same, however their arguments are spaced or ordered.
type fingerprint [sha256.Size]byte

func fingerprintOf(asked view.Outcome) fingerprint {
	arguments := pretty.PrettyOptions([]byte(asked.Arguments), &pretty.Options{SortKeys: true})
	return sha256.Sum256(fmt.Appendf(nil, "%s %q %s", asked.Kind, asked.Subject, arguments))
}

// compareWith tells a record how its result stands to the last that the same request gave. Newer records come first.
func (made *record) compareWith(earlier []*record) {
	at := slices.IndexFunc(earlier, func(past *record) bool {
		return past.server == made.server && past.asked == made.asked && past.result.Exists()
	})
	if at < 0 || !made.result.Exists() {
		return
	}
	past := earlier[at]
	made.Earlier = &view.EarlierRun{Time: past.Time, Differs: past.result.Raw != made.result.Raw}
	if max(len(past.result.Raw), len(made.result.Raw)) <= toolresult.MaxCompared {
		made.earlierResult = past.result
	}
}

// Changes returns the lines in which a result differs from the last that the same request gave.
// It is "" if they differ only in spacing or in what is masked.
func (r *Runner) Changes(outcomeID int) (string, error) {
	made, err := r.history.find(outcomeID)
	if err != nil {
		return "", err
	}
	if !made.earlierResult.Exists() {
		const cause = "Results of more than %s are not compared line by line."
		return "", problem.New(problem.OverLimit, cause, words.Size(toolresult.MaxCompared))
	}
	diff := change.Diff(toolresult.Comparable(made.earlierResult, made.result, r.mask.Text))
	return toolresult.ShortDiff(diff), nil
}
