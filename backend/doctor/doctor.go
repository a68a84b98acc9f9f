// Package doctor finds what is wrong in a configuration, including what Pi passes over in silence, and how to mend it.
package doctor

import (
	"io/fs"
	"runtime"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/importer"
	"patchbay/backend/oauth"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

// section is the top-level key under which Pi reads servers.
const section = "mcpServers"

// A Finding is one problem. An error keeps something from working; a warning means that it works, but not as written.
type Finding struct {
	*problem.Problem
	IsError  bool
	IsAdvice bool // nothing is wrong, but it could be better
	Path     string
	Fix      *Fix // nil unless there is only one sensible way to mend it
}

// A Fix is an edit to the finding's file, a new mode for it, or the deletion of some sign-ins from it.
type Fix struct {
	Label    string
	Edit     change.Edit
	Mode     fs.FileMode
	SignOuts []oauth.Slot
}

// A Doctor examines one plan. It reads no file itself.
type Doctor struct {
	Plan    *plan.Plan
	Handler string // the extension that reads mcp.json in place of Pi, if any; fields that Pi ignores are then its own
	Getenv  func(string) string
	Surroundings
}

func (d Doctor) machine() importer.Machine {
	return importer.Machine{OS: runtime.GOOS, Home: d.Plan.Agent.Home, Workspace: d.Plan.Workspace, Getenv: d.Getenv}
}

func quoted(words []string) string { return `"` + strings.Join(words, `", "`) + `"` }
