package pi

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// The names of the tools with which Pi reaches servers.
const (
	ToolPrefix   = "mcp__" // of every server's tools
	CodemodeTool = "codemode"
	SearchTool   = "tool_search"
)

// ResourceTools are Pi's own tools for servers' resources.
var ResourceTools = []string{"list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"}

const (
	maxNameLength = 64
	hashedLength  = 55 // the most that a name keeps before its hash
)

// FreeName returns a valid name like wanted that is not taken.
func FreeName(wanted string, isTaken func(string) bool) string {
	words := strings.FieldsFunc(wanted, isNotNameChar)
	stem := cmp.Or(strings.Join(words, "-"), "server")
	name := stem
	for number := 2; isTaken(name); number++ {
		name = stem + "-" + strconv.Itoa(number)
	}
	return name
}

// Namespace returns the prefix of a server's tools. Servers that share one clash.
func Namespace(server string) string { return ToolPrefix + strings.ReplaceAll(server, "-", "_") }

func isWordChar(char rune) bool {
	return char == '_' || (char >= '0' && char <= '9') || (char >= 'a' && char <= 'z') || (char >= 'A' && char <= 'Z')
}

// isNotNameChar reports whether a character may not stand in a server's name.
func isNotNameChar(char rune) bool { return !isWordChar(char) && char != '-' }

// A Namer gives tools the names that the model calls, across all servers in order. The zero value is ready.
type Namer struct{ taken map[string]bool }

// Name returns the names of one server's tools. A name that is too long, or that two tools would share,
// is cut and ends in a hash of the true names.
func (n *Namer) Name(server string, tools []Tool) []string {
	if n.taken == nil {
		n.taken = map[string]bool{}
	}
	names := make([]string, len(tools))
	owner := make(map[string]string, len(tools))
	shared := map[string]bool{}
	for i, tool := range tools {
		names[i] = PlainName(server, tool.Name)
		if other, ok := owner[names[i]]; ok && other != tool.Name {
			shared[names[i]] = true
		}
		owner[names[i]] = tool.Name
	}
	for i, name := range names {
		if len(name) > maxNameLength || shared[name] || n.taken[name] {
			names[i] = HashedName(server, tools[i].Name)
		}
		n.taken[names[i]] = true
	}
	return names
}

// PlainName returns the model's name for a tool, unless that is too long or shared.
func PlainName(server, tool string) string { return identifier(ToolPrefix + server + "__" + tool) }

// HashedName returns the model's name for a tool whose plain name will not do.
func HashedName(server, tool string) string {
	name := PlainName(server, tool)
	hash := sha256.Sum256([]byte(server + "\x00" + tool))
	return fmt.Sprintf("%s_%x", name[:min(len(name), hashedLength)], hash[:4])
}

// CutName returns what stands between a server's namespace and the end of the model's name for a tool,
// and whether the name can be that of one of its tools. A long namespace may itself have been cut for the hash.
func CutName(name, server string) (rest string, ok bool) {
	prefix := Namespace(server) + "__"
	if len(name) == maxNameLength && len(prefix) > hashedLength {
		prefix = prefix[:hashedLength]
	}
	return strings.CutPrefix(name, prefix)
}

// identifier replaces each UTF-16 unit that is not a word character.
func identifier(text string) string {
	var plain strings.Builder
	for _, char := range text {
		if isWordChar(char) {
			plain.WriteRune(char)
		} else {
			plain.WriteString(strings.Repeat("_", utf16.RuneLen(char)))
		}
	}
	return plain.String()
}
