package schemaform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/schemaform"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

const definitions = `{
	"size": {"enum": ["s", "m"]},
	"loop": {"$ref": "#/$defs/loop"},
	"either": {"anyOf": [{"$ref": "#/$defs/either"}, {"$ref": "#/$defs/either"}, {"type": "string"}]},
	"node": {"type": "object", "properties": {"next": {"$ref": "#/$defs/node"}}},
	"pet": {"oneOf": [
		{"properties": {"kind": {"const": "cat"}, "lives": {"type": "integer", "maximum": 9}}, "required": ["kind"]},
		{"properties": {"kind": {"const": "dog"}, "breed": {"type": "string"}}, "required": ["kind", "breed"]}
	]}
}`

// formOf returns a form with one member, x.
func formOf(property string) schemaform.Form {
	return schemaform.New(`{"$defs":` + definitions + `,"properties":{"x":` + property + `}}`)
}

func inputOf(property string) view.Input {
	inputs := formOf(property).View().Inputs
	return inputs[inputs[0].Members[0].Input]
}

func given(text string) view.Value { return view.Value{Mode: view.GivenValue, Text: text} }

func object(members ...view.Value) view.Value {
	return view.Value{Mode: view.GivenValue, Members: members}
}

func compact(text string) string { return gjson.Get(text, "@ugly").Raw }

func faultsOf(filled view.Filled) string {
	var faults []string
	for _, fault := range filled.Faults {
		faults = append(faults, fault.Field+": "+fault.Text)
	}
	return strings.Join(faults, " ")
}

func TestEachPropertyGetsItsField(t *testing.T) {
	t.Parallel()
	for property, want := range map[string]string{
		`{"type":"string"}`:                                    "text string [] []",
		`{"type":"integer"}`:                                   "number integer [] []",
		`{"type":"boolean"}`:                                   "boolean boolean [] []",
		`{"type":["null","number"]}`:                           "number number [] []",
		`{"anyOf":[{"type":"null"},{"type":"string"}]}`:        "text string [] []",
		`{"allOf":[{"$ref":"#/$defs/size"}]}`:                  `choice "s"|"m" [{"s" s} {"m" m}] []`,
		`{"enum":[1,2],"enumNames":["One"]}`:                   "choice 1|2 [{1 One} {2 2}] []",
		`{"oneOf":[{"const":"a","title":"A"},{"const":"b"}]}`:  `choice "a"|"b" [{"a" A} {"b" b}] []`,
		`{"type":"array","items":{"$ref":"#/$defs/size"}}`:     `choices ("s"|"m")[] [] []`,
		`{"type":"array","items":{"$ref":"#/$defs/node"}}`:     "list object[] [] []",
		`{"type":"array"}`:                                     "list any[] [] []",
		`{"type":["number","string"]}`:                         "union number|string [] [number string]",
		`{"$ref":"#/$defs/pet"}`:                               "union object [] [cat dog]",
		`{"$ref":"#/$defs/pet/oneOf/1/properties/breed"}`:      "text string [] []",
		`{"anyOf":[{"properties":{"a":{}}},{"type":"array"}]}`: "union object|any[] [] [{a} any[]]",
		`{"$ref":"#/$defs/loop"}`:                              "json any [] []",
		`{"$ref":"#/missing"}`:                                 "json any [] []",
		`true`:                                                 "json any [] []",
	} {
		input := inputOf(property)
		var shapes []string
		for _, shape := range input.Shapes {
			shapes = append(shapes, shape.Label)
		}
		kit.Equal(
			t,
			fmt.Sprintln(property, input.Kind, input.Type, input.Options, shapes),
			fmt.Sprintln(property, want),
		)
	}
}

func TestAFormStartsWithDefaultsConstantsAndRequiredObjects(t *testing.T) {
	t.Parallel()
	form := schemaform.New(`{"$defs":` + definitions + `,"required":["pet","name","tags"],"properties":{
		"z": {"title": "Last", "type": "integer", "default": 9007199254740993},
		"user_id": {"title": "User Id", "type": ["string", "null"], "default": null},
		"pet": {"$ref": "#/$defs/pet"},
		"tree": {"$ref": "#/$defs/node"},
		"tags": {"type": "array"}
	}}`)
	start := form.Start()
	kit.Equal(t, compact(start.JSON), `{"z":9007199254740993,"pet":{"kind":"cat"},"tags":[]}`)
	kit.Equal(t, start.Faults, []view.Fault{{At: ".5", Field: "name", Text: "This is required."}})
	members := form.View().Inputs[0].Members
	kit.Equal(t, members[0].Label+" "+members[1].Label, "Last user_id")
}

