// Fakeserver is an MCP server for tests and benchmarks. It writes JSON-RPC by
// hand, so it starts at once and can break the protocol in ways that no SDK would.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
	"time"
)

var (
	overHTTP  = flag.Bool("http", false, "serve Streamable HTTP on 127.0.0.1 and print the URL")
	port      = flag.Int("port", 0, "with -http, the port; 0 picks a free one")
	streams   = flag.Bool("sse", false, "with -http, answer in event streams")
	withMark  = flag.Bool("bom", false, "with -http, start each answer with a byte order mark")
	lineEnd   = flag.String("line-end", "\n", "with -http, what ends a line of an event stream")
	needs     = flag.String("require", "", "with -http, answer 401 without this `Header: value`")
	era       = flag.String("era", "session", "`protocol`: session (2025-11-25), stateless (2026-07-28) or both")
	resources = flag.Bool("resources", false, "offer resources")
	pidFile   = flag.String("pid-file", "", "write the process ID to this `file`")
	journal   = flag.String("record", "", "append the start and each message received to this `file`, as JSON lines")

	toolNames = flag.String("tools", "echo", "comma-separated tool `names`")
	toolCount = flag.Int("count", 0, "offer this many realistic tools instead")
	toolsFile = flag.String("tools-file", "", "offer the JSON array in this `file`, and tell of changes")
	reveal    = flag.String("reveal", "", "name the tools after the values of these `variables`, cwd or args")
	pageSize  = flag.Int("page", 0, "list this many tools to a page")

	delay        = flag.Duration("delay", 0, "wait before serving")
	gate         = flag.String("wait-for", "", "serve only once this `file` exists")
	hangOn       = flag.String("hang", "", "never answer this `method`")
	banner       = flag.String("banner", "", "print this `line` on stdout first")
	complaint    = flag.String("stderr", "", "print this `line` on stderr first")
	noise        = flag.Int("stderr-bytes", 0, "print this many bytes on stderr first")
	exitCode     = flag.Int("exit", -1, "exit with this `code`: at once, or with -exit-when")
	exitWhen     = flag.String("exit-when", "", "exit once this `file` exists, removing it")
	stringIDs    = flag.Bool("string-ids", false, "echo request IDs as strings")
	repeatCursor = flag.Bool("repeat-cursor", false, "end every page with the cursor x")
	strict       = flag.Bool("strict", false, "exit after a method of the other era")
	flood        = flag.String("flood", "", "over stdio, send this raw `line` without end once the tools are listed")
	floodStderr  = flag.Bool("flood-stderr", false, "send the flood to stderr")
	deaf         = flag.Bool("deaf", false, "over stdio, stop reading once the tools are listed")
	listSize     = flag.Int("list-bytes", 0, "pad the answer to tools/list to this many bytes")
	aside        = flag.String("send", "", "send this raw `message` before each tool list")

	replies, failures = byMethod{}, byMethod{}
)

// byMethod is a repeatable METHOD=TEXT flag.
type byMethod map[string]string

func (m byMethod) String() string { return "" }

func (m byMethod) Set(pair string) error {
	method, text, _ := strings.Cut(pair, "=")
	m[method] = text
	return nil
}

func main() {
	flag.Var(replies, "reply", "`METHOD=JSON`: answer with this raw result (repeatable)")
	flag.Var(failures, "fail", "`METHOD=CODE`: answer with this error (repeatable)")
	flag.Parse()
	log.SetFlags(0)
	watchTools()
	if *pidFile != "" { // by rename, so that a reader never sees half
		check(os.WriteFile(*pidFile+".new", []byte(strconv.Itoa(os.Getpid())), 0o600))
		check(os.Rename(*pidFile+".new", *pidFile))
	}
	record(map[string]any{"method": "start"})
	misbehave()
	if *overHTTP {
		serveHTTP()
	} else {
		serveStdio()
	}
}

func misbehave() {
	if *banner != "" {
		fmt.Println(*banner)
	}
	for line, left := strings.Repeat("noise ", 170)+"\n", *noise; left > 0; left -= len(line) {
		fmt.Fprint(os.Stderr, line)
	}
	if *complaint != "" {
		log.Print(*complaint)
	}
	if *exitWhen != "" {
		go func() {
			awaitFile(*exitWhen)
			check(os.Remove(*exitWhen))
			os.Exit(max(*exitCode, 0))
		}()
	} else if *exitCode >= 0 {
		os.Exit(*exitCode)
	}
	time.Sleep(*delay)
	if *gate != "" {
		awaitFile(*gate)
	}
}

const pollInterval = 20 * time.Millisecond

func awaitFile(path string) {
	for _, err := os.Stat(path); err != nil; _, err = os.Stat(path) {
		time.Sleep(pollInterval)
	}
}

func record(event map[string]any) {
	if *journal == "" {
		return
	}
	file, err := os.OpenFile(*journal, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	check(err)
	defer file.Close()
	check(json.NewEncoder(file).Encode(event))
}

func encode(value any) string {
	text, err := json.Marshal(value)
	check(err)
	return string(text)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
