package forecast

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"patchbay/backend/pi"
)

const (
	charactersPerToken = 4
	framingLength      = len(`{"name":"","description":"","parameters":}`)
	scriptNoteLength   = 86 // the sentence that codemode appends to a description, without the tool's name
	maxPropertyName    = 64
)

// The lengths of Pi's own resource tools, the same from 1.4 to 1.12.
var resourceDeclarations = []struct {
	name   string
	length int
}{
	{"list_mcp_resources", 544 + framingLength},
	{"list_mcp_resource_templates", 615 + framingLength},
	{"read_mcp_resource", 451 + framingLength},
}

// dataKeywords are the schema keywords whose values are data, in which "properties" is an ordinary key.
var dataKeywords = []string{"const", "enum", "default", "examples"}

// toTokens estimates as Pi does, rounding up.
func toTokens(characters int) int { return (characters + charactersPerToken - 1) / charactersPerToken }

// declarationLength counts the characters of a tool's name, description and schema as Pi sends them.
func declarationLength(server, callName string, tool pi.Tool) int {
	description := cmp.Or(strings.TrimSpace(tool.Description), tool.Title, "MCP tool "+tool.Name+" from server "+server)
	schema := string(pretty.Ugly([]byte(tool.Schema)))
	length := framingLength + len(callName) + scriptLength(description) + scriptLength(schema)
	if !gjson.Get(tool.Schema, "type").Exists() {
		length += len(`"type":"object",`)
	}
	if !gjson.Get(tool.Schema, "properties").Exists() {
		length += len(`,"properties":{}`)
	}
	return length
}

// scriptLength is JavaScript's length, in which a \uXXXX escape is one character once parsed.
func scriptLength(text string) int {
	length := -5 * strings.Count(text, `\u`)
	for _, char := range text {
		length += utf16.RuneLen(char)
	}
	return length
}

// isDeclarable reports whether every property name, at any depth, is one that model providers accept.
func isDeclarable(schema gjson.Result) bool {
	if schema.Type != gjson.JSON {
		return true
	}
	for key, value := range schema.ForEach {
		switch {
		case key.Str == "properties" && value.IsObject():
			for name, property := range value.ForEach {
				if !isPropertyName(name.Str) || !isDeclarable(property) {
					return false
				}
			}
		case !slices.Contains(dataKeywords, key.Str) && !isDeclarable(value):
			return false
		}
	}
	return true
}

// isPropertyName reports whether a name matches [A-Za-z0-9_.-]{1,64}: a server's name may, but for the dot.
func isPropertyName(name string) bool {
	return len(name) <= maxPropertyName && pi.CheckName(strings.ReplaceAll(name, ".", "_")) == nil
}
