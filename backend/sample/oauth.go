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

	mu            sync.Mutex
	codes         map[string]url.Values // the authorization request behind each code
	refreshTokens map[string]string     // the scope of each
	accessTokens  map[string]time.Time  // when each expires
}

// Mount adds the authority's endpoints to a mux, with an MCP server behind it.
func (a *Authority) Mount(mux *http.ServeMux, server http.Handler) {
	a.codes = map[string]url.Values{}
	a.refreshTokens = map[string]string{}
	a.accessTokens = map[string]time.Time{}
	mux.HandleFunc("GET /.well-known/oauth-protected-resource"+a.Resource, a.describeResource)
	mux.HandleFunc("GET /.well-known/oauth-authorization-server", a.describeItself)
	mux.HandleFunc("POST /register", register)
	mux.HandleFunc("GET /authorize", askConsent)
	mux.HandleFunc("POST /authorize", a.decide)
	mux.HandleFunc("POST /token", a.grant)
	mux.Handle(a.Resource, a.guard(server))
}

func (a *Authority) describeResource(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, map[string]any{
		"resource":              a.Origin + a.Resource,
		"authorization_servers": []string{a.Origin},
		"scopes_supported":      a.Scopes,
	})
}

func (a *Authority) describeItself(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, map[string]any{
		"issuer":                   a.Origin,
		"authorization_endpoint":   a.Origin + "/authorize",
		"token_endpoint":           a.Origin + "/token",
		"registration_endpoint":    a.Origin + "/register",
		"response_types_supported": []string{"code"},
	})
}

// register accepts any client, even one whose description cannot be read.
func register(w http.ResponseWriter, r *http.Request) {
	client := map[string]any{}
	_ = json.NewDecoder(r.Body).Decode(&client)
	client["client_id"] = rand.Text()
	reply(w, http.StatusCreated, client)
}

func askConsent(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, consentPage, html.EscapeString(r.FormValue("scope")))
}

// guard passes on only the requests that carry an access token which has not expired.
func (a *Authority) guard(server http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		expiry := a.accessTokens[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
		a.mu.Unlock()
		if time.Now().After(expiry) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		server.ServeHTTP(w, r)
	}
}

// decide sends the browser back to the client, with a code if the user chose Allow.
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

// grant gives new tokens for a code or a refresh token.
func (a *Authority) grant(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	scope, valid := a.redeem(r)
	if !valid || r.FormValue("resource") != a.Origin+a.Resource {
		reply(w, http.StatusBadRequest, map[string]any{"error": "invalid_grant"})
		return
	}
	accessToken := rand.Text()
	refreshToken := rand.Text()
	a.accessTokens[accessToken] = time.Now().Add(a.Lifetime)
	a.refreshTokens[refreshToken] = scope
	reply(w, http.StatusOK, map[string]any{
		"access_token":  accessToken,
		"refresh_token": refreshToken,
		"token_type":    "Bearer",
		"expires_in":    a.Lifetime.Seconds(),
		"scope":         scope,
	})
}

// redeem uses up a request's code or refresh token, and returns the scope that it was for. The caller holds a.mu.
func (a *Authority) redeem(r *http.Request) (scope string, valid bool) {
	code := r.FormValue("code")
	refreshToken := r.FormValue("refresh_token")
	defer delete(a.codes, code)
	defer delete(a.refreshTokens, refreshToken)
	if request := a.codes[code]; request != nil {
		challenge := oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier"))
		return request.Get("scope"), request.Get("code_challenge") == challenge
	}
	scope, valid = a.refreshTokens[refreshToken]
	return scope, valid
}

func reply(w http.ResponseWriter, status int, body map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}
