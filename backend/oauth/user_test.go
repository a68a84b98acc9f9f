package oauth_test

import (
	"encoding/json"
	"os"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/redact"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

type (
	object = kit.Object
	site   = authsite.Site
)

const name = "docs"

// A user has one server, and an agent folder of their own.
type user struct {
	t     *testing.T
	entry object
	agent pi.Agent
	store string
}

func newUser(t *testing.T, entry object) *user {
	agent := pi.Agent{Dir: kit.Dir(t)}
	return &user{t: t, entry: entry, agent: agent, store: agent.Credentials()}
}

// signedIn returns a user who has signed in to a site, with oauth keys and values in turn.
func signedIn(t *testing.T, s *site, settings ...any) *user {
	t.Helper()
	u := newUser(t, s.Entry(settings...))
	kit.OK(t, u.signIn())
	return u
}

// A program shares only the files with any other, as one in another process does.
type program struct {
	keeper  *oauth.Keeper
	account *oauth.Account
	spec    conn.Spec
}

func (u *user) start() program {
	value, _ := jsonedit.ParseValue([]byte(kit.JSON(u.entry)))
	server, invalid := pi.Validate(name, value)
	kit.Equal(u.t, invalid, nil)
	transport := conn.NewTransport(nil)
	u.t.Cleanup(transport.CloseIdleConnections)
	spec := conn.Spec{
		Launch:    server.Launch,
		Agent:     u.agent,
		Workspace: u.agent.Dir,
		Dir:       u.agent.Dir,
		HTTP:      transport,
		Secrets:   &redact.Redactor{},
		Log:       &logring.Ring{},
	}
	noPi := &piprobe.Pi{Version: func() pi.Version { return "" }}
	keeper := &oauth.Keeper{Secrets: spec.Secrets, Pi: noPi, Document: oauth.PiDocument}
	u.t.Cleanup(func() { _ = keeper.Close() })
	account := keeper.Account(name, spec)
	spec.Credentials = account
	return program{keeper, account, spec}
}

// check connects once.
func (u *user) check() conn.Status { return conn.Check(u.t.Context(), u.start().spec) }

// signIn connects to hear what the server asks for, and approves whatever page is then shown.
func (u *user) signIn() error {
	p := u.start()
	conn.Check(u.t.Context(), p.spec)
	var browser sync.WaitGroup
	defer browser.Wait()
	return p.account.SignIn(u.t.Context(), func(flow *oauth.SignIn) {
		browser.Go(func() { authsite.Browse(flow.URL) })
	})
}

func (u *user) slot() oauth.Slot { return oauth.SlotOf(u.agent, name, u.entry["url"].(string)) }

// stored returns a value from the store by its gjson path, in which * is the first credential.
func (u *user) stored(path string) gjson.Result {
	content, _ := os.ReadFile(u.store) // there may be none
	return gjson.GetBytes(content, path)
}

func (u *user) editStore(edit func(store map[string]object)) {
	var store map[string]object
	kit.OK(u.t, json.Unmarshal([]byte(kit.Read(u.t, u.store)), &store))
	edit(store)
	kit.Save(u.t, u.store, kit.JSON(store))
}

// set changes one member of every stored credential.
func (u *user) set(key string, value any) {
	u.editStore(func(store map[string]object) {
		for _, credential := range store {
			credential[key] = value
		}
	})
}

// expire makes the access token due for a refresh.
func (u *user) expire() { u.set("tokensExpireAt", 1) }

// refreshes checks that an expired sign-in is renewed, and connects.
func (u *user) refreshes() {
	u.t.Helper()
	before := u.stored("*.tokens.refresh_token").Str
	u.expire()
	kit.Equal(u.t, u.check().State, conn.Connected)
	if after := u.stored("*.tokens.refresh_token").Str; after == "" || after == before {
		u.t.Errorf("no new refresh token was stored: %s", kit.Read(u.t, u.store))
	}
}
