package toolresult

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/words"
)

// MaxCompared is the size of the longest result whose lines are compared with another's.
const MaxCompared = maxJSON

// The window draws every line of a difference, so it gets few, and none that is very long.
const (
	maxDiffLines      = 400
	maxDiffLineLength = 2000
)

// Comparable returns two results as masked texts whose lines can be compared. The texts hold the parts as the window
// shows them or, if those are alike, the results' own JSON.
func Comparable(before, after gjson.Result, mask func(string) string) (string, string) {
	beforeText := mask(partsText(before))
	afterText := mask(partsText(after))
	if beforeText != afterText {
		return beforeText, afterText
	}
	return mask(Indent(before.Raw)) + "\n", mask(Indent(after.Raw)) + "\n"
}

// ShortDiff returns the start of a difference, and counts the lines that it leaves out.
func ShortDiff(diff string) string {
	lines := strings.Split(strings.TrimSuffix(diff, "\n"), "\n")
	var kept []string
	for _, line := range lines[:min(len(lines), maxDiffLines)] {
		kept = append(kept, strings.ReplaceAll(ends(line, maxDiffLineLength), "\n\n", " "))
	}
	if leftOut := len(lines) - len(kept); leftOut > 0 {
		kept = append(kept, " … "+words.Counted(leftOut, "line")+" left out")
	}
	return strings.Join(kept, "\n")
}

func partsText(result gjson.Result) string {
	var text strings.Builder
	if result.Get("isError").Bool() {
		text.WriteString("[tool error]\n")
	}
	for _, part := range Parts(result) {
		if part.Label != "" {
			fmt.Fprintf(&text, "[%s]\n", part.Label)
		}
		text.WriteString(part.Text())
		if !part.IsText() {
			sum := sha256.Sum256(part.Content)
			fmt.Fprintf(&text, ", SHA-256 %x…", sum[:4]) // two images of one size may differ
		}
		text.WriteString("\n")
	}
	return text.String()
}
