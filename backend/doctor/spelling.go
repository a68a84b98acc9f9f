package doctor

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

var oauthFields = []string{
	"clientId", "clientSecret", "callbackPort", "callbackUrl",
	"scope", "clientName", "clientRegistration", "authServerMetadataUrl",
}

// synonyms are keys that people write for Pi's, and that are too far from them to count as typing errors.
var synonyms = map[string]string{"cmd": "command", "arguments": "args"}

// checkSpelling finds the keys, in the entry and in its oauth section, that were probably meant to be Pi's.
func (e *examination) checkSpelling() {
	foreign := importer.ForeignFields(e.entry)
	for _, key := range e.entry.Keys() {
		if wanted := nearest(key, importer.PiFields()); wanted != "" && !slices.Contains(foreign, key) {
			e.warn(misspelt(key, wanted), e.renameFix(withKeyRenamed(e.entry, key, wanted)))
		}
	}
	oauth := e.entry.Object("oauth")
	for _, key := range oauth.Keys() {
		wanted := nearest(key, oauthFields)
		if wanted == "" {
			continue
		}
		var fix *Fix
		if renamed := withKeyRenamed(oauth, key, wanted); renamed != nil {
			fix = e.renameFix(e.entry.Clone().Set("oauth", renamed))
		}
		e.warn(misspelt(key, wanted), fix)
	}
}

// renameFix returns the fix that writes an entry with a corrected key. There is none if the correction would make a
// valid entry invalid, or change its transport.
func (e *examination) renameFix(renamed *jsonedit.Object) *Fix {
	if renamed == nil {
		return nil
	}
	mended, invalid := pi.Validate("name", renamed)
	if e.server.Fault == nil && (invalid != nil || mended.IsHTTP() != e.server.IsHTTP()) {
		return nil
	}
	return e.rewrite("Rename it", renamed)
}

// withKeyRenamed returns a copy of an object with one key renamed in its place, or nil if the new key is taken.
func withKeyRenamed(object *jsonedit.Object, from, to string) *jsonedit.Object {
	if object.Has(to) {
		return nil
	}
	renamed := jsonedit.NewObject()
	for key, value := range object.All() {
		if key == from {
			key = to
		}
		renamed.Set(key, value)
	}
	return renamed
}

func misspelt(key, wanted string) *problem.Problem {
	return problem.New(problem.MisspeltKey, "Pi ignores %q, which looks like a slip for %q.", key, wanted).
		Try("Rename it to %q.", wanted)
}

// isSetAside reports whether a key starts or ends with something other than a letter, as _url and args2 do.
// JSON has no comments, so people rename a key that way to switch it off.
func isSetAside(key string) bool {
	return strings.TrimFunc(key, func(char rune) bool { return !unicode.IsLetter(char) && char != ' ' }) != key
}

// nearest returns the known key that an unknown one was probably meant to be, or "". Case, _ and - do not count.
// One edit is always a slip; two are one only in a long key, or where letters changed places.
func nearest(key string, known []string) string {
	const longestKey, longKey = 40, 8
	if slices.Contains(known, key) || len(key) > longestKey || isSetAside(key) {
		return ""
	}
	plain := strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(key))
	plain = cmp.Or(synonyms[plain], plain)
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(plain, lower)
		if distance <= 1 || (distance == 2 && (len(lower) > longKey || haveSameLetters(plain, lower))) {
			return candidate
		}
	}
	return ""
}

func haveSameLetters(a, b string) bool {
	sorted := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	return slices.Equal(sorted(a), sorted(b))
}
