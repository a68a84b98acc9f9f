package redact_test

import (
	"testing"

	"patchbay/backend/redact"
	"patchbay/tests/kit"
)

func TestColourIsDroppedFromOutputAndHidesNoSecret(t *testing.T) {
	var secrets redact.Redactor
	secrets.Add("Xk29-known-secret")
	const token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	for printed, want := range map[string]string{
		"\x1b[32mINFO\x1b[0m ready\x1b[m":        "INFO ready",
		"\x1b[1;38;5;208ma\x1b[38:2::1:2:3mb":    "ab",
		"\x1b[2Jsome \x1b[31mtext":               `\u001b[2Jsome text`,
		"\x1b[\x1b[0m2J":                         `\u001b[2J`,
		"Xk29-\x1b[1mknown\x1b[22m-secret":       redact.Mask,
		"\x1b[33m" + token + "\x1b[0m":           redact.Mask,
		token[:9] + "\x1b[0m" + token[9:]:        redact.Mask,
		`{"a":"\u001b[32mok"}`:                   `{"a":"\u001b[32mok"}`,
		`{"a":"Xk29-\u001b[1mknown-secret"}`:     `{"a":"` + redact.Mask + `"}`,
		`{"a":"\u001b[1m` + token + `\u001b[m"}`: `{"a":"` + redact.Mask + `"}`,
	} {
		kit.Equal(t, redact.Inert(secrets.Output(printed)), want)
	}
	kit.Equal(t, secrets.Text("Xk29-\x1b[1mknown-secret"), redact.Mask)
}
