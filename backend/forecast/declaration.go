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
	maxPropertyName    = 64
)

// The lengths of Pi's own resource tools, the same from 1.4 to 1.12.
var resourceTools = map[string]ownTool{
	"list_mcp_resources":          {586, 106, 856},
	"list_mcp_resource_templates": {657, 123, 1000},
	"read_mcp_resource":           {493, 86, 626},
}

// dataKeywords are the schema keywords whose values are data, in which "properties" is an ordinary key.
var dataKeywords = []string{"const", "enum", "default", "examples"}

// toTokens estimates as Pi does, rounding up.
func toTokens(characters int) int { return (characters + charactersPerToken - 1) / charactersPerToken }

// description returns the one that Pi gives the model.
func description(server string, tool pi.Tool) string {
	return cmp.Or(strings.TrimSpace(tool.Description), tool.Title, "MCP tool "+tool.Name+" from server "+server)
}

// declarationLength counts the characters of a tool's name, description and schema as Pi sends them.
func declarationLength(server, callName string, tool pi.Tool) int {
	schema := string(pretty.Ugly([]byte(tool.Schema)))
	length := framingLength + len(callName) + quotedLength(description(server, tool)) + schemaLength(schema)
	if !gjson.Get(tool.Schema, "type").Exists() {
		length += len(`"type":"object",`)
	}
	if !gjson.Get(tool.Schema, "properties").Exists() {
		length += len(`,"properties":{}`)
	}
	return length
}

// scriptLength is JavaScript's length of a string.
func scriptLength(text string) int {
	length := 0
	for _, char := range text {
		length += utf16.RuneLen(char)
	}
	return length
}

// quotedLength is the length of a text inside a JSON string, where some characters need a backslash.
func quotedLength(text string) int {
	length := scriptLength(text)
	for _, escaped := range []string{`"`, `\`, "\n", "\t"} {
		length += strings.Count(text, escaped)
	}
	return length
}

// schemaLength is the length of JSON text once Pi has parsed and written it, which makes \uXXXX one character.
func schemaLength(text string) int {
	return scriptLength(text) - len("uXXXX")*strings.Count(text, `\u`)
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
