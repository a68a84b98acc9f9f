package view

// A Waiting server is one that the project's file would start, shown for the user's approval.
type Waiting struct {
	Key  string `json:"key"` // to approve it by
	Name string `json:"name"`
	Why  string `json:"why"`
	Diff string `json:"diff"` // the whole entry, with its changes marked; what the project wrote is not masked
}
