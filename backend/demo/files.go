package demo

// files holds the text of each sample file, by its path in the demo's folder.
// "patchbay", ORIGIN and "WORKSPACE" stand for this program, the sample HTTP servers' origin and the workspace.
var files = map[string]string{
	"agent/mcp.json":          globalConfig,
	"agent/trust.json":        "{\n  \"WORKSPACE\": true\n}\n",
	"storefront/.pi/mcp.json": projectConfig,
}

// globalConfig has a server for each state: metrics is not installed, and handbook's invalid entry has a fix.
const globalConfig = `{
  "mcpServers": {
    "notes": {
      "command": "patchbay",
      "args": ["sample-server", "notes"],
      "description": "Search and edit your notes",
      "exposure": "direct"
    },
    "database": {
      "command": "patchbay",
      "args": ["sample-server", "database"],
      "env": {"DB_PASSWORD": "sample-password"},
      "description": "The development database",
      "toolExposure": {"drop_*": "hidden"}
    },
    "browser": {
      "command": "patchbay",
      "args": ["sample-server", "browser"],
      "description": "Drive a web browser",
      "exposure": "deferred"
    },
    "docs": {"url": "ORIGIN/docs/mcp", "description": "Product documentation"},
    "issues": {"url": "ORIGIN/issues/mcp", "description": "The team's issue tracker"},
    "metrics": {"command": "metrics-mcp", "args": ["--read-only"], "description": "Dashboards and alerts"},
    "warehouse": {
      "command": "patchbay",
      "args": ["sample-server", "database", "--slow"],
      "description": "A server that is slow to start"
    },
    "staging-db": {
      "command": "patchbay",
      "args": ["sample-server", "database"],
      "description": "The staging database",
      "enabled": false
    },
    "handbook": {"type": "remote", "url": "ORIGIN/docs/mcp", "description": "The team's handbook"}
  }
}
`

const projectConfig = `{
  "mcpServers": {
    "database": {"exposure": "direct"},
    "design-docs": {
      "command": "patchbay",
      "args": ["sample-server", "docs"],
      "description": "This project's design documents"
    }
  }
}
`
