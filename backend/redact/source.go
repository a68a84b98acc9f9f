package redact

import (
	"encoding/json"
	"strings"
)

// A string, with its colon if it is a key; or the rest of a line up to the next string.
var sourceToken = lazyPattern(`"((?:[^"\\\n]|\\.)*)"(\s*:)?|[^"\n]+`)

// MaskSource masks the secrets in JSON as text, also where no parser looks: in comments, repeated keys and
// unknown sections. Each line keeps its place.
func MaskSource(text string) string {
	var found []span
	var copies Redactor
	key, previous := "", ""
	for _, at := range sourceToken().FindAllStringSubmatchIndex(text, -1) {
		isString, isKey := at[2] >= 0, at[4] >= 0
		if !isString {
			if remark := strings.Trim(text[at[0]:at[1]], "/* \t\r"); remark != "" {
				found = append(found, shift(locate(inWord(remark, 0), remark, text[at[0]:at[1]]), at[0])...)
				key = ""
			}
			continue
		}
		raw := text[at[2]:at[3]]
		value := raw
		_ = json.Unmarshal([]byte(`"`+raw+`"`), &value) // with a broken escape, it is read as written
		var spans []span
		switch {
		case isKey:
			key, previous = value, ""
		case key != "":
			spans = inMember(key, value)
			key = ""
		default:
			spans = inArgument(previous, value, true, 0) // the program is not known, so -p may give a password
			previous = value
		}
		copies.AddFound(secretsAt(value, spans))
		found = append(found, shift(locate(merge(spans), value, raw), at[2])...)
	}
	var masked strings.Builder
	for line := range strings.Lines(rewriter{replace: toMask}.splice(text, found, "")) {
		masked.WriteString(copies.Text(line))
	}
	return masked.String()
}

// inMember reads a string under a key, not knowing whether it is a field of an entry, a variable or a header.
func inMember(key, value string) []span {
	if command, isCommand := strings.CutPrefix(value, "!"); isCommand {
		return shift(inCommandValue(key, command), len("!"))
	}
	return inTemplate(key, value)
}
