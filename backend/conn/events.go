package conn

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// copyEvents passes a server-sent event stream through the wire, and returns the last event ID.
func (l *link) copyEvents(sdk io.Writer, source io.Reader) (lastID string, err error) {
	lines := bufio.NewScanner(source)
	lines.Buffer(nil, MaxMessage+len("data: \r\n"))
	var event, data []byte
	isMessage := true
	flush := func() error {
		if isMessage && len(data) > 0 {
			if message, _ := l.session.wire.admit(data); message != nil {
				encoded, _ := jsonrpc.EncodeMessage(message) // the wire built it
				event = fmt.Appendf(event, "data: %s\n", encoded)
			}
		}
		var err error
		if len(event) > 0 {
			_, err = sdk.Write(append(event, '\n'))
		}
		event, data, isMessage = nil, nil, true
		return err
	}
	for lines.Scan() {
		field, value, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		value = bytes.TrimPrefix(value, []byte(" "))
		switch string(field) {
		case "data":
			data = append(append(data, value...), '\n')
		case "event":
			isMessage = len(value) == 0 || string(value) == "message"
		case "id":
			lastID = string(value)
			fallthrough
		case "retry":
			event = fmt.Appendf(event, "%s: %s\n", field, value)
		}
		if len(data) > MaxMessage+len("\n") || len(event) > MaxMessage {
			return lastID, errOversized
		}
		if len(lines.Bytes()) == 0 {
			if err := flush(); err != nil {
				return lastID, err
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return lastID, errOversized
	}
	return lastID, flush()
}

// standingStream answers the SDK's GET at once with a stream that lasts as long
// as the session, and reopens the real one behind it. Left to itself the SDK
// waits for ever on late headers, and ends the session after six idle streams.
func (l *link) standingStream(request *http.Request) *http.Response {
	reader, writer := io.Pipe()
	go func() {
		defer writer.Close()
		life := l.session.life
		request := request.Clone(life)
		for pause := time.Second; life.Err() == nil; pause = min(2*pause, maxRetryPause) {
			openedAt := time.Now()
			if !l.relay(writer, request) {
				break
			}
			if time.Since(openedAt) > maxRetryPause {
				pause = time.Second
			}
			signal(l.session.doubts)
			if sleep(life, pause) {
				signal(l.session.toolsChanged) // a change may have fallen in the gap
			}
		}
		<-life.Done()
	}()
	return &http.Response{
		StatusCode: http.StatusOK,
		Header:     http.Header{"Content-Type": {eventStream}},
		Body:       reader,
		Request:    request,
	}
}

// relay copies one GET stream, and reports whether another is worth opening.
func (l *link) relay(sdk io.Writer, request *http.Request) bool {
	response, err := l.send(request)
	if err != nil {
		return true
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK || mediaType(response) != eventStream {
		return isTransientStatus(response.StatusCode)
	}
	if lastID, _ := l.copyEvents(sdk, response.Body); lastID != "" {
		request.Header.Set("Last-Event-ID", lastID)
	}
	return true
}

// speaksLegacySSE reports whether the URL is the event stream of the transport that Streamable HTTP replaced.
func (l *link) speaksLegacySSE(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, l.endpoint, nil)
	if err != nil {
		return false
	}
	request.Header.Set("Accept", eventStream)
	token, _ := l.lastToken.Load().(string)
	response, err := l.follow(request, token)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	for lines := bufio.NewScanner(io.LimitReader(response.Body, maxErrorBody)); mediaType(response) == eventStream && lines.Scan(); {
		if name, ok := bytes.CutPrefix(lines.Bytes(), []byte("event:")); ok {
			return string(bytes.TrimSpace(name)) == "endpoint"
		}
	}
	return false
}
