package view

// A Form is a JSON schema as fields.
type Form struct {
	// Inputs refer to each other by their places in this list, so a schema may be recursive. The first is the whole.
	Inputs []Input `json:"inputs,omitempty"`
}

// An Input is the control for one place in a schema.
type Input struct {
	Kind        InputKind `json:"kind"`
	Type        string    `json:"type"` // such as string[] or string|integer
	Description string    `json:"description,omitempty"`
	Limits      string    `json:"limits,omitempty"`  // such as "1 to 10"
	Default     string    `json:"default,omitempty"` // as JSON
	Secret      bool      `json:"secret,omitempty"`
	Blank       Value     `json:"blank"` // what it holds when the user first gives it

	Options []Option `json:"options,omitempty"`
	Shapes  []Shape  `json:"shapes,omitempty"`  // of a union
	Members []Member `json:"members,omitempty"` // that an object declares
	Leading []int    `json:"leading,omitempty"` // the inputs of a tuple's items
	Rest    int      `json:"rest"`              // the input of any other item or member
	Open    bool     `json:"open,omitempty"`    // an object invites members that it does not declare
}

// An Option is one choice of an Input.
type Option struct {
	Value string `json:"value"` // as JSON
	Label string `json:"label"`
}

// A Shape is one of the forms that a union's value may take.
type Shape struct {
	Label string `json:"label"`
	Input int    `json:"input"`
}

// A Member is a named field of an object.
type Member struct {
	Name     string `json:"name"`
	Label    string `json:"label"` // its title, or its name
	Required bool   `json:"required"`
	Input    int    `json:"input"`
}

// A Value is what the user has put into an Input. The zero value is left out.
type Value struct {
	Mode    ValueMode `json:"mode"`
	Text    string    `json:"text,omitempty"`    // as typed; for a choice, its option's value
	Shape   int       `json:"shape,omitempty"`   // which of a union's the other fields follow
	Members []Value   `json:"members,omitempty"` // in the order of the input's; those past the end are left out
	Items   []Value   `json:"items,omitempty"`   // of a list, or an object's undeclared members
	Key     string    `json:"key,omitempty"`     // of an undeclared member
}

// Filled is a form's content, both as fields and as JSON.
type Filled struct {
	Value  Value   `json:"value"`
	JSON   string  `json:"json"`
	Faults []Fault `json:"faults,omitempty"`

	// Strays are the fields that the schema does not name, as after a rename. They are sent all the same.
	Strays        []string `json:"strays,omitempty"`
	WithoutStrays string   `json:"withoutStrays,omitempty"` // the JSON, if there are any

	// Unreadable says that some text stands for no JSON at all. With other faults the JSON could still be sent.
	Unreadable bool `json:"unreadable"`
}

// A Fault is what is wrong with one field.
type Fault struct {
	// At leads to the field from the whole, which is "": ".2" goes to a value's third member, "[0]" to its first item.
	At    string `json:"at"`
	Field string `json:"field"` // the same way in names, such as "home.phones[0]"
	Text  string `json:"text"`
}
