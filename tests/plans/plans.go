// Package plans makes plans in memory, for tests of the pure packages.
package plans

import (
	"testing"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
)

// Agent is the user whose files these are.
var Agent = pi.Agent{Dir: "/home/agent", Home: "/home"}

// A Workspace is a folder and the members of its mcpServers, as JSON without the braces.
type Workspace struct {
	Path, Servers string
	Untrusted     bool
}

// Config returns an mcp.json with some members in mcpServers.
func Config(servers string) []byte { return []byte(`{"mcpServers": {` + servers + `}}`) }

// New returns the plans for some global servers, each of which offers the same tools. The first workspace is open.
func New(global string, tools []pi.Tool, workspaces ...Workspace) edit.Plans {
	file := func(path string) plan.File { return plan.File{Path: path, Target: path} }
	base := &plan.Plan{Agent: Agent, Config: file(Agent.Config()), Settings: file(Agent.Settings())}
	base = base.With(Agent.Config(), Config(global))
	plans := edit.Plans{Global: base, Current: base, Tools: func(plan.Server) []pi.Tool { return tools }}
	for _, workspace := range workspaces {
		path := pi.ProjectConfig(workspace.Path)
		there := new(*base)
		there.Workspace = workspace.Path
		there.Trust = plan.Trust{Trusted: !workspace.Untrusted}
		if workspace.Servers != "" {
			there.Trust.Gated = []string{path}
		}
		if workspace.Untrusted {
			there.CanCreateProjectConfig = workspace.Servers == ""
		} else {
			there.ProjectConfig = file(path)
			there = there.With(path, Config(workspace.Servers))
		}
		plans.Known = append(plans.Known, there)
	}
	if len(plans.Known) > 0 {
		plans.Current = plans.Known[0]
	}
	return plans
}

// Try carries out a request as the live core would, but on the plans' own contents.
func Try(before edit.Plans, request edit.Request) (edit.Outcome, error) {
	wanted, err := request(before)
	if err != nil {
		return edit.Outcome{}, err
	}
	var receipt change.Receipt
	for _, each := range wanted.Edits {
		content := Content(before, each.Path)
		after, err := each.Rewrite(content)
		if err != nil {
			return edit.Outcome{}, err
		}
		if string(after) != string(content) {
			receipt = append(receipt, change.Write{Path: each.Path, Before: content, After: after})
		}
	}
	effects := edit.Compare(before, before.With(receipt))
	return edit.Outcome{Change: wanted, Effects: effects, Files: receipt.Paths()}, nil
}

// Apply is Try for a request that must succeed.
func Apply(t testing.TB, before edit.Plans, request edit.Request) edit.Outcome {
	t.Helper()
	outcome, err := Try(before, request)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// Content returns the text of one of the plans' files.
func Content(plans edit.Plans, path string) []byte {
	for _, there := range append([]*plan.Plan{plans.Global}, plans.Known...) {
		for _, file := range there.Files() {
			if file.Path == path {
				return file.Content
			}
		}
	}
	return nil
}
