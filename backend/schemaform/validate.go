package schemaform

import (
	"cmp"
	"encoding/json"
	"net/mail"
	"net/url"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"patchbay/backend/jsonedit"
	"patchbay/backend/redact"
)

func (f Form) validate(object *jsonedit.Object, faults map[string]string) {
	for _, name := range f.schema.Texts("required") {
		if !object.Has(name) && faults[name] == "" {
			faults[name] = "This is required."
		}
	}
	for name, value := range object.All() {
		if property := f.schema.Object("properties").Object(name); property != nil && faults[name] == "" {
			if fault := f.check(property, value); fault != "" {
				faults[name] = redact.Inert(fault)
			}
		}
	}
}

func (f Form) check(property *jsonedit.Object, value any) string {
	simple := f.simplify(property)
	if text, ok := value.(string); ok {
		if fault := checkFormat(simple.Text("format"), text); fault != "" {
			return fault
		}
	}
	if value != nil { // so that a complaint is about X, not about "X or null"
		property = simple
	}
	u := unfolding{form: f}
	standalone := u.unfold(property, depthOf(value))
	var schema jsonschema.Schema
	var instance any
	if u.failed || json.Unmarshal([]byte(jsonedit.Compact(standalone)), &schema) != nil ||
		json.Unmarshal([]byte(jsonedit.Compact(value)), &instance) != nil {
		return ""
	}
	resolved, err := schema.Resolve(nil) // with no loader, a remote $ref is never fetched
	if err != nil {
		return "" // the server will judge what the library cannot
	}
	if err = resolved.Validate(instance); err == nil {
		return ""
	}
	return plainly(simple, strings.TrimPrefix(err.Error(), "validating root: "))
}

// plainly rewords the library's commonest complaints.
func plainly(property *jsonedit.Object, complaint string) string {
	keyword, _, _ := strings.Cut(complaint, ":")
	wording := map[string]string{
		"type": "Enter a value of type %.", "minimum": "The least is %.", "maximum": "The most is %.", "exclusiveMinimum": "It must be above %.",
		"exclusiveMaximum": "It must be below %.", "minLength": "Enter at least % characters.", "maxLength": "Enter at most % characters.",
		"pattern": "It must match %.", "minItems": "Choose at least %.", "maxItems": "Choose at most %.",
	}[keyword]
	if wording == "" || !property.Has(keyword) {
		return strings.NewReplacer("validating /properties/", "in ", "validating /items", "in an item", "/properties/", ".", "validating ", "in ").
			Replace(complaint)
	}
	return strings.Replace(wording, "%", cmp.Or(property.Text(keyword), jsonedit.Compact(property.Get(keyword))), 1)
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
