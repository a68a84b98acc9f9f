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

// context waits for the window to start, and returns the context that Wails's runtime needs.
func (s *Shell) context() context.Context {
	<-s.started
	return s.window
}

// raise brings the window to the front.
func (s *Shell) raise() {
	runtime.WindowUnminimise(s.context())
	runtime.WindowShow(s.context())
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
		runtime.SaveDialogOptions{Title: "Save the result", DefaultDirectory: folder, DefaultFilename: name},
	)
}
