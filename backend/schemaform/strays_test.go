package schemaform_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/schemaform"
	"patchbay/tests/kit"
)

func TestFieldsThatTheSchemaDoesNotNameAreListedAndCanBeDropped(t *testing.T) {
	form := schemaform.New(`{"properties": {
		"q": {},
		"range": {"type": "object", "properties": {"from": {}}, "additionalProperties": true},
		"headers": {"type": "object", "additionalProperties": {"type": "string"}},
		"anything": {"type": "object"}}}`)
	filled := form.Read(`{"query": "bug", "range": {"from": 1, "to": 2}, "headers": {"a": "b"}, "anything": {"c": 3}}`)
	kit.Equal(t, filled.Strays, []string{"range.to", "query"})
	kit.Equal(t, gjson.Get(filled.WithoutStrays, "@ugly").Raw,
		`{"range":{"from":1},"headers":{"a":"b"},"anything":{"c":3}}`)
	kit.Equal(t, len(form.Read(filled.WithoutStrays).Strays), 0)
}

func TestATypeNamesItsChoices(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type": ["string", "integer"]}`:                            "string|integer",
		`{"type": "array", "items": {"enum": ["open", "closed"]}}`:   `("open"|"closed")[]`,
		`{"anyOf": [{"enum": ["auto"]}, {"type": "number"}]}`:        `"auto"|number`,
		`{"anyOf": [{"type": "object"}, {"properties": {"a": {}}}]}`: "object",
		`{"enum": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}`:                  "1|2|3|4|5|6|7|8|…",
	} {
		inputs := schemaform.New(`{"properties": {"a": ` + schema + `}}`).View().Inputs
		kit.Equal(t, inputs[inputs[0].Members[0].Input].Type, want)
	}
}
