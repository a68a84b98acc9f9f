package view

import "patchbay/backend/pi"

// A Grid is every server in every known workspace.
type Grid struct {
	Columns   []Column   `json:"columns,omitempty"`
	Rows      []Row      `json:"rows,omitempty"`
	Decisions []Decision `json:"decisions,omitempty"`
}

// A Column is one workspace.
type Column struct {
	Path    string `json:"path"`
	Trusted bool   `json:"trusted"`
	Fault   string `json:"fault"` // why Pi cannot read its mcp.json
}

// A Row is one server name, with the user's own setting and a cell for each column.
type Row struct {
	Name    string `json:"name"`
	User    Cell   `json:"user"`
	Cells   []Cell `json:"cells"`
	Differs bool   `json:"differs"` // some workspace has more to say than the user's setting
}

// A Cell is a server in one workspace.
type Cell struct {
	Source   CellSource  `json:"source"`
	Enabled  bool        `json:"enabled"`
	Exposure pi.Exposure `json:"exposure"`
	Fault    string      `json:"fault"` // why Pi skips the project's entry of this name

	// What differs from the user's setting, or from Pi's defaults for a server that the user does not have.
	EnabledDiffers  bool   `json:"enabledDiffers"`
	ExposureDiffers bool   `json:"exposureDiffers"`
	RulesDiffer     bool   `json:"rulesDiffer"`
	Rules           []Rule `json:"rules,omitempty"` // those that differ; one that the project lacks has no exposure
}

// A Decision is an entry of Pi's trust store.
type Decision struct {
	Folder  string `json:"folder"`
	Trusted bool   `json:"trusted"`
}

// A Copy asks for one workspace's own server in another.
type Copy struct {
	Name         string `json:"name"`
	From         string `json:"from"`
	To           string `json:"to"`
	UseVariables bool   `json:"useVariables,omitempty"` // in place of its literal secrets
	AllowSecrets bool   `json:"allowSecrets,omitempty"`
}

// CopySecrets describe the literal secrets that a copy would carry into another project's file.
type CopySecrets struct {
	Places    []string `json:"places,omitempty"`    // the fields that hold them
	Variables []string `json:"variables,omitempty"` // that could stand in, if all of them can be variables
}
