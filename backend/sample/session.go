package sample

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"patchbay/backend/pi"
)

// A Call is one that a sample session made.
type Call struct {
	Server, Tool string
	Arguments    string // JSON text; "" is {}
	Text         string // the result, or the error
	Failed       bool
	Took         time.Duration
}

func (c Call) name() string { return pi.PlainName(c.Server, c.Tool) }

func (c Call) arguments() json.RawMessage {
	if c.Arguments == "" {
		return json.RawMessage("{}")
	}
	return json.RawMessage(c.Arguments)
}

// A Session writes a session file in Pi's format, with only the fields that say how tools were used.
type Session struct {
	bytes.Buffer
	id      string
	clock   time.Time
	entries int
}

type object = map[string]any

// NewSession starts one. A parent makes it a fork.
func NewSession(workspace string, start time.Time, parent string) *Session {
	s := &Session{id: fmt.Sprintf("%x", start.UnixMilli()), clock: start}
	header := object{"type": "session", "version": 3, "id": s.id, "timestamp": s.now(), "cwd": workspace}
	if parent != "" {
		header["parentSession"] = parent
	}
	s.write(header)
	return s
}

// FileName returns a name for its file.
func (s *Session) FileName() string { return s.id + ".jsonl" }

func (s *Session) now() string { return s.clock.UTC().Format(time.RFC3339Nano) }

func (s *Session) write(entry object) {
	_ = json.NewEncoder(&s.Buffer).Encode(entry) // it holds only plain values, and a buffer takes any
}

func (s *Session) say(role string, message object) {
	s.entries++
	s.clock = s.clock.Add(time.Second)
	message["role"] = role
	s.write(object{"type": "message", "id": fmt.Sprint(s.entries), "timestamp": s.now(), "message": message})
}

// Offer lists some servers in the prompt, and declares some tools by the model's names for them.
func (s *Session) Offer(servers, declared []string) {
	var section strings.Builder
	for _, server := range servers {
		section.WriteString("- " + pi.Namespace(server) + "\n")
	}
	var tools []object
	for _, name := range declared {
		tools = append(tools, object{"name": name})
	}
	s.say("system", object{"sections": object{"codemode": section.String()}, "toolsAdded": tools})
}

// use writes the model's request for a tool, and the result.
func (s *Session) use(tool string, arguments any, text string, result object) {
	id := fmt.Sprint("call-", s.entries)
	s.say(
		"assistant",
		object{"content": []object{{"type": "toolCall", "id": id, "name": tool, "arguments": arguments}}},
	)
	result["toolCallId"] = id
	result["toolName"] = tool
	result["content"] = []object{{"type": "text", "text": text}}
	s.say("toolResult", result)
}

// Call makes a call as the model does of a declared tool.
func (s *Session) Call(call Call) {
	s.use(call.name(), call.arguments(), call.Text, object{
		"details":    object{"server": call.Server, "tool": call.Tool},
		"isError":    call.Failed,
		"durationMs": call.Took.Milliseconds(),
	})
}

// Search finds a call's tool with tool_search, which declares it.
func (s *Session) Search(call Call) {
	found := []string{call.name()}
	s.use(pi.SearchTool, object{"query": call.Tool}, "", object{"details": object{"loaded": found}, "isError": false})
	s.say("system", object{"toolsAdded": []object{{"name": call.name()}}})
}

// Script makes some calls from codemode.
func (s *Session) Script(calls ...Call) {
	var steps []object
	for i, call := range calls {
		step := object{
			"id":         fmt.Sprint(i),
			"name":       call.name(),
			"arguments":  call.arguments(),
			"status":     "ok",
			"durationMs": call.Took.Milliseconds(),
		}
		if call.Failed {
			step["status"], step["error"] = "error", call.Text
		}
		steps = append(steps, step)
	}
	nested := object{"calls": steps, "complete": true}
	s.use(pi.CodemodeTool, object{}, "", object{"nestedCalls": nested, "isError": false})
}

// ToolNames returns the model's names for a kit's tools on a server.
func ToolNames(server, kit string) (names []string) {
	for _, t := range kits[kit] {
		names = append(names, pi.PlainName(server, t.name))
	}
	return names
}
