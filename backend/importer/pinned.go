package importer

import (
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/view"
)

// pinIdentity returns what an npx entry shares with the entry that pinning it gives, or "" for any other entry.
func pinIdentity(entry *jsonedit.Object) string {
	pkg, fault := launcher.ReadEntry(entry)
	if fault != nil || pkg.Runner != view.NPX {
		return ""
	}
	words := slices.Concat([]string{"pin", pkg.Name, pkg.Mark}, pkg.Args(), []string{entry.Text("cwd")})
	return strings.Join(words, "\x00")
}

func startsInstall(entry *jsonedit.Object) bool {
	pkg, _ := launcher.ReadEntry(entry)
	return pkg.Pinning == view.Installed
}

// keepPin keeps the user's install wherever the source asks npx for that package, and for no other version of it.
func keepPin(result, own *jsonedit.Object) *jsonedit.Object {
	asked, fault := launcher.ReadEntry(result)
	installed, _ := launcher.ReadEntry(own)
	if fault != nil || !installed.IsInstallOf(asked) {
		return result
	}
	return slices.Concat(installed.Head(), asked.Args()).InEntry(result)
}
