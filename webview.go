//go:build desktop || dev || bindings

package main

import (
	"crypto/rand"
	"errors"
	"maps"
	"net/http"
	"os"
	"runtime"
	"slices"

	"patchbay/backend/version"
)

const (
	// releasePolicy lets the page load only its own files, so text from a server can never run as a script.
	releasePolicy = "default-src 'self'; img-src 'self' data:; media-src data:; " +
		"object-src 'none'; base-uri 'none'; form-action 'none'; frame-src 'none'"

	// devPolicy adds what Vite needs: it puts styles into the page, and sends changes through a WebSocket.
	devPolicy = releasePolicy + "; style-src 'self' 'unsafe-inline'; connect-src 'self' ws:"
)

// styleNonce lets in the styles that the JSON editor writes into the page. No script can use it.
var styleNonce = rand.Text()

// StyleNonce returns what a style element needs to pass the content security policy.
func (*Shell) StyleNonce() string { return styleNonce }

func withContentPolicy(next http.Handler) http.Handler {
	policy := releasePolicy + "; style-src 'self' 'nonce-" + styleNonce + "'"
	if version.Build == version.Dev {
		policy = devPolicy
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		next.ServeHTTP(w, r)
	})
}

// checkDisplay returns an error where Wails would panic for want of a display. Writing the bindings needs none.
func checkDisplay() error {
	needsDisplay := runtime.GOOS == "linux" && version.Build != version.Bindings
	if needsDisplay && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display to open the window on; the commands in --help work without one")
	}
	return nil
}

// webKitTrims are groups of variables. Each group switches off a part of WebKitGTK that the page does not need.
var webKitTrims = []map[string]string{
	// Painting on the GPU. Unless it is given a device, WebKit still loads the GPU's driver to look for one.
	{"WEBKIT_DISABLE_DMABUF_RENDERER": "1", "WEBKIT_WEB_RENDER_DEVICE_FILE": os.DevNull},
	// The last of JavaScript's compilers, which costs memory and only pays in long computations.
	{"JSC_useFTLJIT": "0"},
}

// trimWebKit puts into the environment each of webKitTrims of which the user has set no variable.
// Call restore once WebKit has started, so that the programs that the window opens do not inherit them.
func trimWebKit() (restore func()) {
	var added []string
	for _, group := range webKitTrims {
		if runtime.GOOS != "linux" || slices.ContainsFunc(slices.Collect(maps.Keys(group)), isSet) {
			continue
		}
		for name, value := range group {
			_ = os.Setenv(name, value) // it fails only on a malformed name
			added = append(added, name)
		}
	}
	return func() {
		for _, name := range added {
			_ = os.Unsetenv(name)
		}
	}
}

func isSet(variable string) bool {
	_, found := os.LookupEnv(variable)
	return found
}
