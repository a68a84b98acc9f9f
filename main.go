// Patchbay is a desktop panel and command line for the MCP servers of the Pi coding agent.
package main

import (
	_ "embed"
	"os"

	"patchbay/backend/cli"
	"patchbay/backend/version"
)

//go:embed wails.json
var projectFile []byte

func main() {
	version.Read(projectFile)
	os.Exit(cli.Main(openWindow))
}
