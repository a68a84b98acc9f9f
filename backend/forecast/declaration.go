package forecast

import (
	"cmp"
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
)

// The lengths of Pi's own resource tools, the same from 1.4 to 1.12.
var resourceDeclarations = []struct {
	name   string
	length int
}{
	{
		"list_mcp_resources",
		544 + framingLength,
	},
	{"list_mcp_resource_templates", 615 + framingLength},
	{"read_mcp_resource", 451 + framingLength},
}

// declarationLength counts the characters of a tool's name, description and schema as Pi sends them.
func declarationLength(server, callName string, tool pi.Tool) int {
	description := cmp.Or(strings.TrimSpace(tool.Description), tool.Title, "MCP tool "+tool.Name+" from server "+server)
	length := framingLength + len(
		callName,
	) + scriptLength(
		description,
	) + scriptLength(
		string(pretty.Ugly([]byte(tool.Schema))),
	)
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
func isDeclarable(schema string) bool {
	var walk func(gjson.Result) bool
	walk = func(node gjson.Result) bool {
		if node.Type != gjson.JSON {
			return true
		}
		for key, value := range node.ForEach {
			switch {
			case key.Str == "properties" && value.IsObject():
				for name, property := range value.ForEach {
					if len(name.Str) > 64 || pi.CheckName(strings.ReplaceAll(name.Str, ".", "_")) != nil ||
						!walk(property) {
						return false
					}
				}
			case key.Str == "const" || key.Str == "enum" || key.Str == "default" || key.Str == "examples": // data, not schema
			case !walk(value):
				return false
			}
		}
		return true
	}
	return walk(gjson.Parse(schema))
}
