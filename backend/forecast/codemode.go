package forecast

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/pi"
)

const (
	resultNoteLength = 85  // the sentence that codemode appends to a description, without the tool's name
	signatureLength  = 339 // what surrounds the names, description and types of a tool that codemode spells out
	headingLength    = 30  // of a server whose tools it spells out, without the server's name
)

// An ownTool holds the lengths of one of Pi's own tools in a request.
type ownTool struct {
	declared  int // with its lines in the prompt
	note      int // what codemode appends to its description
	signature int // spelled out for scripts, in place of its declaration
}

// Pi's own tools before 1.9, and from then on.
var (
	ownTools = map[string]ownTool{
		"read":  {767, 123, 750},
		"bash":  {735, 118, 796},
		"edit":  {1799, 54, 1547},
		"write": {523, 55, 436},
		"grep":  {1107, 54, 911},
		"find":  {677, 54, 556},
		"ls":    {506, 52, 451},
	}
	ownToolsSince = map[string]ownTool{
		"read":  {767, 123, 750},
		"bash":  {735, 138, 906},
		"edit":  {1547, 0, 1295},
		"write": {523, 0, 436},
		"grep":  {1175, 0, 979},
		"find":  {728, 0, 607},
		"ls":    {506, 0, 451},
	}
)

// constraints are the schema keywords that a signature repeats in a comment.
var constraints = []string{
	"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems",
	"pattern", "format", "default",
}

// codemodeShare returns by how many characters an active codemode lengthens a request that has some MCP tools,
// apart from its notes on those that are declared.
func codemodeShare(tools []Tool, c Conditions) int {
	length, sizes := codemodeLength, ownTools
	if c.since(9) {
		length, sizes = codemodeLengthSince, ownToolsSince
	}
	var signatures []int
	for _, name := range c.DefaultTools {
		if c.CodemodeMode.Value == "only" {
			length -= sizes[name].declared
			signatures = append(signatures, sizes[name].signature)
		} else {
			length += sizes[name].note
		}
	}
	if c.since(9) { // it spells out its own tools whatever the budget, and servers' tools come too late
		for _, signature := range signatures {
			length += signature
		}
		return length
	}
	groups := map[string][]int{"": signatures}
	for _, tool := range tools {
		if tool.Rule.Exposure != pi.Direct || tool.Route == Declared {
			continue
		}
		namespace := ""
		if tool.Server != nil {
			namespace = pi.Namespace(tool.Server.Name)
		}
		if groups[namespace] == nil && tool.Server != nil {
			length += headingLength + len(namespace) + quotedLength(tool.Server.Description)
		}
		groups[namespace] = append(groups[namespace], tool.signatureLength())
	}
	return length + withinBudget(groups, c.InlineBudget.Value)
}

// withinBudget returns the length of the signatures that fit. Groups take turns to place their shortest.
func withinBudget(groups map[string][]int, tokens float64) int {
	for _, group := range groups {
		slices.Sort(group)
	}
	length := 0
	names := slices.Sorted(maps.Keys(groups))
	for turn := 0; len(names) > 0; turn++ {
		var remaining []string
		for _, name := range names {
			if group := groups[name]; turn < len(group) && float64(toTokens(length+group[turn])) <= tokens {
				length += group[turn]
				remaining = append(remaining, name)
			}
		}
		names = remaining
	}
	return length
}

// noteLength measures the sentence that tells scripts what a declared tool returns. It names the result's fields.
func (t Tool) noteLength() int {
	if t.Server == nil {
		return resourceTools[t.Name].note
	}
	length := resultNoteLength + len(t.CallName)
	schema := gjson.Parse(t.offered.OutputSchema)
	fields := schema.Get("properties")
	if !fields.IsObject() {
		return length
	}
	length += len(": { }")
	required := schema.Get("required").Raw
	for name := range fields.ForEach {
		length += len(name.Str + ", ")
		if !strings.Contains(required, name.Raw) {
			length += len("?")
		}
	}
	return length
}

// signatureLength estimates the TypeScript in which codemode spells out a tool.
func (t Tool) signatureLength() int {
	if t.Server == nil {
		return resourceTools[t.Name].signature
	}
	types := typeLength(gjson.Parse(t.offered.Schema)) + typeLength(gjson.Parse(t.offered.OutputSchema))
	return signatureLength + 2*len(t.CallName) + quotedLength(description(t.Server.Name, *t.offered)) + types
}

func typeLength(schema gjson.Result) int {
	const comment = len(`  // \n`)
	length := 0
	for _, value := range schema.Get("enum").Array() {
		length += quotedLength(value.Raw) + len(" | ")
	}
	for _, variant := range slices.Concat(schema.Get("anyOf").Array(), schema.Get("oneOf").Array()) {
		length += typeLength(variant) + len(" | ")
	}
	if items := schema.Get("items"); items.IsObject() {
		length += len("Array<>") + typeLength(items)
	}
	for name, property := range schema.Get("properties").ForEach {
		length += len(`  ?: ;\n`) + len(name.Str) + typeLength(property)
		if text := property.Get("description").Str; text != "" {
			length += comment + quotedLength(text)
		}
		for _, keyword := range constraints {
			if value := property.Get(keyword); value.Exists() {
				length += comment + len("@ "+keyword) + quotedLength(value.Raw)
			}
		}
	}
	return cmp.Or(length, len("unknown"))
}
