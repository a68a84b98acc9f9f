package redact

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
)

var numberedMask = lazyPattern(Mask + `\[(\d+)\]`)

// Veil returns an entry with each of its secrets replaced by a numbered mask,
// which Unveil turns back wherever in an entry it has been moved.
func (r *Redactor) Veil(entry any) any {
	return rewriteWithCopies(entry, func(secret Secret) string {
		r.mu.Lock()
		defer r.mu.Unlock()
		if !slices.Contains(r.veiled, secret.Text) {
			r.veiled = append(r.veiled, secret.Text)
		}
		return fmt.Sprintf("%s[%d]", Mask, slices.Index(r.veiled, secret.Text)+1)
	})
}

// rewriteWithCopies is Rewrite that also replaces a distinctive secret where the entry repeats it with nothing
// to mark it, as a description or a bare argument may.
func rewriteWithCopies(entry any, replace func(Secret) string) any {
	standIns := map[string]string{}
	rewritten := Rewrite(entry, func(secret Secret) string {
		standIn := replace(secret)
		if !isOrdinary(secret.Text) {
			standIns[secret.Text] = standIn
		}
		return standIn
	})
	copies := longestFirstReplacer(standIns)
	return jsonedit.MapStrings(rewritten, func(_, text string) string { return copies.Replace(text) })
}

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
