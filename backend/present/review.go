package present

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"patchbay/backend/jsonedit"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Review shows all that some waiting servers would run. What a project's file says is not masked, since a repository
// must not be able to hide a command behind a mask. The user's own entries are.
func (m Mask) Review(servers []status.Waiting) []view.Waiting {
	review := []view.Waiting{}
	for _, server := range servers {
		before, after := m.sidesOf(server.Server)
		review = append(review, view.Waiting{
			Key:  server.Key,
			Name: redact.Inert(server.Name),
			Why:  awaitingApproval(server.Server).Cause,
			Diff: wholeDiff(before, after),
		})
	}
	return review
}

// sidesOf returns a waiting server's entry as it was known, which may be not at all, and as it would run.
func (m Mask) sidesOf(server *status.Server) (before, after string) {
	if server.Scope != plan.Project {
		switchedOn := jsonedit.AsObject(server.Entry).Clone().Set("enabled", true)
		return m.Entry(server.Entry) + "\n", m.Entry(switchedOn) + "\n"
	}
	if server.LastStarted != nil {
		before = redact.Inert(jsonedit.Pretty(server.LastStarted)) + "\n"
	}
	return before, redact.Inert(jsonedit.Pretty(server.Entry)) + "\n"
}

// wholeDiff returns every line of two texts, each marked as kept, removed or added.
func wholeDiff(before, after string) string {
	if before == after {
		return " " + strings.ReplaceAll(strings.TrimSuffix(after, "\n"), "\n", "\n ") + "\n"
	}
	allLines := strings.Count(before, "\n")
	diff, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), allLines) // the edits are its own
	_, hunk, _ := strings.Cut(diff.String(), "@@\n")
	return hunk
}

func awaitingApproval(server *status.Server) *problem.Problem {
	switch {
	case server.Scope != plan.Project:
		return problem.New(problem.Waiting, "You have it off, and the project's file now switches it on.")
	case server.LastStarted == nil:
		return problem.New(problem.Waiting, "It was added or changed outside Patchbay, and has not run yet.")
	}
	return problem.New(problem.Waiting, "It was changed outside Patchbay, and has not run since.")
}
