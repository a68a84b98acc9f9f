// Package version says which release and which kind of build of Patchbay is running.
package version

import "github.com/tidwall/gjson"

// Number is reported by --version and to servers. Only main sets it, through Read.
var Number = "0.0.0"

// Read takes Number from the text of wails.json. That is the one place where it is written, because `wails build` can
// take a bundle's version from nowhere else.
func Read(projectFile []byte) { Number = gjson.GetBytes(projectFile, "info.productVersion").Str }

// A Kind is what a build is for. Wails's build tags choose it.
type Kind int

// The kinds of build.
const (
	Release  Kind = iota
	Dev           // run by `wails dev`
	Bindings      // run only to write the page's bindings
)
