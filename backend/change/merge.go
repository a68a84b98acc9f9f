package change

import (
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/words"
)

// recordDepth is where the objects lie that come and go as a whole, such as a server in mcpServers.
const recordDepth = 2

// RulesKey is the one member of an entry whose order has a meaning: the first pattern that matches a tool wins.
const RulesKey = "toolExposure"

// merge makes the changes that lead from base to wanted in the object at path, and keeps whatever else has changed
// there since base. Where both changed the same leaf it changes nothing, and returns those leaves' paths.
func merge(document *jsonedit.Document, base, wanted any, path ...string) (conflicts []string) {
	merger := jsonedit.Merger{
		OrderedKey: RulesKey,
		IsRecord:   func(inner []string) bool { return len(path)+len(inner) == recordDepth },
		Resolve: func(conflict jsonedit.Conflict) jsonedit.Slot {
			conflicts = append(conflicts, strings.Join(slices.Concat(path, conflict.Path), "."))
			return conflict.Theirs
		},
	}
	merged := merger.Merge(jsonedit.AsObject(base), jsonedit.AsObject(wanted), document.Object(path...))
	if len(conflicts) == 0 {
		document.Set(merged, path...)
	}
	return conflicts
}

// ErrConflict refuses a change because another program has changed the same fields.
func ErrConflict(fields []string) *problem.Problem {
	verb := "was"
	if len(fields) > 1 {
		verb = "were"
	}
	const cause = "%s %s also changed outside Patchbay, so nothing was written."
	return problem.New(problem.EditConflict, cause, words.SomeOf(fields), verb)
}
