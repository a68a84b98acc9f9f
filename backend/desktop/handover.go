package desktop

import (
	"encoding/json"
	"net"
	"os"
	"slices"
	"time"

	"patchbay/backend/version"
)

// Each window listens on a socket of its own, and a launch is offered to each in turn. So any window can close, and
// windows on different agent folders each get their own launches. Wails's single-instance lock allows neither, and its
// second launch exits with status 1.

const handOverLimit = 5 * time.Second

// handsOver is false in the builds that a developer's tools run, which have their own work to do beside an open window.
const handsOver = version.Build == version.Release

// A Launch is what a second start of Patchbay was asked to open.
type Launch struct {
	Folder   string // "" only raises the window
	AgentDir string // "" if the launch does not know it
}

// HandOver offers a launch to the windows at some sockets, in order, and reports whether one took it.
func HandOver(sockets []string, launch Launch) (taken bool) {
	return handsOver && slices.ContainsFunc(sockets, launch.offerTo)
}

func (l Launch) offerTo(socket string) (taken bool) {
	window, err := net.Dial("unix", socket)
	if err != nil {
		removeAbandoned(socket)
		return false
	}
	defer window.Close()
	_ = window.SetDeadline(time.Now().Add(handOverLimit))
	if json.NewEncoder(window).Encode(l) != nil {
		return false
	}
	return json.NewDecoder(window).Decode(&taken) == nil && taken
}

// removeAbandoned removes the socket of a window that was killed. A new socket is spared, because it refuses
// connections for a moment before its window listens.
func removeAbandoned(socket string) {
	if info, err := os.Lstat(socket); err == nil && time.Since(info.ModTime()) > handOverLimit {
		_ = os.Remove(socket)
	}
}

// AcceptLaunches passes later launches to take until stop is called. If it cannot listen, they open their own windows.
func AcceptLaunches(socket string, take func(Launch) bool) (stop func()) {
	if !handsOver {
		return func() {}
	}
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return func() {}
	}
	go func() {
		for {
			launcher, err := listener.Accept()
			if err != nil {
				return
			}
			answer(launcher, take)
		}
	}()
	return func() { _ = listener.Close() }
}

func answer(launcher net.Conn, take func(Launch) bool) {
	defer launcher.Close()
	_ = launcher.SetDeadline(time.Now().Add(handOverLimit))
	var launch Launch
	if json.NewDecoder(launcher).Decode(&launch) == nil {
		_ = json.NewEncoder(launcher).Encode(take(launch)) // without an answer, the launch tries the next window
	}
}
