package imports

import (
	"fmt"
	"slices"

	"patchbay/backend/importer"
	"patchbay/backend/plan"
)

// A situation is all that decides whether an import may go ahead.
type situation struct {
	route
	trusted      bool
	handler      string // the extension that reads mcp.json in Pi's stead
	useVariables bool
	found        int // servers in the source
	chosen       []importer.Item
}

// refusal returns why an import cannot go ahead, or "", and whether a secret is the cause.
func refusal(s situation) (reason string, isForSecret bool) {
	switch {
	case s.found == 0 && !s.inPlace:
		return `No servers were found in it. They belong under "mcpServers", or another client's key for them.`, false
	case s.scope == plan.Project && !s.trusted:
		return "Importing into a project needs a workspace that you trust.", false
	case s.inPlace && s.handler != "":
		return fmt.Sprintf("The extension %s still handles MCP and reads these fields, so they are left alone. "+
			"Remove it from Pi first.", s.handler), false
	}
	at := slices.IndexFunc(s.chosen, func(item importer.Item) bool { return item.HoldsSecrets })
	if at < 0 {
		return "", false
	}
	remedy := "Use variables, import to the global file, or skip it."
	if s.useVariables {
		remedy = "Pi expands no variable where it stands, so import to the global file, or skip it."
	}
	name := s.chosen[at].NewName
	return fmt.Sprintf("%s holds a secret, and a project's file is often committed. %s", name, remedy), true
}