func TestUnreadableSchemaHasNoFields(t *testing.T) {
	t.Parallel()
	for _, schema := range []string{"", "{", "[]", `{"properties":3}`} {
		kit.Equal(t, schemaform.New(schema).View().Inputs[0].Members, nil)
		kit.Equal(t, compact(schemaform.New(schema).Start().JSON), "{}")
	}
}

func TestNumbersAreTakenAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	form := formOf(`{"type":"number"}`)
	for typed, want := range map[string]string{
		".5":                             "0.5",
		"-.5":                            "-0.5",
		"5.":                             "5",
		" +007 ":                         "7",
		"0":                              "0",
		"00.10":                          "0.10",
		"1E3":                            "1E3",
		".5e-3":                          "0.5e-3",
		"123456789012345678901234567890": "123456789012345678901234567890",
	} {
		kit.Equal(t, compact(form.Fill(object(given(typed))).JSON), `{"x":`+want+`}`)
	}
	for _, typed := range []string{"", ".", "-", "1,5", "1.2.3", "0x10", "NaN", "1e", "+-1"} {
		filled := form.Fill(object(given(typed)))
		kit.Equal(t, typed+faultsOf(filled), typed+"x: Enter a number, such as 12 or 0.5.")
		kit.Equal(t, filled.Unreadable, true)
	}
}

func TestEmptyNullAndLeftOutDiffer(t *testing.T) {
	t.Parallel()
	form := formOf(`{"type":["string","null"]}`)
	kit.Equal(t, compact(form.Fill(object(given(""))).JSON), `{"x":""}`)
	kit.Equal(t, compact(form.Fill(object(view.Value{Mode: view.NullValue})).JSON), `{"x":null}`)
	kit.Equal(t, compact(form.Fill(object(view.Value{})).JSON), `{}`)
}

func TestFaultsAreAtTheirFieldInPlainWords(t *testing.T) {
	t.Parallel()
	const idOrName = `{"properties":{"id":{},"name":{}},"oneOf":[{"required":["id"]},{"required":["name"]}]}`
	const pair = `{"prefixItems":[{"type":"string"},{"type":"number"}],"items":false}`
	for _, c := range [][3]string{
		{`{"type":"integer"}`, `1.5`, "x: Enter a whole number."},
		{`{"type":"integer"}`, `123456789012345678901234567890`, ""},
		{`{"type":"integer"}`, `"1"`, "x: It must be a whole number."},
		{`{"type":"integer"}`, `null`, "x: It cannot be null."},
		{`{"type":"integer","nullable":true}`, `null`, ""},
		{`{"enum":["a",null]}`, `null`, ""},
		{`{"type":"number","minimum":1}`, `0`, "x: The least is 1."},
		{`{"type":"number","multipleOf":0.1}`, `0.3`, ""},
		{`{"type":"number","multipleOf":0.1}`, `0.35`, "x: It must be a multiple of 0.1."},
		{`{"anyOf":[{"type":"number","maximum":5},{"type":"null"}]}`, `6`, "x: The most is 5."},
		{`{"type":"string","minLength":2}`, `"é"`, "x: Enter at least 2 characters."},
		{`{"type":"string","pattern":"^\\d+$"}`, `"a"`, `x: It must match ^\d+$.`},
		{`{"type":"string","pattern":"^(?!a)"}`, `"a"`, ""}, // Go has no lookahead, so the server judges
		{`{"type":"string","format":"email"}`, `"me"`, "x: Enter an email address."},
		{`{"type":"string","format":"date"}`, `"2026-02-30"`, "x: Enter a date as YYYY-MM-DD."},
		{`{"type":"string","format":"date-time"}`, `"2026-02-03T04:05:06+01:00"`, ""},
		{`{"type":"string","format":"uri"}`, `"urn:a:b"`, ""},
		{`{"$ref":"other.json"}`, `1`, ""},
		{`{"$ref":"#/$defs/size"}`, `"l"`, `x: It must be one of "s", "m".`},
		{`{"items":{"$ref":"#/$defs/size"}}`, `["l"]`, `x: It must be a list, each item one of "s", "m".`},
		{`{"$ref":"#/$defs/node"}`, `{"next":{"next":1}}`, "x.next.next: It must be an object."},
		{`{"items":{"$ref":"#/$defs/pet"}}`, `[{"kind":"cat"},{"kind":"dog"}]`, "x[1].breed: This is required."},
		{`{"$ref":"#/$defs/pet"}`, `{"kind":"cat","lives":10}`, "x.lives: The most is 9."},
		{`{"type":["number","string"]}`, `true`, "x: It must be one of number, string."},
		{`{"type":"array","minItems":1}`, `[]`, "x: Give at least 1 item."},
		{`{"type":"array","uniqueItems":true}`, `[1,1]`, "x: No two items may be the same."},
		{`{"type":"object","additionalProperties":false}`, `{"a":1}`, "x.a: The schema has no such field."},
		{`{"type":"object","additionalProperties":{"type":"string"}}`, `{"a":1}`, "x.a: It must be text."},
		{`{"allOf":[{"properties":{"a":{"type":"number"}}},{"properties":{"a":{"minimum":1}},"required":["b"]}]}`,
			`{"a":0}`, "x.a: The least is 1. x.b: This is required."},
		{`{"type":"object","if":{"required":["a"]},"then":{"required":["b"]}}`,
			`{"a":1}`, `x: It breaks the schema's "if" rule.`},
		{idOrName, `{"id":1,"name":2}`, "x: Give exactly one of: id, name."},
		{idOrName, `{"id":1}`, ""},
		{pair, `["a","b",3]`, "x[1]: It must be a number. x[2]: The schema has no place for this item."},
	} {
		filled := formOf(c[0]).Read(`{"x":` + c[1] + `}`)
		kit.Equal(t, c[0]+faultsOf(filled), c[0]+c[2])
		kit.Equal(t, filled.Unreadable, false)
	}
}

