package toolfilter

import (
	"strings"

	"patchbay/backend/pi"
)

// covers reports whether a pattern matches every tool that another pattern, or a name, does.
func covers(pattern, other string) bool { return pi.Rule{Pattern: pattern}.Matches(other) }

// mayOverlap reports whether some tool could match both of two patterns or names.
func mayOverlap(a, b string) bool {
	startA, _, aIsPattern := strings.Cut(a, "*")
	startB, _, bIsPattern := strings.Cut(b, "*")
	if !aIsPattern || !bIsPattern {
		return covers(a, b) || covers(b, a)
	}
	endA := a[strings.LastIndex(a, "*")+1:]
	endB := b[strings.LastIndex(b, "*")+1:]
	startsAgree := strings.HasPrefix(startA, startB) || strings.HasPrefix(startB, startA)
	endsAgree := strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA)
	return startsAgree && endsAgree
}

// AfterPrefix takes a pattern for names that a client has put a prefix before, and returns the patterns that match the
// same names without it. In the pattern, ? stands for one character.
func AfterPrefix(pattern, prefix string) []string {
	pattern = Tidy(pattern)
	// The places in the pattern that the prefix so far can lead to. A * may match nothing, so it leads on at once.
	reach := func(places []int, place int) []int {
		for ; ; place++ {
			if len(places) == 0 || places[len(places)-1] < place {
				places = append(places, place)
			}
			if place == len(pattern) || pattern[place] != '*' {
				return places
			}
		}
	}
	places := reach(nil, 0)
	for _, char := range []byte(prefix) {
		var next []int
		for _, place := range places {
			switch {
			case place == len(pattern):
			case pattern[place] == '*':
				next = reach(next, place)
			case pattern[place] == '?' || pattern[place] == char:
				next = reach(next, place+1)
			}
		}
		if next == nil {
			return nil
		}
		places = next
	}
	var rests []string
	for _, place := range places {
		followsWildcard := place > 0 && pattern[place-1] == '*' // then the rest with that wildcard covers it
		if place < len(pattern) && !followsWildcard {
			rests = append(rests, pattern[place:])
		}
	}
	return rests
}

// Tidy returns a pattern with each run of wildcards as one.
func Tidy(pattern string) string {
	for strings.Contains(pattern, "**") {
		pattern = strings.ReplaceAll(pattern, "**", "*")
	}
	return pattern
}
