package redact

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/jsonedit"
)

// isJSON reports whether text is a JSON object or array.
func isJSON(text string) bool {
	return hasPrefix(strings.TrimSpace(text), "{", "[") && jsonedit.CheckDepth([]byte(text)) == nil && gjson.Valid(text)
}

// inJSON finds the secrets in JSON of any shape.
func inJSON(text string, depth int) []span { return inJSONValue("", gjson.Parse(text), depth) }

func inJSONValue(name string, value gjson.Result, depth int) (found []span) {
	switch {
	case value.IsArray():
		return inJSONArray(name, value, depth)
	case value.IsObject():
		// In {"name": "API_KEY", "value": "..."} one member names the other.
		label := cmp.Or(value.Get("name").Str, value.Get("key").Str)
		isPair := label != "" && value.Get("value").Exists()
		for key, member := range value.ForEach {
			switch {
			case isPair && key.Str == "value":
				found = append(found, inJSONValue(label, member, depth)...)
			case !isPair || member.Str != label:
				found = append(found, inJSONValue(key.Str, member, depth)...)
			}
		}
		return found
	case value.Type == gjson.Number && kindOf(name) == passwordName:
		return shift(whole(name, value.Raw, true), value.Index)
	case value.Type == gjson.String:
		return inJSONString(value, inValue(name, value.Str, depth))
	}
	return nil
}

// inJSONArray reads an array's strings as a command line, unless its name says that each is a secret.
func inJSONArray(name string, array gjson.Result, depth int) (found []span) {
	var items []gjson.Result
	var words []string
	for _, item := range array.ForEach {
		items = append(items, item)
		words = append(words, item.Str)
	}
	for i, spans := range inWords("", words, depth) {
		if items[i].Type == gjson.String && !IsSecretName(name) {
			found = append(found, inJSONString(items[i], spans)...)
		} else {
			found = append(found, inJSONValue(name, items[i], depth)...)
		}
	}
	return found
}

// inJSONString moves spans from a string's value to its place in the JSON.
func inJSONString(text gjson.Result, spans []span) []span {
	const quote = len(`"`)
	return shift(locate(merge(spans), text.Str, text.Raw[quote:len(text.Raw)-quote]), text.Index+quote)
}
