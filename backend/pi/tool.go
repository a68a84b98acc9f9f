package pi

// A Tool is what Pi keeps of a tool that a server lists.
type Tool struct {
	Name         string `json:"name"`
	Title        string `json:"title,omitempty"`
	Description  string `json:"description,omitempty"`
	Schema       string `json:"schema"` // the input schema, as the server sent it
	OutputSchema string `json:"outputSchema,omitempty"`
	ReadOnly     bool   `json:"readOnly,omitempty"`
	Destructive  bool   `json:"destructive,omitempty"`
}
