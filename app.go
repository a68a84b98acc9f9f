//go:build desktop || dev || bindings

package main

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"patchbay/backend/panel"
	"patchbay/backend/version"
	"patchbay/backend/view"
)

//go:embed all:frontend/dist
var assets embed.FS

const (
	defaultWidth  = 1280
	defaultHeight = 820
	minWidth      = 760
	minHeight     = 520
)

// openWindow shows the window until it is closed or signals ends. With the bindings tag, Wails only writes the page's
// bindings, and runs none of the callbacks.
func openWindow(signals context.Context, settings panel.Options) error {
	if err := checkDisplay(); err != nil {
		return err
	}
	p, err := panel.Open(settings)
	if err != nil {
		return err
	}
	defer p.Close()
	shell := &Shell{started: make(chan struct{})}
	stopLaunches := func() {}
	if !settings.Demo {
		stopLaunches = p.AcceptLaunches(shell.raise)
	}
	defer stopLaunches()
	remembered := settings.Store.Load()
	restoreEnv := trimWebKit()
	if version.Build != version.Bindings {
		p.Start() // now, so that Pi's files are read while the window is being made
	}
	return wails.Run(&options.App{
		Title:       "Patchbay",
		Width:       max(minWidth, cmp.Or(remembered.Width, defaultWidth)),
		Height:      max(minHeight, cmp.Or(remembered.Height, defaultHeight)),
		MinWidth:    minWidth,
		MinHeight:   minHeight,
		AssetServer: &assetserver.Options{Assets: assets, Middleware: withContentPolicy},
		Bind:        append(p.Facets(), shell),
		EnumBind:    view.Enums(),
		Logger:      quietLogger{shell},
		ErrorFormatter: func(err error) any {
			text, _ := json.Marshal(p.Explain(err)) // it holds only strings, so this cannot fail
			return string(text)
		},
		OnStartup: func(ctx context.Context) {
			shell.window = ctx
			close(shell.started)
			context.AfterFunc(signals, func() { runtime.Quit(ctx) })
		},
		OnDomReady: func(context.Context) { restoreEnv() },
		OnBeforeClose: func(ctx context.Context) (prevent bool) {
			if !settings.Demo && runtime.WindowIsNormal(ctx) {
				p.RememberSize(runtime.WindowGetSize(ctx))
			}
			return false
		},
		OnShutdown: func(context.Context) {
			stopLaunches() // first, because servers can take seconds to stop, and a launch taken meanwhile is lost
			p.Close()
		},
		Linux: &linux.Options{ProgramName: "patchbay", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		// Given any options, Wails adds the App, Edit and Window menus.
		Mac: &mac.Options{About: &mac.AboutInfo{Title: "Patchbay " + version.Number}},
	})
}