func TestJSONSurvivesTheFields(t *testing.T) {
	t.Parallel()
	values := []string{
		`""`, `null`, `1.10`, `9007199254740993`, `false`, `"s"`, `[]`, `["m","s","m"]`, `[null,[1],{"":2}]`, `{}`,
		`{"kind":"dog","breed":"a\r\nb","age":3}`, `{"next":{"next":null}}`,
	}
	for _, property := range []string{
		`{}`, `{"type":"string"}`, `{"type":"number"}`, `{"type":"boolean"}`, `{"type":["array","object","string"]}`,
		`{"$ref":"#/$defs/pet"}`, `{"$ref":"#/$defs/node"}`, `{"items":{"$ref":"#/$defs/size"}}`,
		`{"$ref":"#/$defs/loop"}`, `{"$ref":"#/$defs/either"}`, `{"$ref":"#"}`, `{"$ref":"#/properties/x"}`,
	} {
		form := formOf(property)
		for _, value := range values {
			typed := `{"x":` + value + `,"extra":1.10}`
			kit.Equal(t, property+compact(form.Fill(form.Read(typed).Value).JSON), property+typed)
		}
	}
}

func TestTextThatIsNoObjectIsUnreadable(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", "[]", "{", `{"a":1,}`} {
		filled := formOf(`{}`).Read(text)
		kit.Equal(t, filled.Unreadable, true)
		kit.Equal(t, filled.JSON, text)
		kit.Lacks(t, filled.Faults[0].Text, "Pi")
	}
}

func TestAKeyIsNeverGivenTwice(t *testing.T) {
	t.Parallel()
	twice := object(given("1"))
	twice.Items = []view.Value{{Mode: view.GivenValue, Key: "x", Text: "2"}}
	filled := formOf(`{}`).Fill(twice)
	kit.Equal(t, filled.Faults, []view.Fault{{At: "[0]", Field: "x", Text: `There is already a field named "x".`}})
	kit.Equal(t, filled.Unreadable, true)
}

func TestUnionsWithinUnionsAreReadAtDepth(t *testing.T) {
	t.Parallel()
	const shape = `{"properties":{"of":{"$ref":"#/properties/x"},"%s":{"type":"number"}},"required":["%[1]s"]}`
	form := formOf(`{"anyOf":[` + fmt.Sprintf(shape, "a") + "," + fmt.Sprintf(shape, "b") + `]}`)
	const depth = 60 // which would take 2^60 steps if each level tried each shape afresh
	filled := form.Read(`{"x":` + strings.Repeat(`{"b":1,"of":`, depth) + `{"a":1}` + strings.Repeat("}", depth+1))
	kit.Equal(t, filled.Faults, nil)
	kit.Equal(t, filled.Value.Members[0].Shape, 1)
}

func TestPasswordsAreFoundAtAnyDepth(t *testing.T) {
	t.Parallel()
	form := formOf(
		`{"items":{"properties":{"dbPassword":{"type":"string"},"pin":{"type":"string","format":"password"}}}}`,
	)
	kit.Equal(t, form.Secrets(`{"x":[{"dbPassword":"one","user":"me"},{"pin":"two"}]}`), []string{"one", "two"})
}
