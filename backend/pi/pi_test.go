package pi

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/jsonedit"
	"patchbay/tests/property"
)

func testEnv(name string) string { return map[string]string{"A": "1", "B_2": "$A"}[name] }

func TestExpandValue(t *testing.T) {
	for value, want := range map[string]string{
		"$A-${A}x": "1-1x",
		"$B_2":     "$A",
		"$$A $!":   "$A !",
		"${A:-$A}": "${A:-$A}",
		"${A":      "${A",
		"${ $A":    "${ 1",
		"$1 $":     "$1 $",
	} {
		if got, unset := ExpandValue(value, testEnv); got != want || unset != nil {
			t.Errorf("%q: got %q, %v; want %q", value, got, unset, want)
		}
	}
	if _, unset := ExpandValue("$A $C ${D}", testEnv); !slices.Equal(unset, []string{"C", "D"}) {
		t.Errorf("unset: %v", unset)
	}
}

func checkEscape(t rapid.TB, literal string) {
	escaped := EscapeValue(literal)
	if got, _ := ExpandValue(escaped, testEnv); got != literal || !IsLiteral(escaped) {
		t.Fatalf("%q escaped as %q gives %q", literal, escaped, got)
	}
}

func TestEscapedValuesStayLiteral(t *testing.T) {
	property.Check(t, func(t *rapid.T) { checkEscape(t, rapid.StringMatching(`[$!{}A ]{0,8}`).Draw(t, "literal")) })
}

func FuzzValues(f *testing.F) {
	f.Add("!pa$word ${A}")
	f.Fuzz(func(t *testing.T, literal string) { checkEscape(t, literal) })
}

func checkPattern(t rapid.TB, pattern, tool string) {
	expression := "^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, `[^\n\r\x{2028}\x{2029}]*`) + "$"
	want := regexp.MustCompile(expression).MatchString(tool)
	if got := (Rule{Pattern: pattern}).Matches(tool); got != want {
		t.Fatalf("%q against %q: got %v", pattern, tool, got)
	}
}

func TestPatternsAgreeWithARegularExpression(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`[ab.*]{0,5}`).Draw(t, "pattern")
		checkPattern(t, pattern, rapid.StringMatching(`[ab.\n]{0,6}`).Draw(t, "tool"))
	})
}

func FuzzPatterns(f *testing.F) {
	f.Add("get_*_by*", "get_user_by_id")
	f.Fuzz(func(t *testing.T, pattern, tool string) {
		checkPattern(t, strings.ToValidUTF8(pattern[:min(len(pattern), 200)], ""), strings.ToValidUTF8(tool, ""))
	})
}

func TestAnExactRuleBeatsTheFirstPattern(t *testing.T) {
	decide := Policy{Deferred, []Rule{{"get_*", Direct}, {"*_key", Codemode}, {"get_key", Hidden}}}.Decider()
	for tool, want := range map[string]Rule{
		"get_key":   {"get_key", Hidden},
		"get_a_key": {"get_*", Direct},
		"x":         {"", Deferred},
	} {
		if got := decide(tool); got != want {
			t.Errorf("%s: got %v, want %v", tool, got, want)
		}
	}
}

func TestDecisionsAreSortedAndTheNearestWins(t *testing.T) {
	store, _ := jsonedit.Parse([]byte("{\n  \"/a/b\": null,\n  \"/z\": true\n}\n"))
	SaveDecision(store, Decision{"/a", true})
	SaveDecision(store, Decision{"/a/c", false})
	want := "{\n  \"/a\": true,\n  \"/a/b\": null,\n  \"/a/c\": false,\n  \"/z\": true\n}\n"
	if got := string(store.Bytes()); got != want {
		t.Errorf("got %q", got)
	}
	for folder, want := range map[string]Decision{"/a/b/x": {"/a", true}, "/a/c/x": {"/a/c", false}, "/ab": {}} {
		if got, _ := NearestDecision(Decisions(store.Object()), folder); got != want {
			t.Errorf("%s: got %v", folder, got)
		}
	}
}
