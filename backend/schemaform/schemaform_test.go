package schemaform_test

import (
	"fmt"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/schemaform"
	"patchbay/tests/kit"
)

func formOf(property string) schemaform.Form {
	return schemaform.New(
		`{"$defs":{"size":{"enum":["s","m"]},"loop":{"$ref":"#/$defs/loop"}},"properties":{"x":` + property + `}}`,
	)
}

func compact(text string) string { return gjson.Get(text, "@ugly").Raw }

func TestEachPropertyGetsItsField(t *testing.T) {
	t.Parallel()
	for property, want := range map[string]string{
		`{"type":"string","default":"a"}`:                         "text a []",
		`{"type":"integer","default":9007199254740993}`:           "number 9007199254740993 []",
		`{"type":"boolean","default":false}`:                      "boolean false []",
		`{"type":["string","null"],"default":null}`:               "text  []",
		`{"type":["null","number"]}`:                              "number  []",
		`{"type":["number","string"]}`:                            "json  []",
		`{"anyOf":[{"type":"string"},{"type":"null"}]}`:           "text  []",
		`{"anyOf":[{"type":"null"},{"type":"string"}]}`:           "text  []",
		`{"anyOf":[{"type":"number"},{"type":"string"}]}`:         "json  []",
		`{"$ref":"#/$defs/size","default":"m"}`:                   `choice "m" [{"s" s} {"m" m}]`,
		`{"enum":[1,2],"enumNames":["One"]}`:                      "choice  [{1 One} {2 2}]",
		`{"oneOf":[{"const":"a","title":"A"}]}`:                   `choice  [{"a" A}]`,
		`{"type":"array","items":{"enum":["a"]},"default":["a"]}`: `choices ["a"] [{"a" a}]`,
		`{"type":"array"}`:                                        "json  []",
		`{"$ref":"#/$defs/loop"}`:                                 "json  []",
		`{"$ref":"#/missing"}`:                                    "json  []",
		`true`:                                                    "json  []",
	} {
		input := formOf(property).Inputs()[0]
		kit.Equal(t, property+fmt.Sprintf(" %s %s %v", input.Kind, input.Default, input.Options), property+" "+want)
	}
}

func TestFieldsKeepTheSchemasOrder(t *testing.T) {
	t.Parallel()
	form := schemaform.New(`{"properties":{"z":{"title":"Last\u001b"},"a":{"default":1}},"required":["a"]}`)
	inputs := form.Inputs()
	kit.Equal(t, fmt.Sprint(inputs[0].Name, inputs[0].Required, inputs[1].Label, inputs[1].Required), "zfalseatrue")
	kit.Lacks(t, inputs[0].Label, "\x1b")
	kit.Equal(t, form.Defaults(), map[string]string{"z": "", "a": "1"})
	kit.Equal(t, form.Fill("", nil).Faults, map[string]string{"a": "This is required."})
}

func TestUnreadableSchemaHasNoFields(t *testing.T) {
	t.Parallel()
	for _, schema := range []string{"", "{", "[]", `{"properties":3}`} {
		kit.Equal(t, schemaform.New(schema).Inputs(), nil)
		kit.Equal(t, compact(schemaform.New(schema).Fill("", nil).JSON), "{}")
	}
}

func TestFaults(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{`{"type":"number"}`, "1,5", "Enter a number."},
		{`{"type":"integer"}`, "1.5", "Enter a value of type integer."},
		{`{"type":"integer"}`, "123456789012345678901234567890", ""},
		{`{"type":"number","minimum":1}`, "0", "The least is 1."},
		{`{"anyOf":[{"type":"number","maximum":5},{"type":"null"}]}`, "6", "The most is 5."},
		{`{"anyOf":[{"type":"object"},{"type":"null"}]}`, " null", ""},
		{`{"type":"string","minLength":2}`, "é", "Enter at least 2 characters."},
		{`{"type":"string","pattern":"^\\d+$"}`, "a", `It must match ^\d+$.`},
		{`{"type":"string","pattern":"^(?!a)"}`, "a", ""}, // Go has no lookahead, so the server judges
		{`{"type":"string","format":"email"}`, "me", "Enter an email address."},
		{`{"type":"string","format":"date"}`, "2026-02-30", "Enter a date as YYYY-MM-DD."},
		{`{"type":"string","format":"date-time"}`, "2026-02-03T04:05:06+01:00", ""},
		{`{"type":"string","format":"uri"}`, "urn:a:b", ""},
		{`{"$ref":"other.json"}`, "1", ""},
	} {
		kit.Equal(t, c[0]+formOf(c[0]).Fill("", map[string]string{"x": c[1]}).Faults["x"], c[0]+c[2])
	}
}

// A server chooses the schema, and a stack overflow cannot be recovered from.
func TestCircularSchemaIsLeftToTheServer(t *testing.T) {
	t.Parallel()
	for _, property := range []string{`{"$ref":"#/$defs/loop"}`, `{"$ref":"#"}`, `{"allOf":[{"$ref":"#"}]}`, `{"$ref":"#/properties/x"}`} {
		kit.Equal(t, formOf(property).Read(`{"x":1}`).Faults, map[string]string{})
	}
}

func TestRecursiveSchemaIsChecked(t *testing.T) {
	t.Parallel()
	tree := schemaform.New(
		`{"$defs":{"node":{"type":"object","properties":{"next":{"$ref":"#/$defs/node"}}}},"properties":{"x":{"$ref":"#/$defs/node"}}}`,
	)
	kit.Equal(t, len(tree.Read(`{"x":{"next":{}}}`).Faults), 0)
	kit.Equal(t, len(tree.Read(`{"x":{"next":1}}`).Faults), 1)

	self := schemaform.New(`{"type":"object","properties":{"children":{"type":"array","items":{"$ref":"#"}}}}`)
	kit.Equal(t, self.Read(`{"children":[{"children":[]}]}`).Faults, map[string]string{})
}

func TestFillAndReadAgree(t *testing.T) {
	t.Parallel()
	form := schemaform.New(`{"properties":{"n":{"type":"integer"},"s":{"type":"string"},"o":{}}}`)
	const typed = `{"extra":1.10,"s":"","n":9007199254740993,"o":null}`
	values := form.Read(typed).Values
	kit.Equal(t, compact(form.Fill(typed, values).JSON), typed)

	values["n"], values["s"], values["o"] = "", "007", `{"a":[1]}`
	filled := form.Fill(typed, values)
	kit.Equal(t, compact(filled.JSON), `{"extra":1.10,"s":"007","o":{"a":[1]}}`)
	kit.Equal(t, form.Read(filled.JSON).Values, values)

	for _, text := range []string{"", "[]", "{", `{"a":1,}`} {
		if fault := form.Read(text).Faults[""]; fault == "" {
			t.Errorf("%q has no fault", text)
		} else {
			kit.Lacks(t, fault, "Pi")
		}
	}
}
