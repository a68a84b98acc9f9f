package present

import (
	"strings"

	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/origins"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// Share returns a server as JSON or as a pi command, with placeholders for its secrets.
func (m Mask) Share(current *plan.Plan, server plan.Server, asCommand bool) (view.Shared, error) {
	portable, err := origins.Of(current).Portable(server, server.Entry)
	if err != nil {
		return view.Shared{}, err
	}
	secrets := redact.InEntry(portable)
	entry := redact.WithPlaceholders(server.Name, portable, secrets)
	// The entry may also repeat a secret that is known only from elsewhere.
	entry = jsonedit.AsObject(jsonedit.MapStrings(entry, func(_, text string) string { return m.Secrets.Text(text) }))

	var shared view.Shared
	if len(secrets) > 0 {
		shared.Note = "Its secrets are replaced by placeholders. "
	}
	if !asCommand {
		servers := jsonedit.NewObject().Set(server.Name, entry)
		shared.Text = jsonedit.Pretty(jsonedit.NewObject().Set("mcpServers", servers))
		return shared, nil
	}
	command, leftOut := entryform.AddCommand(server.Name, entry, server.Scope == plan.Project)
	shared.Text = command
	if leftOut != nil {
		shared.Note += "The command has no flag for " + strings.Join(leftOut, ", ") + "."
	}
	return shared, nil
}
