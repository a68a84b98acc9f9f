package present

import (
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// Peek says what the servers in a project's file would run.
func Peek(file plan.File) []view.Peek {
	peeks := []view.Peek{}
	for name, entry := range file.Entries().All() {
		peeks = append(peeks, view.Peek{Name: redact.Inert(name), Lines: whatItWouldDo(entry)})
	}
	return peeks
}

// whatItWouldDo masks only plain credentials: a repository must not be able to hide a command behind a mask.
func whatItWouldDo(entry any) []string {
	if pi.IsOverride(entry) {
		return []string{"Adjusts your own server of this name: " + redact.Inert(jsonedit.Compact(entry))}
	}
	masked := redact.Rewrite(entry, func(secret redact.Secret) string {
		if secret.IsPlainCredential() {
			return redact.Mask
		}
		return secret.Text
	})
	server, _ := pi.Validate("", masked)
	verb := "Runs "
	if server.IsHTTP() {
		verb = "Connects to "
	}
	lines := []string{verb + Target(server.Launch, redact.Inert)}
	if server.Cwd != "" {
		lines = append(lines, "In the folder "+redact.Inert(server.Cwd))
	}
	for _, pair := range server.Values() {
		if command, ok := pi.ValueCommand(pair.Value); ok {
			lines = append(lines, "Runs in a shell, for "+redact.Inert(pair.Name)+": "+redact.Inert(command))
		} else {
			lines = append(lines, "Sets "+redact.Inert(pair.Name)+" to "+redact.Inert(pair.Value))
		}
	}
	return lines
}
