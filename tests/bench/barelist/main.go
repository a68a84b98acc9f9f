// Barelist is the floor for listing servers. It greets every server in an mcp.json at once, asks
// for its tools, stops it, and prints the number of tools. It parses and checks next to nothing.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize",` +
		`"params":{"protocolVersion":"2025-11-25","capabilities":{},` +
		`"clientInfo":{"name":"barelist","version":"1"}}}`
	initialized = `{"jsonrpc":"2.0","method":"notifications/initialized"}`
	listTools   = `{"jsonrpc":"2.0","id":2,"method":"tools/list"}`
)

type server struct {
	Command, URL string
	Args         []string
}

func main() {
	var config struct{ MCPServers map[string]server }
	check(json.Unmarshal(must(os.ReadFile(os.Args[1])), &config))
	var tools atomic.Int64
	var all sync.WaitGroup
	for _, s := range config.MCPServers {
		list := s.overStdio
		if s.URL != "" {
			list = s.overHTTP
		}
		all.Go(func() { tools.Add(int64(bytes.Count(list(), []byte(`"inputSchema"`)))) })
	}
	all.Wait()
	fmt.Println(tools.Load())
}

func (s server) overStdio() []byte {
	cmd := exec.Command(s.Command, s.Args...)
	input, output := must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe()))
	check(cmd.Start())
	ask := func(message string) (answer []byte) {
		fmt.Fprintln(input, message)
		for !bytes.Contains(answer, []byte(`"result"`)) {
			answer = must(output.ReadBytes('\n'))
		}
		return answer
	}
	ask(initialize)
	tools := ask(initialized + "\n" + listTools)
	check(cmd.Process.Signal(syscall.SIGTERM))
	_ = cmd.Wait() // it reports the signal
	return tools
}

func (s server) overHTTP() []byte {
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	send := func(method, message string) []byte {
		request := must(http.NewRequest(method, s.URL, strings.NewReader(message)))
		request.Header = header.Clone()
		response, err := http.DefaultClient.Do(request)
		check(err)
		defer response.Body.Close()
		if session := response.Header.Get("Mcp-Session-Id"); session != "" {
			header.Set("Mcp-Session-Id", session)
		}
		return must(io.ReadAll(response.Body))
	}
	send(http.MethodPost, initialize)
	defer send(http.MethodDelete, "")
	send(http.MethodPost, initialized)
	return send(http.MethodPost, listTools)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
