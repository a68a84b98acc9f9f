// Package redact finds secrets and keeps them out of whatever is shown or stored.
//
// Within a server's entry a secret is found by its place in the structure (a URL, a connection string, shell words,
// JSON) and masked at that place. In other text, such as a log, a Redactor masks the secrets that it has been told of.
package redact

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Mask stands in for a secret.
const Mask = "••••••"

// A Secret is text in an entry that must not be shown.
type Secret struct {
	Field   string // the entry's key that holds it
	Key     string // the member of that field, if Pi expands variables in it
	Name    string // the variable, header, flag or parameter, if it has one
	Text    string // as written
	Certain bool   // by its name, shape or randomness; otherwise it is masked only to be safe
}

// CanBeVariable reports whether the secret stands where Pi expands variables and runs commands.
func (s Secret) CanBeVariable() bool { return s.Key != "" }

// Label names a secret without showing it.
func (s Secret) Label() string { return cmp.Or(s.Key, s.Field) }

// IsPlainCredential reports whether the secret is a lone token, in which no code or path could hide.
// Randomness alone does not count, since a package or a script can have a random name.
func (s Secret) IsPlainCredential() bool {
	isNamed := IsSecretName(s.Name) || knownToken().MatchString(s.Text)
	return isNamed && !strings.ContainsFunc(s.Text, func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune("-_=+", char)
	})
}

// A span is the place of a secret in some text, in bytes.
type span struct {
	start, end int
	name       string
	certain    bool
}

// whole returns the span that covers all of a text.
func whole(name, text string, certain bool) []span {
	return []span{{end: len(text), name: name, certain: certain}}
}

// shift moves spans that were found in a part of a text to where that part starts.
func shift(spans []span, offset int) []span {
	for i := range spans {
		spans[i].start += offset
		spans[i].end += offset
	}
	return spans
}

// locate moves spans that were found in decoded text to the raw text that it came from. Where quotes or escapes
// break a secret up, all of the raw text counts as the secret.
func locate(spans []span, decoded, raw string) []span {
	const maxLocated = 100 // each takes a pass over the text
	if len(spans) == 0 {
		return nil
	}
	if offset := strings.Index(raw, decoded); offset >= 0 {
		return shift(spans, offset)
	}
	for i, found := range spans {
		secret := decoded[found.start:found.end]
		pieces := strings.Split(raw, secret)
		if len(spans) > maxLocated || len(pieces)-1 != strings.Count(decoded, secret) {
			return whole(found.name, raw, found.certain)
		}
		earlier := min(strings.Count(decoded[:found.start], secret), len(pieces)-2)
		spans[i].start = len(strings.Join(pieces[:earlier+1], secret))
		spans[i].end = spans[i].start + len(secret)
	}
	return spans
}

// merge puts spans in order, and joins those that overlap.
func merge(spans []span) []span {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var merged []span
	for _, next := range spans {
		if len(merged) == 0 || next.start >= merged[len(merged)-1].end {
			merged = append(merged, next)
			continue
		}
		last := &merged[len(merged)-1]
		last.end = max(last.end, next.end)
		last.name = cmp.Or(last.name, next.name)
		last.certain = last.certain || next.certain
	}
	return merged
}
