package doctor

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
)

var oauthFields = []string{
	"clientId",
	"clientSecret",
	"callbackPort",
	"callbackUrl",
	"scope",
	"clientName",
	"clientRegistration",
	"authServerMetadataUrl",
}

func (e *examination) checkFields() {
	if e.Handler != "" {
		return
	}
	foreign := importer.ForeignFields(e.entry)
	if len(foreign) > 0 {
		var fix *Fix
		if migrated := e.machine().Migrate(e.server.Name, e.entry); isWhole(migrated) {
			fix = e.rewrite("Convert", migrated.Entry)
		}
		cause := "Pi ignores %s, which another client uses."
		if e.entry.Get("disabled") == true {
			cause = "Pi ignores %s, which another client uses, so the server is not switched off."
		}
		e.warn(
			problem.New(problem.ForeignField, cause, quoted(foreign)).
				Try("Use Pi's own enabled, timeout, exposure and toolExposure."),
			fix,
		)
	}
	for _, key := range []string{"envFile", "headersHelper"} {
		if e.entry.Has(key) {
			e.warn(
				problem.New(problem.ForeignField, "Pi ignores %q, which another client uses.", key).
					Try("%s", importer.WhyLost(key)),
				nil,
			)
		}
	}
	if e.server.Fault == nil && !e.server.IsHTTP() && e.entry.Object("headers").Len() > 0 {
		e.warn(
			problem.New(problem.ForeignField, `Pi ignores "headers" for a server that it starts itself.`).
				Try(`Pass the values in "env", or remove them.`),
			nil,
		)
	}
	for _, key := range slices.Concat(slices.DeleteFunc(e.entry.Repeated(), isComment), e.entry.Object("toolExposure").Repeated()) {
		e.warn(repeated(key), nil)
	}
	e.checkSpelling(
		e.entry,
		importer.PiFields(),
		foreign,
		func(renamed *jsonedit.Object) *jsonedit.Object { return renamed },
	)
	e.checkSpelling(
		e.entry.Object("oauth"),
		oauthFields,
		nil,
		func(renamed *jsonedit.Object) *jsonedit.Object { return e.entry.Clone().Set("oauth", renamed) },
	)
	e.checkVariables()

	if seconds, _ := e.entry.Number("timeout"); looksLikeMilliseconds(seconds) {
		var fix *Fix
		if !looksLikeMilliseconds(seconds / 1000) { // else the mended value would be divided again
			fix = e.rewrite("Use seconds", e.entry.Clone().Set("timeout", jsonedit.Number(seconds/1000)))
		}
		e.warn(
			problem.New(problem.TimeoutUnit, "The timeout of %.0f looks like milliseconds, but Pi counts seconds.", seconds).
				Try("Set it to %g.", seconds/1000),
			fix,
		)
	}
}

func looksLikeMilliseconds(seconds float64) bool {
	const week = 7 * 24 * 3600
	return seconds >= 1000 && (math.Mod(seconds, 1000) == 0 || seconds > week)
}

func (e *examination) checkSpelling(
	object *jsonedit.Object,
	known, skip []string,
	asEntry func(*jsonedit.Object) *jsonedit.Object,
) {
	for _, key := range object.Keys() {
		wanted := nearest(key, known)
		if wanted == "" || slices.Contains(skip, key) {
			continue
		}
		renamed := jsonedit.NewObject()
		for other, value := range object.All() {
			renamed.Set(map[bool]string{true: wanted, false: other}[other == key], value)
		}
		var fix *Fix
		if mended, invalid := pi.Validate(
			"name",
			asEntry(renamed),
		); !object.Has(wanted) &&
			(e.server.Fault != nil || (invalid == nil && mended.IsHTTP() == e.server.IsHTTP())) {
			fix = e.rewrite("Rename it", asEntry(renamed))
		}
		e.warn(misspelt(key, wanted), fix)
	}
}

func misspelt(key, wanted string) *problem.Problem {
	return problem.New(problem.MisspeltKey, "Pi ignores %q, which looks like a slip for %q.", key, wanted).
		Try("Rename it to %q.", wanted)
}

// isParked reports whether a key was set aside on purpose, as _url and args2 are: JSON has no comments.
func isParked(key string) bool {
	return strings.TrimFunc(key, func(char rune) bool { return !unicode.IsLetter(char) && char != ' ' }) != key
}

// nearest returns the known key that an unknown one was probably meant to be, or "".
func nearest(key string, known []string) string {
	if slices.Contains(known, key) || len(key) > 40 || isParked(key) {
		return ""
	}
	plain := strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(key))
	plain = cmp.Or(map[string]string{"cmd": "command", "arguments": "args"}[plain], plain)
	letters := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(plain, lower)
		if distance <= 1 || (distance == 2 && (len(lower) > 8 || slices.Equal(letters(plain), letters(lower)))) {
			return candidate
		}
	}
	return ""
}

func (e *examination) checkSecrets() {
	isProject := e.server.Scope == plan.Project
	if !isProject && e.Plan.ConfigMode&0o004 == 0 {
		return
	}
	secrets := redact.Literals(e.entry)
	if len(secrets) == 0 {
		return
	}
	if isProject {
		e.warn(
			problem.New(problem.SecretInProject, "%s holds a secret, and a project's mcp.json is often committed.", secrets[0].Label()).
				Seen(e.server.Source).
				Try("Put the value in a variable and write ${NAME}, or move the server to the global file."),
			nil,
		)
		return
	}
	e.warn(
		problem.New(problem.SecretReadable, "%s holds a secret, in a file that every user of this machine can read.", secrets[0].Label()).
			Seen(e.server.Source).
			Try("Make the file private, or use ${NAME}."),
		&Fix{Label: "Make it private", Mode: 0o600},
	)
}
