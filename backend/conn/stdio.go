package conn

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"patchbay/backend/logring"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
)

// A pipe is the SDK's transport to a server process.
type pipe struct {
	session  *Session
	process  *proc.Process
	logStart int
	incoming chan jsonrpc.Message
	outgoing chan []byte
	drained  sync.WaitGroup
}

func startPipe(s *Session) (*pipe, error) {
	logStart := s.spec.Log.Last()
	process, err := proc.Start(s.spec.process())
	if err != nil {
		return nil, err
	}
	p := &pipe{
		session:  s,
		process:  process,
		logStart: logStart,
		incoming: make(chan jsonrpc.Message),
		outgoing: make(chan []byte, 256),
	}
	stdoutEnded := make(chan struct{})
	p.drained.Go(func() {
		defer process.Stderr.Close()
		s.spec.Log.AddLines(logring.Stderr, process.Stderr)
	})
	p.drained.Go(func() {
		defer close(stdoutEnded)
		defer process.Stdout.Close()
		p.readMessages()
	})
	go p.writeMessages()
	go p.watchExit(stdoutEnded)
	return p, nil
}

func (p *pipe) readMessages() {
	for output := bufio.NewReader(p.process.Stdout); ; {
		line, err := readLine(output)
		if errors.Is(err, errOversized) {
			p.session.end(err)
		}
		if err != nil {
			return
		}
		message, isProtocol := p.session.wire.admit(line)
		if !isProtocol && len(bytes.TrimSpace(line)) > 0 {
			p.session.spec.Log.Add(logring.Stdout, string(line))
		}
		if message != nil {
			select {
			case p.incoming <- message:
			case <-p.session.life.Done():
			}
		}
	}
}

// readLine gives each line its own memory. A bufio.Scanner would hold on to room for the longest for as long as the server runs.
func readLine(reader *bufio.Reader) ([]byte, error) {
	var parts [][]byte
	for size := 0; ; {
		part, continues, err := reader.ReadLine()
		if err != nil && size == 0 {
			return nil, err
		}
		if size += len(part); size > MaxMessage {
			return nil, errOversized
		}
		if parts = append(parts, bytes.Clone(part)); !continues {
			return bytes.Join(parts, nil), nil
		}
	}
}

// writeMessages runs apart from the callers, so a server that stops reading blocks none of them.
func (p *pipe) writeMessages() {
	for {
		select {
		case line := <-p.outgoing:
			_, _ = p.process.Stdin.Write(line) // a closed pipe shows up as an exit or a timeout
		case <-p.session.life.Done():
			return
		}
	}
}

func (p *pipe) watchExit(stdoutEnded <-chan struct{}) {
	const lastWords = 200 * time.Millisecond
	select {
	case <-p.process.Exited():
	case <-stdoutEnded:
		select {
		case <-p.process.Exited():
		case <-time.After(lastWords):
			p.session.end(problem.New(problem.Exited, "The server closed its output.").Seen(p.evidence()))
			return
		}
	}
	p.process.EndOutput()
	drained := make(chan struct{})
	go func() {
		p.drained.Wait()
		close(drained)
	}()
	select {
	case <-drained:
	case <-time.After(lastWords): // pipes have no deadlines on Windows
	}
	p.session.end(exitProblem(p.process.State()).Seen(p.evidence()).Try("Its log has the rest of what it printed."))
}

func exitProblem(state *os.ProcessState) *problem.Problem {
	if state.ExitCode() < 0 {
		return problem.New(problem.Exited, "The server was ended by a %v.", state)
	}
	return problem.New(problem.Exited, "The server exited with code %d.", state.ExitCode())
}

var complaint = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?i)error\b|exception|fatal|panic|not found|no such|no module|missing|required|invalid|denied|cannot|unknown|usage:`,
	)
})

// evidence returns the line that best explains a failure: the last complaint, else the last line.
func (p *pipe) evidence() string {
	var last string
	entries := p.session.spec.Log.Since(p.logStart)
	for _, entry := range slices.Backward(entries[max(0, len(entries)-100):]) {
		line := strings.TrimSpace(entry.Text)
		if (entry.Kind != logring.Stderr && entry.Kind != logring.Stdout) || strings.HasPrefix(line, "at ") ||
			strings.Contains(line, "complete log of this run") {
			continue
		}
		if complaint().MatchString(line) && !strings.HasPrefix(line, "code:") {
			return logring.Shorten(line, 500)
		}
		if last == "" {
			last = line
		}
	}
	return logring.Shorten(last, 500)
}

func (p *pipe) Connect(context.Context) (mcp.Connection, error) { return p, nil }

func (p *pipe) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-p.incoming:
		return message, nil
	case <-p.session.life.Done():
		return nil, io.EOF
	}
}

func (p *pipe) Write(ctx context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	p.session.wire.sending(ctx, string(line))
	select {
	case p.outgoing <- append(line, '\n'):
		return nil
	default:
		stalled := problem.New(problem.Timeout, "The server stopped reading its input.")
		p.session.end(stalled)
		return stalled
	}
}

// Close is the SDK's half of closing; Session.Close stops the process.
func (p *pipe) Close() error {
	p.session.end(errClosed)
	return nil
}

func (p *pipe) SessionID() string { return "" }
