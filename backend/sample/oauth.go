package sample

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2"
)

const consentPage = `<!doctype html><meta charset="utf-8"><title>Sample sign-in</title>
<body style="font:15px system-ui;text-align:center;margin-top:20vh;color-scheme:light dark"><h1>Sample sign-in</h1>
<p>This page is served by Patchbay's demo, on your own machine. It asks for: %s</p>
<form method="post"><button name="allow" value="yes">Allow</button> <button>Deny</button></form>`

// An Authority is a small OAuth server with registration, PKCE and single-use refresh tokens.
type Authority struct {
	Origin   string
	Resource string // the path of the MCP server that it guards
	Scopes   []string
	Lifetime time.Duration

	mu      sync.Mutex
	codes   map[string]url.Values // the authorization request behind each
	refresh map[string]string     // scope
	access  map[string]time.Time  // expiry
}

// Mount adds the authority's endpoints to a mux, with an MCP server behind it.
func (a *Authority) Mount(mux *http.ServeMux, server http.Handler) {
	a.codes, a.refresh, a.access = map[string]url.Values{}, map[string]string{}, map[string]time.Time{}
	mux.HandleFunc(
		"GET /.well-known/oauth-protected-resource"+a.Resource,
		func(w http.ResponseWriter, _ *http.Request) {
			reply(
				w,
				http.StatusOK,
				map[string]any{
					"resource":              a.Origin + a.Resource,
					"authorization_servers": []string{a.Origin},
					"scopes_supported":      a.Scopes,
				},
			)
		},
	)
	mux.HandleFunc("GET /.well-known/oauth-authorization-server", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, map[string]any{
			"issuer":                   a.Origin,
			"authorization_endpoint":   a.Origin + "/authorize",
			"token_endpoint":           a.Origin + "/token",
			"registration_endpoint":    a.Origin + "/register",
			"response_types_supported": []string{"code"},
		})
	})
	mux.HandleFunc("POST /register", func(w http.ResponseWriter, r *http.Request) {
		client := map[string]any{}
		_ = json.NewDecoder(r.Body).Decode(&client) // any client will do
		client["client_id"] = rand.Text()
		reply(w, http.StatusCreated, client)
	})
	mux.HandleFunc("GET /authorize", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, consentPage, html.EscapeString(r.FormValue("scope")))
	})
	mux.HandleFunc("POST /authorize", a.decide)
	mux.HandleFunc("POST /token", a.grant)
	mux.HandleFunc(a.Resource, func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		expiry := a.access[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
		a.mu.Unlock()
		if time.Now().After(expiry) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		server.ServeHTTP(w, r)
	})
}

func (a *Authority) decide(w http.ResponseWriter, r *http.Request) {
	response := url.Values{"state": {r.FormValue("state")}, "error": {"access_denied"}}
	if r.FormValue("allow") == "yes" {
		response.Del("error")
		response.Set("code", rand.Text())
		a.mu.Lock()
		a.codes[response.Get("code")] = r.Form
		a.mu.Unlock()
	}
	http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+response.Encode(), http.StatusSeeOther)
}

func (a *Authority) grant(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	scope, valid := a.refresh[r.FormValue("refresh_token")]
	if request := a.codes[r.FormValue("code")]; request != nil {
		scope, valid = request.Get(
			"scope",
		), request.Get(
			"code_challenge",
		) == oauth2.S256ChallengeFromVerifier(
			r.FormValue("code_verifier"),
		)
	}
	delete(a.refresh, r.FormValue("refresh_token"))
	delete(a.codes, r.FormValue("code"))
	if !valid || r.FormValue("resource") != a.Origin+a.Resource {
		reply(w, http.StatusBadRequest, map[string]any{"error": "invalid_grant"})
		return
	}
	access, refresh := rand.Text(), rand.Text()
	a.access[access], a.refresh[refresh] = time.Now().Add(a.Lifetime), scope
	reply(
		w,
		http.StatusOK,
		map[string]any{
			"access_token":  access,
			"refresh_token": refresh,
			"token_type":    "Bearer",
			"expires_in":    a.Lifetime.Seconds(),
			"scope":         scope,
		},
	)
}

func reply(w http.ResponseWriter, status int, body map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}
