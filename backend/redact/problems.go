package redact

import (
	"runtime"
	"slices"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// WhyInline says why a secret in the arguments or the URL has to be written out.
const WhyInline = "Pi reads a variable or the keychain only for env, headers and the client secret."

// Inline returns the first of some secrets that no variable or command can stand in for.
func Inline(secrets []Secret) (Secret, bool) {
	for _, secret := range secrets {
		if secret.Field != "env" && secret.Field != "headers" && !secret.CanBeVariable() {
			return secret, true
		}
	}
	return Secret{}, false
}

// InProject returns the problem of some secrets in a project's file. It advises a variable only where one works.
func InProject(secrets []Secret) *problem.Problem {
	const cause = "%s holds a secret, and a project's mcp.json is often committed."
	if inline, ok := Inline(secrets); ok {
		return problem.New(problem.SecretInProject, cause, inline.Label()).
			Try("%s Keep this server in the global file.", WhyInline)
	}
	return problem.New(problem.SecretInProject, cause, secrets[0].Label()).
		Try("Write ${NAME} and set that variable in your shell, or keep this server in the global file.")
}

// VariableUnset returns the problem of a value that reads unset variables. Where such a variable is really the
// tail of a password that holds a $, it is not named.
func VariableUnset(pair pi.Pair, unset []string) *problem.Problem {
	const cause = "%s needs the variable %s, which is unset or empty."
	holdsDollar := func(secret Secret) bool { return strings.Contains(secret.Text, "$") }
	if slices.ContainsFunc(secretsAt(pair.Value, inTemplate(pair.Name, pair.Value)), holdsDollar) {
		return problem.New(problem.VariableUnset, cause, pair.Name, Mask).
			Try("If the $ is part of the value, write $$.")
	}
	how := "Add `export " + unset[0] + "=...` to your shell's start-up file"
	if runtime.GOOS == "windows" {
		how = "Run `setx " + unset[0] + " ...`"
	}
	reader := pair.Name
	if slices.Contains(unset, reader) {
		reader = "The server"
	}
	return problem.New(problem.VariableUnset, cause, reader, strings.Join(unset, " and ")).
		Try("%s, then start Pi and Patchbay from a new terminal. For a literal $, write $$.", how)
}
