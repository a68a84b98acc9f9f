package pin

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/edit"
	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// Pi's schema allows no field of Patchbay's in an entry. So the words with which a pinned server used to start are
// kept in a file beside mcp.json, by the server's scope or file and its name:
//
//	{"origins": {"global:memory": ["npx", "-y", "some-package@latest"]}}
const originsKey = "origins"

func originsPath(agent pi.Agent) string { return filepath.Join(agent.Dir, "mcp-pins.json") }

func originPrefix(server plan.Server) string {
	if server.Scope == plan.Global {
		return plan.ID(plan.Global, "")
	}
	return server.Source + ":"
}

func editOrigins(agent pi.Agent, apply func(*jsonedit.Document)) change.Edit {
	return change.Config(originsPath(agent), func(document *jsonedit.Document) error {
		apply(document)
		return nil
	})
}

func rememberOrigin(agent pi.Agent, server plan.Server, origin launcher.Line) change.Edit {
	return editOrigins(agent, func(document *jsonedit.Document) {
		document.Set(jsonedit.List(origin), originsKey, originPrefix(server)+server.Name)
	})
}

// findOrigin returns how a pinned server used to start. One that was renamed or copied since takes the origin
// of another server of its file that runs the same package.
func findOrigin(agent pi.Agent, server plan.Server, pinned launcher.Package) (launcher.Package, bool) {
	content, _ := safefile.ReadJSON(originsPath(agent)) // without it, the usual words for the package do
	_, root, _ := pi.ConfigFormat.Open(content)
	origins, prefix := root.Object(originsKey), originPrefix(server)
	for _, key := range slices.Concat([]string{prefix + server.Name}, origins.Keys()) {
		line := origins.Texts(key)
		if len(line) == 0 || !strings.HasPrefix(key, prefix) {
			continue
		}
		origin, fault := launcher.ReadLine(line)
		isSamePackage := fault == nil && origin.Name == pinned.Name && origin.Runner == pinned.Runner
		isSameProgram := origin.Program == "" || origin.Program == pinned.Program
		if isSamePackage && isSameProgram && origin.Pinning != view.Installed {
			return origin, true
		}
	}
	return launcher.Package{}, false
}

// originOf returns the runner's line that an install took the place of.
func originOf(agent pi.Agent, server plan.Server, installed launcher.Package) launcher.Package {
	origin, found := findOrigin(agent, server, installed)
	if !found {
		origin, _ = launcher.ReadLine(installed.ThroughNPX(""))
	}
	return origin
}

func unpin(plans edit.Plans, server plan.Server) (edit.Change, error) {
	pkg, whyNot := present.PackageOf(server)
	if whyNot != nil || pkg.Pinning == view.Floating {
		return edit.Change{}, errNotPinned(server)
	}
	line := unpinnedLine(plans.Current.Agent, server, pkg)
	summary := fmt.Sprintf("Unpinned %s.", server.Name)
	if after, _ := launcher.ReadLine(line); after.Pinning == view.Exact {
		summary += fmt.Sprintf(" It asks %s for version %s.", after.Runner, after.Version())
	}
	return edit.Change{Summary: summary, Edits: []change.Edit{setLine(server, line)}}, nil
}

func unpinnedLine(agent pi.Agent, server plan.Server, pkg launcher.Package) launcher.Line {
	if pkg.Pinning == view.Installed {
		origin := originOf(agent, server, pkg)
		if origin.Pinning == view.Exact {
			return slices.Concat(origin.At(pkg.Version()), pkg.Args()) // an update is not taken back
		}
		return slices.Concat(origin.Head(), pkg.Args())
	}
	if origin, found := findOrigin(agent, server, pkg); found && origin.Pinning == view.Floating {
		return pkg.Like(origin)
	}
	return pkg.At("")
}

func errNotPinned(server plan.Server) *problem.Problem {
	return problem.New(problem.NotPinned, "%s is not pinned.", server.Name)
}
