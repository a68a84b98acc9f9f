package view

// An Input is one field of a form that a JSON schema describes. Its value is text: for
// boolean and choice a JSON literal, for choices a JSON array, and "" when it is left out.
type Input struct {
	Name        string    `json:"name"`
	Label       string    `json:"label"`
	Description string    `json:"description"`
	Kind        InputKind `json:"kind"`
	Required    bool      `json:"required"`
	Default     string    `json:"default"`
	Options     []Option  `json:"options,omitempty"`
	Example     string    `json:"example,omitempty"` // the shape of a json one
	Secret      bool      `json:"secret,omitempty"`
}

// An Option is one choice of an Input.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// Filled is a form's values as a JSON object, with what is wrong by field; under "" for the whole.
type Filled struct {
	JSON   string            `json:"json"`
	Values map[string]string `json:"values"`
	Faults map[string]string `json:"faults"`
}
