// Package shape says how a value in a server's message differs from what the protocol asks for.
package shape

import "github.com/tidwall/gjson"

// A Kind is a type of JSON value, as a sentence names it.
type Kind string

// The kinds.
const (
	Missing Kind = "missing"
	Null    Kind = "null"
	Text    Kind = "a string"
	Number  Kind = "a number"
	Boolean Kind = "a boolean"
	List    Kind = "an array"
	Object  Kind = "an object"
)

// Of returns a value's kind.
func Of(value gjson.Result) Kind {
	switch {
	case !value.Exists():
		return Missing
	case value.IsObject():
		return Object
	case value.IsArray():
		return List
	case value.IsBool():
		return Boolean
	case value.Type == gjson.String:
		return Text
	case value.Type == gjson.Number:
		return Number
	}
	return Null
}

// Misfit returns words such as "inputSchema is missing" or "name is a number, not a string", or "" if the value fits.
func Misfit(field string, value gjson.Result, wanted Kind) string {
	switch kind := Of(value); kind {
	case wanted:
		return ""
	case Missing:
		return field + " is missing"
	default:
		return field + " is " + string(kind) + ", not " + string(wanted)
	}
}

// MisfitIfGiven is Misfit for a field that may be left out.
func MisfitIfGiven(field string, value gjson.Result, wanted Kind) string {
	if !value.Exists() {
		return ""
	}
	return Misfit(field, value, wanted)
}
