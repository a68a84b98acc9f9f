package doctor

import (
	"math"
	"slices"

	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
)

// checkFields finds the fields that Pi ignores, or reads otherwise than their author meant.
func (e *examination) checkFields() {
	if e.Handler != "" {
		return
	}
	e.checkForeignFields()
	e.checkRepeatedKeys()
	e.checkSpelling()
	e.checkVariables()
	e.checkTimeout()
}

func (e *examination) checkForeignFields() {
	if foreign := importer.ForeignFields(e.entry); len(foreign) > 0 {
		var fix *Fix
		if migrated := e.machine().Migrate(e.server.Name, e.entry); migrated.IsLossless() {
			fix = e.rewrite("Convert", migrated.Entry)
		}
		cause := "Pi ignores %s, which another client uses."
		if e.entry.Get("disabled") == true {
			cause = "Pi ignores %s, which another client uses, so the server is not switched off."
		}
		ignored := problem.New(problem.ForeignField, cause, quoted(foreign)).
			Try("Use Pi's own enabled, timeout, exposure and toolExposure.")
		e.warn(ignored, fix)
	}
	for _, key := range []string{"envFile", "headersHelper"} {
		if e.entry.Has(key) {
			ignored := problem.New(problem.ForeignField, "Pi ignores %q, which another client uses.", key).
				Try("%s", importer.WhyLost(key))
			e.warn(ignored, nil)
		}
	}
	if e.server.Fault == nil && !e.server.IsHTTP() && e.entry.Object("headers").Len() > 0 {
		ignored := problem.New(problem.ForeignField, `Pi ignores "headers" for a server that it starts itself.`).
			Try(`Pass the values in "env", or remove them.`)
		e.warn(ignored, nil)
	}
}

func (e *examination) checkRepeatedKeys() {
	inEntry := slices.DeleteFunc(e.entry.Repeated(), isComment)
	inRules := e.entry.Object("toolExposure").Repeated()
	for _, key := range slices.Concat(inEntry, inRules) {
		e.warn(repeated(key), nil)
	}
}

func (e *examination) checkTimeout() {
	written, _ := e.entry.Number("timeout")
	if !looksLikeMilliseconds(written) {
		return
	}
	seconds := written / 1000
	var fix *Fix
	// A result that still looks like milliseconds would be divided again by the next run, so it is left to the user.
	if !looksLikeMilliseconds(seconds) {
		fix = e.rewrite("Use seconds", e.entry.Clone().Set("timeout", jsonedit.Number(seconds)))
	}
	const cause = "The timeout of %.0f looks like milliseconds, but Pi counts seconds."
	e.warn(problem.New(problem.TimeoutUnit, cause, written).Try("Set it to %g.", seconds), fix)
}

// looksLikeMilliseconds reports whether a timeout is a whole number of thousands, or longer than a week.
func looksLikeMilliseconds(seconds float64) bool {
	const week = 7 * 24 * 3600
	return seconds >= 1000 && (math.Mod(seconds, 1000) == 0 || seconds > week)
}
