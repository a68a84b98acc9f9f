package conn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/logring"
	"patchbay/backend/problem"
)

const (
	linesSearched = 100
	linesShown    = 40
	maxEvidence   = 500
)

// Servers report failures in free text, so these patterns can only guess. They choose which line is quoted, and
// nothing else depends on them.
var (
	complaintPattern = lazyPattern(`(?i)error\b|exception|fatal|panic|not found|no such|no module|` +
		`missing|required|invalid|denied|cannot|unknown|usage:`)
	noisePattern = lazyPattern(`^at |complete log of this run`) // Node's stack frames and npm's last line
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// tellingLine returns the line of a program's output that best explains a failure: the last complaint, else the
// last line.
func tellingLine(entries []logring.Entry) string {
	var last string
	for _, entry := range slices.Backward(entries[max(0, len(entries)-linesSearched):]) {
		line := strings.TrimSpace(entry.Text)
		if !isOutput(entry) || noisePattern().MatchString(line) {
			continue
		}
		isErrorField := strings.HasPrefix(line, "code:") // Node prints an error's fields after its message
		if complaintPattern().MatchString(line) && !isErrorField {
			return logring.Shorten(line, maxEvidence)
		}
		last = cmp.Or(last, line)
	}
	return logring.Shorten(last, maxEvidence)
}

// WithOutput returns a problem with the last lines that the program printed as its evidence. It is for where
// the user has no log to look in.
func WithOutput(cause *problem.Problem, entries []logring.Entry) *problem.Problem {
	entries = slices.DeleteFunc(entries, func(entry logring.Entry) bool { return !isOutput(entry) })
	var lines []string
	for _, entry := range entries[max(0, len(entries)-linesShown):] {
		lines = append(lines, logring.Shorten(entry.Text, maxEvidence))
	}
	output := strings.Join(lines, "\n")
	if !strings.Contains(output, cause.Evidence) {
		output = cause.Evidence + "\n" + output
	}
	shown := cause.Seen(strings.TrimSpace(output))
	if cause.Code == problem.Exited || cause.Code == problem.ListingFailed {
		shown.Remedy = "" // it would point to the log
	}
	return shown
}

func isOutput(entry logring.Entry) bool {
	return entry.Kind == logring.Stderr || entry.Kind == logring.Stdout
}
