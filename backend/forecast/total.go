package forecast

import (
	"strings"

	"patchbay/backend/pi"
)

// Lengths in a request's JSON, measured from the real Pi. tests/model checks the totals that come of them.
const (
	wrapperLength = len(`{"type":"function","function":},`)
	searchLength  = 725 // tool_search's declaration, and its line in the prompt

	codemodeLength      = 1770 // codemode's declaration, and its lines in the prompt
	codemodeLengthSince = 1745 // from Pi 1.9

	serversFrameLength  = 87  // the tags and first sentence of the mcp_servers section
	serversHintLength   = 60  // its sentence on each way of reaching tools that is in use
	codemodeFrameLength = 131 // the tags and heading of the codemode section
	connectingLength    = 79  // its remark on a server that has not connected yet
	maxSummaryLength    = 250
	maxSectionLength    = 4096
)

// A Total is all that MCP adds to Pi's first request, in tokens.
type Total struct {
	Tools    int // the declared tools' names, descriptions and schemas
	Framing  int // what the request puts around each of them
	Codemode int // that tool if servers switch it on, with what it adds to or takes from other tools
	Search   int // tool_search, if servers switch it on
	Prompt   int // the list of servers in the system prompt
}

// Sum adds up the parts.
func (t Total) Sum() int { return t.Tools + t.Framing + t.Codemode + t.Search + t.Prompt }

// total compares a forecast with the request that Pi would send with no MCP at all.
func (f Forecast) total(servers []Server, c Conditions) Total {
	if !c.has(pi.BuiltinMCP) {
		return Total{}
	}
	var total Total
	for _, tool := range f.Tools {
		if tool.Route == Declared {
			total.Tools += tool.Tokens
		}
	}
	total.Framing = toTokens(f.Count(Declared) * wrapperLength)
	if f.Codemode {
		total.Codemode = toTokens(codemodeShare(f.Tools, c))
	}
	if activatesCodemode(nil, nil, c) {
		total.Codemode -= toTokens(codemodeShare(nil, c))
	}
	if f.Search && !activatesSearch(nil, c) {
		total.Search = toTokens(searchLength)
	}
	total.Prompt = toTokens(promptLength(servers, c))
	return total
}

// promptLength measures the section that names each server with tools that are not declared.
// The first request waits only for servers with direct tools, so it names even those that will fail.
func promptLength(servers []Server, c Conditions) int {
	var listed []Server
	for _, server := range servers {
		if server.Uses(pi.Codemode) || server.Uses(pi.Deferred) {
			listed = append(listed, server)
		}
	}
	switch {
	case len(listed) == 0:
		return 0
	case c.since(10) && activatesCodemode(servers, nil, c): // a demoted tool switches it on too late for this
		return codemodeSectionLength(listed)
	}
	return serversSectionLength(listed)
}

func codemodeSectionLength(listed []Server) int {
	heads := 0
	var summaries []string
	for _, server := range listed {
		heads += len(`- `+pi.Namespace(server.Name)+"\n") + connectingLength
		summaries = append(summaries, server.Description)
	}
	escapes := len(listed) // each line end takes two characters in JSON
	return codemodeFrameLength + heads + escapes + summariesLength(summaries, maxSectionLength-heads)
}

func serversSectionLength(listed []Server) int {
	length := serversFrameLength
	ways := map[string]bool{}
	var summaries []string
	for _, server := range listed {
		way := pi.SearchTool
		if server.Uses(pi.Codemode) {
			way = pi.CodemodeTool
		}
		ways[way] = true
		length += len(`- ` + pi.Namespace(server.Name) + ` (` + way + `)` + "\n")
		summary := server.Description
		if summary == "" && server.Uses(pi.Direct) { // Pi has waited for it, and so has its instructions
			summary = server.Instructions
		}
		summaries = append(summaries, summary)
	}
	length += len(ways) * serversHintLength
	escapes := len(listed)
	return min(length, maxSectionLength) + escapes + summariesLength(summaries, maxSectionLength-length)
}

// summariesLength measures the first lines of some texts, cut evenly to fit the room that a section has left.
func summariesLength(texts []string, room int) int {
	const separator = len(": ")
	most := min(maxSummaryLength, room/len(texts)-separator)
	length := 0
	for _, text := range texts {
		first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		if kept := min(quotedLength(first), most); kept > 0 {
			length += separator + kept
		}
	}
	return length
}
