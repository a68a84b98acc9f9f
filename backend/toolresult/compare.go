package toolresult

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// MaxCompared is the size of the longest result whose lines are compared with another's.
const MaxCompared = maxJSON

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
