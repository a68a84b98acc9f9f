//go:build desktop || dev || bindings

package main

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	goruntime "runtime"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"patchbay/backend/panel"
	"patchbay/backend/version"
)

//go:embed all:frontend/dist
var assets embed.FS

const (
	defaultWidth, defaultHeight = 1280, 820
	minWidth, minHeight         = 760, 520

	contentPolicy = "default-src 'self'; img-src 'self' data:; media-src data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-src 'none'"
)

func openWindow(signals context.Context, settings panel.Options) error {
	// Wails panics without a display. It needs none to write the bindings, which it does when tsoutputtype is set.
	if goruntime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("tsoutputtype") == "" {
		return errors.New("there is no display to open the window on; the commands in --help work without one")
	}
	p, err := panel.Open(settings)
	if err != nil {
		return err
	}
	defer p.Close()
	shell := &Shell{started: make(chan struct{})}
	if !settings.Demo {
		defer p.AcceptLaunches(func() {
			runtime.WindowUnminimise(shell.context())
			runtime.WindowShow(shell.context())
		})()
	}
	remembered, restoreEnv := settings.Store.Load(), trimWebKit()
	return wails.Run(&options.App{
		Title:       "Patchbay",
		Width:       max(minWidth, cmp.Or(remembered.Width, defaultWidth)),
		Height:      max(minHeight, cmp.Or(remembered.Height, defaultHeight)),
		MinWidth:    minWidth,
		MinHeight:   minHeight,
		AssetServer: &assetserver.Options{Assets: assets, Middleware: withContentPolicy},
		Bind: []any{
			shell, p.Feed(), p.Servers(), p.Editor(), p.Workspaces(), p.SignIns(), p.Context(),
			p.Preferences(), p.Projects(), p.Imports(), p.Catalog(), p.Doctor(), p.Runner(),
		},
		Logger: quietLogger{shell},
		ErrorFormatter: func(err error) any {
			text, _ := json.Marshal(p.Explain(err)) // only strings
			return string(text)
		},
		OnStartup: func(ctx context.Context) {
			shell.window = ctx
			close(shell.started)
			context.AfterFunc(signals, func() { runtime.Quit(ctx) })
			p.Start()
		},
		OnDomReady: func(context.Context) { restoreEnv() },
		OnBeforeClose: func(ctx context.Context) (prevent bool) {
			if !settings.Demo && runtime.WindowIsNormal(ctx) {
				p.RememberSize(runtime.WindowGetSize(ctx))
			}
			return false
		},
		OnShutdown: func(context.Context) { p.Close() },
		Linux:      &linux.Options{ProgramName: "patchbay", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac: &mac.Options{
			About: &mac.AboutInfo{Title: "Patchbay " + version.Number},
		}, // Wails adds the App, Edit and Window menus
	})
}

// trimWebKit switches off parts of WebKitGTK that the page does not need, unless the user has chosen.
// The programs that the window opens must not inherit the settings.
func trimWebKit() (restore func()) {
	var added []string
	for name, value := range map[string]string{
		"WEBKIT_DISABLE_DMABUF_RENDERER": "1", // the probe that loads the GPU's driver
		"JSC_useDFGJIT":                  "0", // JavaScript's optimising compilers; the baseline one stays
	} {
		if _, isSet := os.LookupEnv(name); !isSet && goruntime.GOOS == "linux" && os.Setenv(name, value) == nil {
			added = append(added, name)
		}
	}
	return func() {
		for _, name := range added {
			_ = os.Unsetenv(name) // it fails only on a malformed name
		}
	}
}

func withContentPolicy(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		next.ServeHTTP(w, r)
	})
}
