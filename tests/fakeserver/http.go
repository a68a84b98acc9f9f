package main

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
)

const sessionHeader = "Mcp-Session-Id"

var sessions sync.Map

func serveHTTP() {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", *port))
	check(err)
	fmt.Printf("http://%s/mcp\n", listener.Addr())
	http.HandleFunc("/mcp", handle)
	check(http.Serve(listener, nil))
}

func handle(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m := receive(body, r.Header)
	session := r.Header.Get(sessionHeader)
	if r.Method != http.MethodPost {
		record(map[string]any{"method": r.Method, "headers": r.Header})
	}
	_, isKnown := sessions.Load(session)
	name, value, _ := strings.Cut(*needs, ": ")
	switch {
	case r.Header.Get(name) != value:
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "unauthorized", http.StatusUnauthorized)
	case session != "" && !isKnown:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusNotFound)
		fmt.Fprint(w, `{"jsonrpc":"2.0","id":null,"error":{"code":-32001,"message":"unknown session"}}`)
	case r.Method != http.MethodPost && !isKnown:
		w.WriteHeader(http.StatusMethodNotAllowed)
	case r.Method == http.MethodDelete:
		sessions.Delete(session)

	case r.Method == http.MethodGet:
		relayChanges(r, nil, openStream(w))
	case !m.wantsAnswer():
		w.WriteHeader(http.StatusAccepted)
	default:
		respond(w, r, m)
	}
}

func respond(w http.ResponseWriter, r *http.Request, m message) {
	if m.Method == "initialize" && !m.isOfOtherEra() {
		session := rand.Text()
		sessions.Store(session, nil)
		w.Header().Set(sessionHeader, session)
	}
	switch messages := answer(m); {
	case messages == nil:
		<-r.Context().Done()
	case m.isOfOtherEra():
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, messages[0])
	case *streams || len(messages) > 1 || m.isSubscription():
		send := openStream(w)
		for _, text := range messages {
			send(text)
		}
		if m.isSubscription() {
			relayChanges(r, m.ID, send)
		}
	default:
		startBody(w, "application/json")
		fmt.Fprint(w, messages[0])
	}
}

func startBody(w http.ResponseWriter, kind string) {
	w.Header().Set("Content-Type", kind)
	if *withMark {
		fmt.Fprint(w, "\ufeff")
	}
}

func openStream(w http.ResponseWriter) (send func(string)) {
	startBody(w, "text/event-stream")
	_ = http.NewResponseController(w).Flush()
	return func(text string) {
		fmt.Fprint(w, strings.Join([]string{"data: " + text, "event: message", "", ""}, *lineEnd))
		_ = http.NewResponseController(w).Flush()
	}
}

// relayChanges writes from the handler's goroutine, since a response is not usable after it.
func relayChanges(r *http.Request, subscription json.RawMessage, send func(string)) {
	changes := make(chan string)
	defer subscribe(subscription, func(text string) {
		select {
		case changes <- text:
		case <-r.Context().Done():
		}
	})()
	for {
		select {
		case text := <-changes:
			send(text)
		case <-r.Context().Done():
			return
		}
	}
}
