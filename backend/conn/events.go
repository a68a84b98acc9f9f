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

// An event is the server-sent event being read.
type event struct {
	data        []byte
	isOtherKind bool   // it is named, but not "message"
	forSDK      []byte // the lines that the SDK gets: the ID and retry time, by which it resumes a stream
}

// copyEvents passes a server-sent event stream through the wire to the SDK, and returns the last event ID.
func (w *wire) copyEvents(sdk io.Writer, source io.Reader) (lastID string, err error) {
	lines := eventLines(source)
	var current event
	for lines.Scan() {
		if len(lines.Bytes()) == 0 {
			if err := w.passEvent(sdk, current); err != nil {
				return lastID, err
			}
			current = event{}
			continue
		}
		field, value, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		value = bytes.TrimPrefix(value, []byte(" "))
		current.add(string(field), value)
		if string(field) == "id" {
			lastID = string(value)
		}
		if len(current.data) > MaxMessage+len("\n") || len(current.forSDK) > MaxMessage {
			return lastID, errOversized
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return lastID, errOversized
	}
	return lastID, w.passEvent(sdk, current) // Pi takes a last event that lacks its blank line
}

func (e *event) add(field string, value []byte) {
	switch field {
	case "data":
		e.data = append(e.data, value...)
		e.data = append(e.data, '\n')
	case "event":
		e.isOtherKind = len(value) > 0 && string(value) != "message"
	case "id", "retry":
		e.forSDK = fmt.Appendf(e.forSDK, "%s: %s\n", field, value)
	}
}

func (w *wire) passEvent(sdk io.Writer, e event) error {
	text := e.forSDK
	if !e.isOtherKind && len(e.data) > 0 {
		if message, _ := w.admit(e.data); message != nil {
			encoded, _ := jsonrpc.EncodeMessage(message) // cannot fail: the wire built it
			text = fmt.Appendf(text, "data: %s\n", encoded)
		}
	}
	if len(text) == 0 {
		return nil
	}
	_, err := sdk.Write(append(text, '\n'))
	return err
}

// standingStream answers the SDK's GET at once with a stream that lasts as long
// as the session, and reopens the real one behind it. Left to itself the SDK
// waits for ever on late headers, and ends the session after six idle streams.
func (t *httpTransport) standingStream(request *http.Request) *http.Response {
	reader, writer := io.Pipe()
	life := t.session.life
	toServer := request.Clone(life)
	go func() {
		defer writer.Close()
		t.session.keepOpen(life, func(opened func()) bool { return t.relay(writer, toServer, opened) })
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
func (t *httpTransport) relay(sdk io.Writer, request *http.Request, opened func()) bool {
	response, err := t.send(request)
	if err != nil {
		return true
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusBadRequest || response.StatusCode == http.StatusNotFound {
		signal(t.session.probeWanted) // the server has either no such stream or no such session
	}
	if response.StatusCode != http.StatusOK || mediaType(response) != eventStream {
		return isTransientStatus(response.StatusCode)
	}
	opened()
	if lastID, _ := t.session.wire.copyEvents(sdk, response.Body); lastID != "" {
		request.Header.Set("Last-Event-ID", lastID)
	}
	return true
}

// speaksLegacySSE reports whether the URL is the event stream of the transport that Streamable HTTP replaced.
// Such a stream opens with an event named "endpoint".
func (t *httpTransport) speaksLegacySSE(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, t.endpoint, nil)
	if err != nil {
		return false
	}
	request.Header.Set("Accept", eventStream)
	response, err := t.sendWithLastToken(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	if mediaType(response) != eventStream {
		return false
	}
	lines := eventLines(io.LimitReader(response.Body, maxErrorBody))
	for lines.Scan() {
		if name, ok := bytes.CutPrefix(lines.Bytes(), []byte("event:")); ok {
			return string(bytes.TrimSpace(name)) == "endpoint"
		}
	}
	return false
}
