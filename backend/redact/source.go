package redact

import (
	"regexp"
	"strings"
	"sync"
)

var sourceToken = sync.OnceValue(
	func() *regexp.Regexp { return regexp.MustCompile(`"((?:[^"\\\n]|\\.)*)"(\s*:)?|[^"\n]+`) },
)

// InSource returns the secrets in JSON as text, where no parser looks: in comments, repeated keys and unknown sections.
func InSource(text string) []Secret {
	var found []Secret
	key, previous := "", ""
	for _, token := range sourceToken().FindAllStringSubmatch(text, -1) {
		switch value := token[1]; {
		case token[2] != "":
			key, previous = value, ""
		case !strings.HasPrefix(token[0], `"`):
			if strings.TrimSpace(token[0]) != "" {
				key, found = "", append(found, inArgument("", strings.Trim(token[0], "/* \t\r"))...)
			}
		case IsSecretName(key):
			key, found = "", append(found, inTemplate(key, value)...)
		default:
			previous, found = value, append(found, inArgument(previous, value)...)
		}
	}
	return found
}
