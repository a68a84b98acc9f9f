package toolfilter

import (
	"path"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/pi"
	"patchbay/tests/property"
)

var (
	tools    = []string{"a", "b", "c", "aa", "ab", "ba", "bb", "abb", "aab", "bab", "acb", "cab"}
	patterns = []string{"a", "ab", "b", "a*", "*b", "ab*", "*a*", "a*b", "b*", "*"}
)

func allows(filter Filter, tool string) bool {
	at := slices.IndexFunc(filter, func(rule Rule) bool { return covers(rule.Pattern, tool) })
	return at < 0 || filter[at].Allows
}

func drawPolicy(t *rapid.T) pi.Policy {
	exposure := rapid.SampledFrom([]pi.Exposure{pi.Codemode, pi.Direct, pi.Hidden})
	policy := pi.Policy{Exposure: exposure.Draw(t, "exposure")}
	for _, pattern := range rapid.SliceOfNDistinct(rapid.SampledFrom(patterns), 0, 4, rapid.ID).Draw(t, "own") {
		policy.Rules = append(policy.Rules, pi.Rule{Pattern: pattern, Exposure: exposure.Draw(t, "rule")})
	}
	return policy
}

func TestARestrictedPolicyNeverRevealsAndIsExactWhenItSaysSo(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		policy := drawPolicy(t)
		var filter Filter
		for _, pattern := range rapid.SliceOfN(rapid.SampledFrom(patterns), 0, 4).Draw(t, "filter") {
			filter = append(filter, Rule{Pattern: pattern, Allows: rapid.Bool().Draw(t, "allows")})
		}
		restricted, isExact := filter.Restrict(policy)
		for _, tool := range tools {
			want := policy.Decider()(tool).Exposure
			if !allows(filter, tool) {
				want = pi.Hidden
			}
			if got := restricted.Decider()(tool).Exposure; got != want && (isExact || want == pi.Hidden) {
				t.Fatalf("%s is %s, not %s, under %v", tool, got, want, restricted)
			}
		}
	})
}

func TestAPolicysFilterDeniesWhatItHides(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		policy := drawPolicy(t)
		for _, tool := range tools {
			if allows(Of(policy), tool) == (policy.Decider()(tool).Exposure == pi.Hidden) {
				t.Fatalf("%s under %v", tool, Of(policy))
			}
		}
	})
}

func TestAPatternMatchesTheSameToolsWithoutThePrefix(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`[ab_*?]{0,6}`).Draw(t, "pattern")
		prefix := rapid.StringMatching(`[ab_]{1,3}`).Draw(t, "prefix")
		rests := AfterPrefix(pattern, prefix)
		for _, tool := range tools {
			want, _ := path.Match(pattern, prefix+tool)
			got := slices.ContainsFunc(rests, func(rest string) bool {
				matches, _ := path.Match(rest, tool)
				return matches
			})
			if got != want {
				t.Fatalf("%s: %v, with %q", tool, got, rests)
			}
		}
	})
}
