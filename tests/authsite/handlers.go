package authsite

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/oauth2"

	"patchbay/tests/kit"
)

// Answer returns a handler that gives one JSON answer.
func Answer(status int, body any) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, kit.JSON(body))
	}
}

func overlay(base, over kit.Object) kit.Object {
	maps.Copy(base, over)
	maps.DeleteFunc(base, func(_ string, value any) bool { return value == nil })
	return base
}

func (s *Site) document(content *kit.Object) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if *content == nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", s.DocumentType)
		fmt.Fprint(w, kit.JSON(*content))
	}
}

// guard lets only a valid token with enough scope through. A 401 repeats the header, as careless servers do.
func (s *Site) guard(server http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		authorization := r.Header.Get("Authorization")
		s.mu.Lock()
		request := s.Access[strings.TrimPrefix(authorization, "Bearer ")]
		challenge := s.Challenge
		needed := s.NeedsScope
		onlyCalls := s.OnlyCalls
		s.mu.Unlock()
		switch {
		case onlyCalls && methodOf(r) != "tools/call":
			server.ServeHTTP(w, r)
		case request == nil:
			w.Header().Set("WWW-Authenticate", challenge)
			http.Error(w, "refused: "+authorization, http.StatusUnauthorized)
		case !strings.Contains(request.Get("scope"), needed):
			w.Header().Set("WWW-Authenticate", `Bearer error="insufficient_scope", scope="`+needed+`"`)
			w.WriteHeader(http.StatusForbidden)
		default:
			server.ServeHTTP(w, r)
		}
	}
}

// methodOf returns a request's JSON-RPC method, and leaves its body to be read again.
func methodOf(r *http.Request) string {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	return gjson.GetBytes(body, "method").Str
}

func (s *Site) register(w http.ResponseWriter, r *http.Request) {
	client := kit.Object{"client_id": rand.Text()}
	_ = json.NewDecoder(r.Body).Decode(&client)
	s.mu.Lock()
	defer s.mu.Unlock()
	Answer(http.StatusCreated, overlay(client, s.Client))(w, r)
}

// issue makes a code or a token, and notes it among the valid ones of its kind.
func (s *Site) issue(valid map[string]url.Values, request url.Values) string {
	secret := rand.Text()
	valid[secret] = request
	s.issued = append(s.issued, secret)
	return secret
}

// authorize approves at once.
func (s *Site) authorize(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	response := url.Values{"state": {r.Form.Get("state")}, "code": {s.issue(s.Codes, r.Form)}}
	maps.Copy(response, s.Response)
	http.Redirect(w, r, r.Form.Get("redirect_uri")+"?"+response.Encode(), http.StatusFound)
}

// Grant is the token endpoint.
func (s *Site) Grant(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	request := s.spend(r.Form)
	user, _, _ := r.BasicAuth()
	isSameClient := request.Get("client_id") == cmp.Or(user, r.Form.Get("client_id"))
	if request == nil || !isSameClient || request.Get("resource") != r.Form.Get("resource") {
		Answer(http.StatusBadRequest, kit.Object{"error": "invalid_grant"})(w, r)
		return
	}
	tokens := kit.Object{
		"access_token":  s.issue(s.Access, request),
		"refresh_token": s.issue(s.Refresh, request),
		"token_type":    "Bearer",
		"expires_in":    3600,
	}
	Answer(http.StatusOK, overlay(tokens, s.Tokens))(w, r)
}

// spend uses up a grant, and returns the authorization request behind it, or nil if it is not valid.
func (s *Site) spend(grant url.Values) url.Values {
	if token := grant.Get("refresh_token"); token != "" {
		defer delete(s.Refresh, token)
		return s.Refresh[token]
	}
	request := s.Codes[grant.Get("code")]
	delete(s.Codes, grant.Get("code"))
	isVerified := request.Get("code_challenge") == oauth2.S256ChallengeFromVerifier(grant.Get("code_verifier"))
	if !isVerified || request.Get("redirect_uri") != grant.Get("redirect_uri") {
		return nil
	}
	return request
}

// HoldGrants makes the token endpoint spend a grant and then keep its answer back until release is called.
func (s *Site) HoldGrants(t testing.TB) (awaitSpent, release func()) {
	spent := make(chan struct{}, 100)
	released := make(chan struct{})
	s.Route("/token", func(w http.ResponseWriter, r *http.Request) {
		held := httptest.NewRecorder()
		s.Grant(held, r)
		spent <- struct{}{}
		<-released
		Answer(held.Code, json.RawMessage(held.Body.Bytes()))(w, r)
	})
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	awaitSpent = func() { kit.Eventually(t, "a token request", func() bool { return len(spent) > 0 }) }
	return awaitSpent, release
}
