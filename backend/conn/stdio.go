package conn

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"patchbay/backend/launcher"
	"patchbay/backend/logring"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
)

// A stdioTransport is the SDK's transport to a server process.
type stdioTransport struct {
	session  *Session
	process  *proc.Process
	logStart int
	incoming chan jsonrpc.Message
	outgoing chan []byte
	drained  sync.WaitGroup
}

func startStdio(s *Session, program proc.Spec) (*stdioTransport, error) {
	logStart := s.spec.Log.Last()
	process, err := proc.Start(program)
	if err != nil {
		return nil, launcher.Explain(s.spec.Launch, problem.From(err))
	}
	t := &stdioTransport{
		session:  s,
		process:  process,
		logStart: logStart,
		incoming: make(chan jsonrpc.Message),
		outgoing: make(chan []byte, 256),
	}
	stdoutEnded := make(chan struct{})
	t.drained.Go(func() {
		defer process.Stderr.Close()
		s.spec.Log.AddLines(logring.Stderr, process.Stderr)
	})
	t.drained.Go(func() {
		defer close(stdoutEnded)
		defer process.Stdout.Close()
		t.readMessages()
	})
	go t.writeMessages()
	go t.watchExit(stdoutEnded)
	return t, nil
}

func (t *stdioTransport) readMessages() {
	output := bufio.NewReader(t.process.Stdout)
	for {
		line, err := readLine(output)
		if errors.Is(err, errOversized) {
			t.session.end(err)
		}
		if err != nil {
			return
		}
		message, isProtocol := t.session.wire.admit(line)
		if !isProtocol && len(bytes.TrimSpace(line)) > 0 {
			t.session.spec.Log.Add(logring.Stdout, string(line))
		}
		if message != nil {
			select {
			case t.incoming <- message:
			case <-t.session.life.Done():
			}
		}
	}
}

// readLine gives each line its own memory. A bufio.Scanner would keep
// room for the longest line for as long as the server runs.
func readLine(reader *bufio.Reader) ([]byte, error) {
	var parts [][]byte
	size := 0
	for {
		part, continues, err := reader.ReadLine()
		if err != nil && size == 0 {
			return nil, err
		}
		size += len(part)
		if size > MaxMessage {
			return nil, errOversized
		}
		parts = append(parts, bytes.Clone(part))
		if !continues {
			return bytes.Join(parts, nil), nil
		}
	}
}

// writeMessages runs apart from the callers, so a server that stops reading blocks none of them.
func (t *stdioTransport) writeMessages() {
	for {
		select {
		case line := <-t.outgoing:
			_, _ = t.process.Stdin.Write(line) // a closed pipe shows up as an exit or a timeout
		case <-t.session.life.Done():
			return
		}
	}
}

// watchExit ends the session when the process exits or closes its output, once its last words are in the log.
func (t *stdioTransport) watchExit(stdoutEnded <-chan struct{}) {
	const lastWords = 200 * time.Millisecond
	select {
	case <-t.process.Exited():
	case <-stdoutEnded:
		select {
		case <-t.process.Exited():
		case <-time.After(lastWords):
			t.session.end(problem.New(problem.Exited, "The server closed its output.").Seen(t.evidence()))
			return
		}
	}
	t.process.EndOutput()
	drained := make(chan struct{})
	go func() {
		t.drained.Wait()
		close(drained)
	}()
	select {
	case <-drained:
	case <-time.After(lastWords): // pipes have no deadlines on Windows
	}
	if t.session.life.Err() != nil {
		return // the session has its cause already, so the output need not be searched for one
	}
	t.session.end(exitProblem(t.process.State()).Seen(t.evidence()).Try("Its log has the rest of what it printed."))
}

func exitProblem(state *os.ProcessState) *problem.Problem {
	if state.ExitCode() < 0 {
		return problem.New(problem.Exited, "The server was ended by a %v.", state)
	}
	return problem.New(problem.Exited, "The server exited with code %d.", state.ExitCode())
}

// evidence returns the line of this process's output that best explains a failure.
func (t *stdioTransport) evidence() string {
	return tellingLine(t.session.spec.Log.Since(t.logStart))
}

func (t *stdioTransport) Connect(context.Context) (mcp.Connection, error) { return t, nil }

func (t *stdioTransport) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-t.incoming:
		return message, nil
	case <-t.session.life.Done():
		return nil, io.EOF
	}
}

func (t *stdioTransport) Write(ctx context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	t.session.wire.sending(ctx, string(line))
	select {
	case t.outgoing <- append(line, '\n'):
		return nil
	default:
		stalled := problem.New(problem.Timeout, "The server stopped reading its input.")
		t.session.end(stalled)
		return stalled
	}
}

// Close is the SDK's half of closing; Session.Close stops the process.
func (t *stdioTransport) Close() error {
	t.session.end(errClosed)
	return nil
}

func (t *stdioTransport) SessionID() string { return "" }
