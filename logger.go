//go:build desktop || dev || bindings

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// quietLogger drops Wails's messages, because one about a call quotes its arguments, secrets included.
type quietLogger struct{ shell *Shell }

func (quietLogger) Print(string)   {}
func (quietLogger) Trace(string)   {}
func (quietLogger) Debug(string)   {}
func (quietLogger) Info(string)    {}
func (quietLogger) Warning(string) {}

// Fatal says why Wails is about to end the program. Such a message quotes no call.
func (quietLogger) Fatal(message string) { fmt.Fprintln(os.Stderr, "patchbay:", message) }

// Error tells the page of a call that panicked. Wails recovers and logs the call, but never answers it.
func (l quietLogger) Error(message string) {
	call, found := quotedCall(message)
	if !found {
		return
	}
	cause := fmt.Sprintf("Patchbay hit an internal error in %s. Try again.", call.Name)
	go func() { runtime.EventsEmit(l.shell.context(), "call-lost", call.CallbackID, cause) }()
}

// A pageCall is what the page sends to call a bound method, without the arguments.
type pageCall struct {
	Name       string `json:"name"`
	CallbackID string `json:"callbackID"`
}

// quotedCall returns the call whose JSON a log message quotes, if it quotes one.
func quotedCall(message string) (call pageCall, found bool) {
	start := strings.Index(message, `{"name":`)
	if start < 0 {
		return call, false
	}
	err := json.NewDecoder(strings.NewReader(message[start:])).Decode(&call)
	return call, err == nil && call.CallbackID != ""
}
