package imports

import (
	"fmt"

	"patchbay/backend/plan"
)

// refusal returns why an import cannot go ahead, or "", and whether a secret is the cause. The handler is the
// extension that reads mcp.json in place of Pi, if any.
func (b *batch) refusal(parts []part, handler string) (reason string, isForSecret bool) {
	needsTrust := b.scope == plan.Project || b.servers[plan.Project] != nil
	switch {
	case parts == nil && b.request.Path == "":
		return "No other client's servers were found in the usual places.", false
	case parts == nil && !b.inPlace:
		return `No servers were found in it. They belong under "mcpServers", or another client's key for them.`, false
	case needsTrust && !b.current.Trust.Trusted:
		return "Importing into a project needs a workspace that you trust.", false
	case b.inPlace && handler != "":
		return fmt.Sprintf("The extension %s still handles MCP and reads these fields, so they are left alone. "+
			"Remove it from Pi first.", handler), false
	}
	remedy := "Use variables, import to the global file, or skip it."
	if b.request.UseVariables {
		remedy = "Pi expands no variable where it stands, so import to the global file, or skip it."
	}
	for _, p := range parts {
		for _, item := range p.chosen {
			if item.HoldsSecrets {
				const cause = "%s holds a secret, and a project's file is often committed. %s"
				return fmt.Sprintf(cause, item.NewName, remedy), true
			}
		}
	}
	return "", false
}
