// Package redact finds secrets and keeps them out of whatever is shown or stored.
package redact

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
)

// Mask stands in for a secret.
const Mask = "••••••"

// A Redactor masks every secret that it has been told of. The zero value is ready.
type Redactor struct {
	mu       sync.Mutex
	known    map[string]bool
	replacer *strings.Replacer // nil after known changes
	veiled   []string
}

// Add records secrets.
func (r *Redactor) Add(secrets ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, secret := range secrets {
		if r.known[secret] || slices.Contains(defaultPasswords, secret) {
			continue
		}
		if r.known == nil {
			r.known = map[string]bool{}
		}
		for _, form := range spellings(secret) {
			r.known[form], r.replacer = true, nil
		}
	}
}

// AddFound records the secrets that a search returned.
func (r *Redactor) AddFound(secrets []Secret) {
	for _, secret := range secrets {
		r.Add(secret.Text)
	}
}

// AddEnviron records the credentials among the variables that every server inherits.
func (r *Redactor) AddEnviron(environ []string) {
	for _, entry := range environ {
		if name, value, _ := strings.Cut(entry, "="); IsSecretName(name) || strings.Contains(value, "@") {
			r.AddFound(slices.DeleteFunc(InValue(name, value), func(secret Secret) bool {
				return !secret.Certain || len(secret.Text) < minUnnamedLength
			}))
		}
	}
}

// Count grows whenever Text may give a new result.
func (r *Redactor) Count() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.known)
}

// Text returns text with the known secrets masked.
func (r *Redactor) Text(text string) string {
	if text == "" {
		return ""
	}
	r.mu.Lock()
	if r.replacer == nil {
		var pairs []string
		for _, secret := range slices.SortedFunc(maps.Keys(r.known), longestFirst) {
			pairs = append(pairs, secret, Mask)
		}
		r.replacer = strings.NewReplacer(pairs...)
	}
	replacer := r.replacer
	r.mu.Unlock()
	if masked := replacer.Replace(text); masked != text {
		return masked
	}
	return text // and not the replacer's copy, which a caller might keep beside it
}

// Output is Text for what a program printed, which may hold tokens that only it knows.
func (r *Redactor) Output(text string) string {
	if text = r.Text(text); text == "" {
		return ""
	}
	return knownToken().ReplaceAllString(text, Mask)
}

// Problem returns err as a problem that is safe to show.
func (r *Redactor) Problem(err error) *problem.Problem {
	p := problem.From(err)
	if p == nil {
		return nil
	}
	return &problem.Problem{
		Code:     p.Code,
		Cause:    Inert(r.Text(p.Cause)),
		Evidence: Inert(r.Output(p.Evidence)),
		Remedy:   Inert(r.Text(p.Remedy)),
	}
}

// Veil returns an entry with each of its secrets replaced by a numbered mask,
// which Unveil turns back wherever in an entry it has been moved.
func (r *Redactor) Veil(entry any) any {
	var secrets []string
	for _, secret := range InEntry(entry) {
		secrets = append(secrets, secret.Text)
	}
	slices.SortFunc(secrets, longestFirst)
	r.mu.Lock()
	defer r.mu.Unlock()
	var pairs []string
	for _, secret := range slices.DeleteFunc(secrets, isUnfilled) {
		if !slices.Contains(r.veiled, secret) {
			r.veiled = append(r.veiled, secret)
		}
		pairs = append(pairs, secret, fmt.Sprintf("%s[%d]", Mask, slices.Index(r.veiled, secret)+1))
	}
	replacer := strings.NewReplacer(pairs...)
	return jsonedit.MapStrings(entry, func(_, text string) string { return replacer.Replace(text) })
}

// isUnfilled reports whether a value is empty or a stand-in such as <API_KEY>, which a mask would pass off as filled in.
func isUnfilled(value string) bool {
	return value == "" ||
		(strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">") && !strings.ContainsAny(value, "0123456789") && IsSecretName(value))
}

var numberedMask = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(Mask + `\[(\d+)\]`) })

// Unveil undoes Veil. It fails on a mask that was edited, which would otherwise be saved as the secret.
func (r *Redactor) Unveil(entry any) (plain any, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	plain = jsonedit.MapStrings(entry, func(_, text string) string {
		if strings.Contains(numberedMask().ReplaceAllString(text, ""), "•••") {
			err = problem.New(problem.BadInput, "A masked value was partly edited.").
				Try("Replace the whole mask, or reveal the secrets first.")
		}
		return numberedMask().ReplaceAllStringFunc(text, func(mask string) string {
			if number, _ := strconv.Atoi(strings.Trim(mask, "•[]")); number >= 1 && number <= len(r.veiled) {
				return r.veiled[number-1]
			}
			err = problem.New(problem.BadInput, "The mask %s stands for no secret.", mask).
				Try("Type the value in its place.")
			return mask
		})
	})
	return plain, err
}

func longestFirst(a, b string) int { return cmp.Compare(len(b), len(a)) }

// Inert returns text with terminal controls and direction overrides spelt out, so that they do nothing.
func Inert(text string) string {
	isActive := func(char rune) bool {
		return (unicode.IsControl(char) && char != '\n' && char != '\t') ||
			(char > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, char))
	}
	if !strings.ContainsFunc(text, isActive) {
		return text
	}
	var inert strings.Builder
	for _, char := range strings.ReplaceAll(text, "\r\n", "\n") {
		if isActive(char) {
			fmt.Fprintf(&inert, `\u%04x`, char)
		} else {
			inert.WriteRune(char)
		}
	}
	return inert.String()
}
