package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

const (
	sessionProtocol   = "2025-11-25"
	statelessProtocol = "2026-07-28"
	identity          = `{"name":"fakeserver","version":"1.0.0"}`
)

type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params struct {
		Meta      map[string]any  `json:"_meta"`
		Cursor    string          `json:"cursor"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"params"`
}

// receive reads a message, and records it with its HTTP headers, if any.
func receive(text []byte, headers http.Header) (m message) {
	if json.Unmarshal(text, &m) == nil {
		record(map[string]any{"method": m.Method, "message": json.RawMessage(text), "headers": headers})
	}
	return m
}

func (m message) wantsAnswer() bool { return m.ID != nil && m.Method != "" }

func (m message) isStateless() bool {
	return m.Method != "initialize" && m.Params.Meta["io.modelcontextprotocol/protocolVersion"] == statelessProtocol
}

func (m message) isOfOtherEra() bool {
	return *era != "both" && m.isStateless() != (*era == "stateless")
}

func (m message) isSubscription() bool {
	return m.Method == "subscriptions/listen" && !m.isOfOtherEra() && failures[m.Method] == ""
}

// answer returns the messages that a request gets, the response last.
func answer(m message) []string {
	id := string(m.ID)
	if *stringIDs {
		id = encode(strings.Trim(id, `"`))
	}
	respond := func(key, value string) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,%q:%s}`, id, key, value) }
	refuse := func(code, text, data string) []string {
		return []string{respond("error", fmt.Sprintf(`{"code":%s,"message":%q,"data":%s}`, code, text, data))}
	}
	switch {
	case m.Method == *hangOn:
		return nil
	case failures[m.Method] != "":
		return refuse(failures[m.Method], "refused on purpose", "null")
	case replies[m.Method] != "":
		return []string{respond("result", replies[m.Method])}
	case m.isOfOtherEra() && *era == "stateless":
		versions := fmt.Sprintf(`{"supported":[%q],"requested":%q}`, statelessProtocol, sessionProtocol)
		return refuse("-32022", "unsupported protocol version", versions)
	case m.isSubscription():
		const granted = `,"notifications":{"toolsListChanged":true}`
		return []string{notification("notifications/subscriptions/acknowledged", m.ID, granted)}
	}
	fields, known := result(m)
	if !known || m.isOfOtherEra() {
		return refuse("-32601", "method not found", "null")
	}
	if m.isStateless() { // with a long life, so that a client which caches lists shows it
		fields = strings.TrimSuffix(`"resultType":"complete","ttlMs":3600000,"cacheScope":"private",`+fields, ",")
	}
	if m.Method == "tools/list" && *listSize > 0 {
		fields += strings.Repeat(" ", *listSize-len(respond("result", "{"+fields+"}")))
	}
	if m.Method == "tools/list" && *aside != "" {
		return []string{*aside, respond("result", "{"+fields+"}")}
	}
	return []string{respond("result", "{"+fields+"}")}
}

// result returns the members of a request's result.
func result(m message) (fields string, known bool) {
	capabilities := `"capabilities":{"tools":{"listChanged":true}}`
	if *resources {
		capabilities = `"capabilities":{"tools":{"listChanged":true},"resources":{}}`
	}
	switch m.Method {
	case "initialize":
		return fmt.Sprintf(`"protocolVersion":%q,%s,"serverInfo":%s`, sessionProtocol, capabilities, identity), true
	case "server/discover":
		const form = `"supportedVersions":[%q],%s,"_meta":{"io.modelcontextprotocol/serverInfo":%s}`
		return fmt.Sprintf(form, statelessProtocol, capabilities, identity), true
	case "ping":
		return "", !m.isStateless()
	case "tools/list":
		return toolsPage(m.Params.Cursor), true
	case "tools/call":
		arguments := cmp.Or(string(m.Params.Arguments), "{}")
		return fmt.Sprintf(`"content":[{"type":"text","text":%s}]`, encode(arguments)), true
	case "resources/list":
		return `"resources":[{"uri":"fake://note","name":"note","mimeType":"text/plain"}]`, *resources
	case "resources/templates/list":
		return `"resourceTemplates":[]`, *resources
	case "resources/read":
		return `"contents":[{"uri":"fake://note","mimeType":"text/plain","text":"A note."}]`, *resources
	}
	return "", false
}

// notification returns a message for a subscription, or with none for the session.
func notification(method string, subscription json.RawMessage, moreParams string) string {
	if subscription == nil {
		return fmt.Sprintf(`{"jsonrpc":"2.0","method":%q}`, method)
	}
	const form = `{"jsonrpc":"2.0","method":%q,"params":{"_meta":{"io.modelcontextprotocol/subscriptionId":%s}%s}}`
	return fmt.Sprintf(form, method, subscription, moreParams)
}
