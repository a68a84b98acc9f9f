package sessions

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"patchbay/backend/pi"
)

const (
	// Unmeasured is the duration or size of a call for which Pi recorded none.
	Unmeasured = -1

	imageCharacters = 4800 // what Pi counts for an image of any size
	textFraming     = len(`{"type":"text","text":""}`)
	nestedCallsEnd  = 32 // how near the end of a line the last field of nestedCalls lies
)

// A Mention is a way in which a session names a server or a tool without calling it.
type Mention int

// The mentions.
const (
	Listed   Mention = iota // the prompt lists this namespace
	Declared                // requests declare the tool with this name
	Loaded                  // tool_search found the tool with this name
)

// A Place is where a call is in its file.
type Place struct {
	Line int64 // the offset of its result
	Step int   // for a call that a script made, which one, from 1
}

// A Call is one use of an MCP tool.
type Call struct {
	Place
	Entry        string // with the time and the step, this is the same in every fork
	Time         time.Time
	Name         string // the model's name for the tool
	Server, Tool string // the true names, where Pi recorded them
	Failed       bool
	Milliseconds int
	Characters   int // of the result that the model was given
}

// An entry is a line whose type is message.
type entry struct {
	text   string
	offset int64
	time   time.Time
}

// message returns the entry's message without scanning to its end, which is most of the time saved on most lines.
func (e entry) message() gjson.Result {
	_, rest, _ := strings.Cut(e.text, `"message":`)
	return gjson.Parse(rest)
}

// visitMessage tells a visitor what an entry says, and reports whether it could be read.
func visitMessage(e entry, visitor Visitor) bool {
	message := e.message()
	switch message.Get("role").Str {
	case "":
		return false
	case "system":
		visitSystem(message, visitor)
	case "toolResult":
		// Any tool can call others. Pi then ends the line with nestedCalls, and that with "complete".
		name := message.Get("toolName").Str
		hasNested := strings.Contains(e.text[max(0, len(e.text)-nestedCallsEnd):], `"complete"`)
		if isMCP(name) || name == pi.CodemodeTool || name == pi.SearchTool || hasNested {
			return visitResult(e, name, visitor)
		}
	}
	return true
}

func isMCP(name string) bool {
	return strings.HasPrefix(name, pi.ToolPrefix) || slices.Contains(pi.ResourceTools, name)
}

func visitSystem(message gjson.Result, visitor Visitor) {
	for key, value := range message.ForEach {
		switch key.Str {
		case "sections":
			visitSection(value.Get("mcp_servers").Str, visitor)
			visitSection(value.Get("codemode").Str, visitor)
		case "toolsAdded":
			for _, tool := range value.ForEach {
				if name := tool.Get("name").Str; strings.HasPrefix(name, pi.ToolPrefix) {
					visitor.Mention(Declared, name)
				}
			}
		}
	}
}

// visitSection reads a part of the prompt in which each server has a line that starts "- mcp__name".
func visitSection(section string, visitor Visitor) {
	for line := range strings.Lines(section) {
		if item, ok := strings.CutPrefix(line, "- "); ok && strings.HasPrefix(item, pi.ToolPrefix) {
			end := strings.IndexAny(item+"\n", " :\n")
			visitor.Mention(Listed, item[:end])
		}
	}
}

// A result holds the fields of a tool's result.
type result struct {
	callID, content, details, nested, isError, duration gjson.Result
}

// parseResult reads the fields in one pass, since the content among them may be large.
func parseResult(message gjson.Result) (r result) {
	for key, value := range message.ForEach {
		switch key.Str {
		case "toolCallId":
			r.callID = value
		case "content":
			r.content = value
		case "details":
			r.details = value
		case "nestedCalls":
			r.nested = value
		case "isError":
			r.isError = value
		case "durationMs":
			r.duration = value
		}
	}
	return r
}

// steps returns the calls that a tool made. The documented list stops at 256. Codemode's own has them all, and
// tells a cancelled call from a failed one, but lacks those that were made by a tool that the script called.
func (r result) steps() []gjson.Result {
	nested := r.nested.Get("calls").Array()
	if own := r.details.Get("calls").Array(); len(own) >= len(nested) {
		return own
	}
	return nested
}

func visitResult(e entry, name string, visitor Visitor) bool {
	r := parseResult(e.message())
	if !r.isError.Exists() && !gjson.Valid(e.text) { // it was cut short, and the next entry follows on its line
		return false
	}
	base := Call{Place: Place{Line: e.offset}, Entry: gjson.Get(e.text, "id").Str, Time: e.time}
	switch {
	case isMCP(name):
		call := base
		call.Name = name
		call.Server, call.Tool = r.details.Get("server").Str, r.details.Get("tool").Str
		call.Failed = r.isError.Bool()
		call.Milliseconds = milliseconds(r.duration)
		call.Characters = characters(r.content)
		visitCall(call, visitor)
	case name == pi.SearchTool:
		for _, loaded := range r.details.Get("loaded").Array() {
			visitor.Mention(Loaded, loaded.Str)
		}
	default:
		for i, step := range r.steps() {
			base.Step = i + 1
			visitStep(base, step, visitor)
		}
	}
	return true
}

func visitStep(call Call, step gjson.Result, visitor Visitor) {
	call.Name = step.Get("name").Str
	if !isMCP(call.Name) {
		return
	}
	if slices.Contains(pi.ResourceTools, call.Name) {
		call.Server, call.Tool = gjson.Get(stepArguments(step), "server").Str, call.Name
	}
	call.Failed = step.Get("status").Str == "error"
	call.Milliseconds = milliseconds(step.Get("durationMs"))
	call.Characters = Unmeasured // only the script sees the result
	visitCall(call, visitor)
}

// stepArguments returns JSON text. Codemode's own list cuts it at 200 characters.
func stepArguments(step gjson.Result) string {
	if whole := step.Get("arguments"); whole.Exists() {
		return whole.Raw
	}
	return step.Get("args").Str
}

// visitCall passes a call on, unless it is of one of Pi's resource tools and names no server.
func visitCall(call Call, visitor Visitor) {
	if call.Server != "" || strings.HasPrefix(call.Name, pi.ToolPrefix) {
		visitor.Call(call)
	}
}

func milliseconds(duration gjson.Result) int {
	if duration.Type != gjson.Number || duration.Num < 0 {
		return Unmeasured
	}
	return int(duration.Num + 0.5)
}

// characters measures a result's content without decoding it, taking each escape as one character.
func characters(content gjson.Result) int {
	if len(content.Raw) <= len("[]") {
		return Unmeasured
	}
	count := 0
	for _, block := range content.ForEach {
		if block.Get("type").Str == "image" {
			count += imageCharacters
			continue
		}
		escapes := strings.Count(block.Raw, `\`) - strings.Count(block.Raw, `\\`)
		count += max(0, utf8.RuneCountInString(block.Raw)-textFraming-escapes)
	}
	return count
}
