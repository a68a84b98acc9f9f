package schemaform

import (
	"encoding/json"
	"fmt"
	"math"
	"net/mail"
	"net/url"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"patchbay/backend/jsonedit"
	"patchbay/backend/words"
)

var typeWords = map[string]string{
	"string":  "text",
	"number":  "a number",
	"integer": "a whole number",
	"boolean": "true or false",
	"array":   "a list",
	"object":  "an object",
	"null":    "null",
}

// companions are the keywords that have a meaning only beside another.
var companions = map[string][]string{
	"if":       {"then", "else"},
	"contains": {"minContains", "maxContains"},
}

// check returns what is wrong with a value whose members and items are right, or "". The validator is given one
// keyword at a time, so that the complaint can be worded from the keyword and not from the validator's message.
func (f Form) check(schema *jsonedit.Object, value any) string {
	for _, keyword := range schema.Keys() {
		if complaint := complaintAbout(keyword, schema); complaint != "" && f.breaks(keyword, schema, value) {
			return complaint
		}
	}
	if text, ok := value.(string); ok {
		return checkFormat(schema.Text("format"), text)
	}
	return ""
}

// complaintAbout words the breach of a keyword. It is "" for those that the fields enforce, or that forbid nothing.
func complaintAbout(keyword string, schema *jsonedit.Object) string {
	bound := func() string { return jsonedit.Compact(schema.Get(keyword)) }
	counted := func(noun string) string {
		count, _ := schema.Number(keyword)
		return words.Counted(int(count), noun)
	}
	switch keyword {
	case "type":
		if schema.Text("type") == "integer" && !hasOptions(schema) {
			return "Enter a whole number."
		}
	case "minimum":
		return "The least is " + bound() + "."
	case "maximum":
		return "The most is " + bound() + "."
	case "exclusiveMinimum":
		return "It must be above " + bound() + "."
	case "exclusiveMaximum":
		return "It must be below " + bound() + "."
	case "multipleOf":
		return "It must be a multiple of " + bound() + "."
	case "minLength":
		return "Enter at least " + counted("character") + "."
	case "maxLength":
		return "Enter at most " + counted("character") + "."
	case "pattern":
		return "It must match " + schema.Text(keyword) + "."
	case "minItems":
		return "Give at least " + counted("item") + "."
	case "maxItems":
		return "Give at most " + counted("item") + "."
	case "uniqueItems":
		return "No two items may be the same."
	case "minProperties":
		return "Give at least " + counted("field") + "."
	case "maxProperties":
		return "Give at most " + counted("field") + "."
	case "anyOf":
		return "Give at least one of: " + requirements(schemasAt(schema, keyword)) + "."
	case "oneOf":
		return "Give exactly one of: " + requirements(schemasAt(schema, keyword)) + "."
	case "not", "if", "contains", "propertyNames", "patternProperties",
		"dependencies", "dependentRequired", "dependentSchemas":
		return fmt.Sprintf("It breaks the schema's %q rule.", keyword)
	}
	return ""
}

// requirements lists what each choice of a union asks for.
func requirements(choices []*jsonedit.Object) string {
	var asked []string
	for _, choice := range choices {
		if choice.Has("required") {
			asked = append(asked, strings.Join(choice.Texts("required"), " with "))
		} else {
			asked = append(asked, jsonedit.Compact(choice))
		}
	}
	return words.SomeOf(asked)
}

// breaks reports whether a value is known to break one keyword. The server will judge what the validator cannot.
func (f Form) breaks(keyword string, schema *jsonedit.Object, value any) bool {
	if keyword == "multipleOf" {
		step, _ := schema.Number(keyword)
		return isOffStep(value, step)
	}
	alone := jsonedit.NewObject().Set(keyword, schema.Get(keyword))
	for _, companion := range companions[keyword] {
		if schema.Has(companion) {
			alone.Set(companion, schema.Get(companion))
		}
	}
	u := unfolding{root: f.schema}
	unfolded := u.unfold(alone, depthOf(value))
	var rule jsonschema.Schema
	var instance any
	if u.failed || convert(unfolded, &rule) != nil || convert(value, &instance) != nil {
		return false
	}
	resolved, err := rule.Resolve(nil) // with no loader, a remote $ref is never fetched
	return err == nil && resolved.Validate(instance) != nil
}

func convert(value, into any) error { return json.Unmarshal([]byte(jsonedit.Compact(value)), into) }

// isOffStep allows for rounding, by which the validator finds that 0.3 is no multiple of 0.1.
func isOffStep(value any, step float64) bool {
	const tolerance = 1e-9
	number, _ := value.(json.Number)
	amount, err := number.Float64()
	return err == nil && step > 0 &&
		math.Abs(amount/step-math.Round(amount/step)) > tolerance*max(1, math.Abs(amount/step))
}

func checkFormat(format, text string) string {
	switch format {
	case "email":
		if address, err := mail.ParseAddress(text); err != nil || address.Address != text {
			return "Enter an email address."
		}
	case "uri":
		if parsed, err := url.Parse(text); err != nil || parsed.Scheme == "" {
			return "Enter a full address, such as https://example.com."
		}
	case "date":
		if _, err := time.Parse(time.DateOnly, text); err != nil {
			return "Enter a date as YYYY-MM-DD."
		}
	case "date-time":
		if _, err := time.Parse(time.RFC3339, text); err != nil {
			return "Enter a time as YYYY-MM-DDThh:mm:ssZ."
		}
	}
	return ""
}
