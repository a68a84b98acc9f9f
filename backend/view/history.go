package view

// A PastChange is one row in the list of recent changes.
type PastChange struct {
	ID        int      `json:"id"`
	At        int64    `json:"at"` // in milliseconds since the epoch
	Summary   string   `json:"summary"`
	Files     []string `json:"files,omitempty"`
	Undone    bool     `json:"undone"`
	Permanent bool     `json:"permanent"` // it cannot be undone
}
