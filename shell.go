//go:build desktop || dev || bindings

package main

import (
	"context"
	"path/filepath"

	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// Shell gives the page the system's own dialogs.
type Shell struct {
	window  context.Context
	started chan struct{}
}

func (s *Shell) context() context.Context {
	<-s.started
	return s.window
}

// ChooseFolder asks for a folder near another, and returns "" if the user cancels.
func (s *Shell) ChooseFolder(near string) (string, error) {
	return runtime.OpenDirectoryDialog(
		s.context(),
		runtime.OpenDialogOptions{Title: "Open a workspace", DefaultDirectory: filepath.Dir(near)},
	)
}

// ChooseFile asks for a file to import, and returns "" if the user cancels.
func (s *Shell) ChooseFile(folder string) (string, error) {
	return runtime.OpenFileDialog(
		s.context(),
		runtime.OpenDialogOptions{Title: "Import servers from a file", DefaultDirectory: folder, ShowHiddenFiles: true},
	)
}

// ChooseSaveFile asks where to save a result, and returns "" if the user cancels.
func (s *Shell) ChooseSaveFile(folder, name string) (string, error) {
	return runtime.SaveFileDialog(
		s.context(),
		runtime.SaveDialogOptions{Title: "Save the whole result", DefaultDirectory: folder, DefaultFilename: name},
	)
}

// quietLogger drops Wails's messages, which quote the arguments of a call that
// panics, secrets included. It tells the page, whose call would otherwise never settle.
type quietLogger struct{ shell *Shell }

func (quietLogger) Print(string)   {}
func (quietLogger) Trace(string)   {}
func (quietLogger) Debug(string)   {}
func (quietLogger) Info(string)    {}
func (quietLogger) Warning(string) {}
func (quietLogger) Fatal(string)   {}

func (l quietLogger) Error(string) {
	go func() { runtime.EventsEmit(l.shell.context(), "call-lost") }()
}
