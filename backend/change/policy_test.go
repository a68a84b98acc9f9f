package change_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"patchbay/backend/change"
	"patchbay/backend/pi"
	"patchbay/tests/kit"
)

func rules(text string) (list []pi.Rule) {
	for word := range strings.FieldsSeq(text) {
		pattern, exposure, _ := strings.Cut(word, "=")
		list = append(list, pi.Rule{Pattern: pattern, Exposure: pi.Exposure(exposure)})
	}
	return list
}

func TestSetRules(t *testing.T) {
	for _, c := range [][3]string{ // current, changes, result
		{"a=direct b=direct", "a=hidden c=hidden", "a=hidden b=direct c=hidden"},
		{"a=direct *=direct", "get_*=hidden", "a=direct get_*=hidden *=direct"},
		{"a=direct b=direct", "a= absent=", "b=direct"},
	} {
		kit.Equal(t, change.SetRules(rules(c[1]))(rules(c[0])), rules(c[2]))
	}
}

func TestReplaceRulesGivesTheWantedListAndSparesAProjectsOwn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	some := func() (list []pi.Rule) {
		for _, i := range random.Perm(5)[:random.IntN(6)] {
			list = append(
				list,
				pi.Rule{
					Pattern:  string(rune('a'+i)) + "*",
					Exposure: []pi.Exposure{pi.Direct, pi.Hidden}[random.IntN(2)],
				},
			)
		}
		return list
	}
	own := pi.Rule{Pattern: "own", Exposure: pi.Deferred}
	for range 2000 {
		before, after := some(), some()
		got := change.ReplaceRules(before, after)(slices.Insert(slices.Clone(before), random.IntN(len(before)+1), own))
		if at := slices.Index(got, own); at < 0 || !slices.Equal(slices.Concat(got[:at], got[at+1:]), after) {
			t.Fatalf("%v to %v gave %v", before, after, got)
		}
		if other := some(); !slices.Equal(change.ReplaceRules(before, before)(other), other) {
			t.Fatalf("no change to %v changed %v", before, other)
		}
	}
}
