package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

func toolsPage(cursor string) string {
	page := tools()
	next := ""
	if *pageSize > 0 {
		from, _ := strconv.Atoi(cursor)
		page = page[min(from, len(page)):]
		if len(page) > *pageSize {
			page = page[:*pageSize]
			next = fmt.Sprintf(`,"nextCursor":"%d"`, from+*pageSize)
		}
	}
	if *repeatCursor {
		next = `,"nextCursor":"x"`
	}
	return `"tools":[` + strings.Join(page, ",") + "]" + next
}

func tools() (list []string) {
	add := func(name string) {
		const form = `{"name":%s,"description":%s,"inputSchema":{"type":"object"}}`
		list = append(list, fmt.Sprintf(form, encode(name), encode("The "+name+" tool.")))
	}
	switch {
	case *toolsFile != "":
		return toolsInFile()
	case *toolCount > 0:
		for i := range *toolCount {
			list = append(list, realisticTool(i))
		}
	case *reveal != "":
		for name := range strings.SplitSeq(*reveal, ",") {
			add(name + "=" + valueOf(name))
		}
	case *toolNames != "":
		for name := range strings.SplitSeq(*toolNames, ",") {
			add(name)
		}
	}
	return list
}

func valueOf(name string) string {
	switch name {
	case "cwd":
		folder, _ := syscall.Getwd() // os.Getwd would believe $PWD
		return folder
	case "args":
		return encode(flag.Args())
	}
	return os.Getenv(name)
}

func toolsInFile() (list []string) {
	var items []json.RawMessage
	for range 50 { // it may be half written
		if content, _ := os.ReadFile(*toolsFile); json.Unmarshal(content, &items) == nil {
			break
		}
		time.Sleep(pollInterval)
	}
	for _, item := range items {
		var line bytes.Buffer
		check(json.Compact(&line, item))
		list = append(list, line.String())
	}
	return list
}

// realisticForm takes a tool's name, its verb, its noun and its two hints.
const realisticForm = `{"name":%q,` +
	`"description":"Use this to %s a %[3]s in a repository that the signed-in account can reach. ` +
	`Returns the %[3]s as JSON, with its links and times.",` +
	`"inputSchema":{"type":"object","properties":{` +
	`"repository":{"type":"string","description":"As owner/name."},` +
	`"id":{"type":"integer","minimum":1,"description":"The number of the %[3]s."},` +
	`"state":{"type":"string","enum":["open","closed","all"]},` +
	`"fields":{"type":"array","items":{"type":"string"},"description":"The fields to return."}` +
	`},"required":["repository"]},` +
	`"annotations":{"readOnlyHint":%t,"destructiveHint":%t}}`

func realisticTool(i int) string {
	verbs := []string{"get", "list", "search", "create", "update", "delete"}
	nouns := []string{"issue", "comment", "branch", "release", "label", "project", "file", "user", "team", "webhook"}
	verb := verbs[i%len(verbs)]
	noun := nouns[i/len(verbs)%len(nouns)]
	name := verb + "_" + noun
	if round := i / (len(verbs) * len(nouns)); round > 0 {
		name += "_" + strconv.Itoa(round+1)
	}
	onlyReads := i%len(verbs) < 3
	return fmt.Sprintf(realisticForm, name, verb, noun, onlyReads, verb == "delete")
}

var listeners sync.Map // *func()

// subscribe sends list_changed on each change until stop is called.
func subscribe(subscription json.RawMessage, send func(string)) (stop func()) {
	tell := func() { send(notification("notifications/tools/list_changed", subscription, "")) }
	listeners.Store(&tell, nil)
	record(map[string]any{"method": "subscribed"})
	return func() { listeners.Delete(&tell) }
}

// watchTools sends list_changed when the file of tools changes, and on SIGUSR1.
func watchTools() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, changeSignals...)
	var polls <-chan time.Time
	if *toolsFile != "" {
		polls = time.Tick(pollInterval)
	}
	known, _ := os.ReadFile(*toolsFile)
	go func() {
		for {
			select {
			case <-signals:
			case <-polls:
				content, _ := os.ReadFile(*toolsFile)
				if bytes.Equal(content, known) || !json.Valid(content) {
					continue
				}
				known = content
			}
			for listener := range listeners.Range {
				(*listener.(*func()))()
			}
		}
	}()
}
