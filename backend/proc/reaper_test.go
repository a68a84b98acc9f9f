//go:build unix

package proc

import (
	"regexp"
	"strings"
	"testing"
)

// Newer shells accept either form, so on Linux only the script's text can show this.
func TestEachCasePatternOfTheReaperOpensItsParenthesis(t *testing.T) {
	caseArms := regexp.MustCompile(`(?s)\bcase \S+ in\s(.*?)\besac\b`)
	for _, arms := range caseArms.FindAllStringSubmatch(reaperScript, -1) {
		for arm := range strings.SplitSeq(arms[1], ";;") {
			if arm = strings.TrimSpace(arm); arm != "" && !strings.HasPrefix(arm, "(") {
				t.Errorf("bash 3.2 cannot parse %q inside $( )", arm)
			}
		}
	}
}
