// Package signin tests OAuth as a user meets it: through the commands and the panel, beside the real Pi.
package signin

import (
	"bufio"
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/panel"
	"patchbay/backend/signin"
	"patchbay/backend/view"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

// Most tests have one server, of this name.
const name, id = "my-docs", "global:my-docs"

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "4") // some tests only wait, for a lock to time out
	m.Run()
}

type site = authsite.Site

// A program is Patchbay, or the folder of a version of Pi.
type program string

const patchbay, currentPi, oldestPi program = "patchbay", "pi-current", "pi-oldest"

// A user has a scratch home and a browser.
type user struct {
	*kit.Home
	t     *testing.T
	store string
}

func newUser(t *testing.T, entry kit.Object) *user {
	h := kit.NewHome(t)
	h.Global(name, entry)
	return &user{h, t, filepath.Join(h.Agent, "mcp-auth.json")}
}

// signedIn returns a user who has signed in to a site.
func signedIn(t *testing.T, s *site, oauth ...any) *user {
	t.Helper()
	u := newUser(t, s.Entry(oauth...))
	kit.OK(t, u.signIn(u.panel()))
	return u
}

func (u *user) command(p program, args ...string) *exec.Cmd {
	if p == patchbay {
		return u.Command(kit.CLI(u.t), args...)
	}
	return u.Command(kit.Node(u.t), append([]string{kit.Peer(u.t, string(p)+"/dist/bundle/cli.js"), "mcp"}, args...)...)
}

// install puts a Pi on PATH.
func (u *user) install(p program) {
	kit.OK(u.t, os.Symlink(kit.Node(u.t), filepath.Join(u.Bin, "node")))
	kit.OK(u.t, os.Symlink(kit.Peer(u.t, string(p)+"/dist/bundle/cli.js"), filepath.Join(u.Bin, "pi")))
}

// converse runs a command, hands the first link that it prints to visit, and returns all that it printed.
func (u *user) converse(cmd *exec.Cmd, visit func(link string)) (string, error) {
	var stdout, stderr strings.Builder
	pipe, err := cmd.StdoutPipe()
	kit.OK(u.t, err)
	cmd.Stderr = &stderr
	kit.OK(u.t, cmd.Start())
	for lines := bufio.NewScanner(io.TeeReader(pipe, &stdout)); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "http") {
			visit(lines.Text())
		}
	}
	err = cmd.Wait()
	return stdout.String() + stderr.String(), err
}

// login signs in with a program's command, and returns what that printed.
func (u *user) login(p program) string {
	u.t.Helper()
	args := []string{"login", name}
	if p == patchbay {
		args = append(args, "--no-browser")
	}
	output, err := u.converse(u.command(p, args...), func(link string) {
		if page := authsite.Browse(link); !strings.Contains(page, "Signed in") {
			u.t.Fatalf("%s: the browser ended on: %s", p, page)
		}
	})
	if err != nil || !strings.Contains(output, "Signed in to") {
		u.t.Fatalf("%s login: %v\n%s", p, err, output)
	}
	return output
}

func (u *user) logout(p program) {
	u.t.Helper()
	output, err := u.command(p, "logout", name).CombinedOutput()
	kit.OK(u.t, err)
	kit.Contains(u.t, string(output), "Signed out")
}

// finds checks the state in which a program lists the first server.
func (u *user) finds(p program, state string) {
	u.t.Helper()
	output, _ := u.command(p, "list", "--json").Output()
	if gjson.GetBytes(output, "servers.0.state").Str != state {
		u.t.Errorf("%s should find the server %s: %s", p, state, output)
	}
}

// panel opens the panel that a command would.
func (u *user) panel() *panel.Panel {
	options := u.Options()
	options.Window = false
	p, err := panel.Open(options)
	kit.OK(u.t, err)
	u.t.Cleanup(p.Close)
	return p
}

// check connects once, as `patchbay list` does.
func (u *user) check() view.Listed { return u.panel().List().Servers[0] }

// signIn approves whatever page a panel shows.
func (u *user) signIn(p *panel.Panel) error {
	var browser sync.WaitGroup
	defer browser.Wait()
	_, err := signin.Login(
		p.SignIns,
		id,
		kit.Patience,
		func(link string) { browser.Go(func() { authsite.Browse(link) }) },
	)
	return err
}

// browseElsewhere returns the address that a browser on another machine would fail to reach.
func browseElsewhere(t *testing.T, link string) string {
	browser := authsite.NewBrowser()
	browser.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := browser.Get(link)
	kit.OK(t, err)
	defer response.Body.Close()
	return response.Header.Get("Location")
}

// stored returns a value from the store by its gjson path, in which * is the first credential.
func (u *user) stored(path string) gjson.Result {
	content, _ := os.ReadFile(u.store) // there may be none
	return gjson.GetBytes(content, path)
}

func (u *user) keys() string { return u.stored("@keys|@ugly").Raw }

func (u *user) editStore(edit func(store map[string]kit.Object)) {
	var store map[string]kit.Object
	kit.OK(u.t, json.Unmarshal([]byte(kit.Read(u.t, u.store)), &store))
	edit(store)
	kit.Save(u.t, u.store, kit.JSON(store))
}

// expire makes every stored access token due for a refresh.
func (u *user) expire() {
	u.editStore(func(store map[string]kit.Object) {
		for _, credential := range store {
			credential["tokensExpireAt"] = 1
		}
	})
}

// refreshes checks that a program renews an expired sign-in and connects.
func (u *user) refreshes(p program) {
	u.t.Helper()
	before := u.stored("*.tokens.refresh_token").Str
	u.expire()
	u.finds(p, "connected")
	if after := u.stored("*.tokens.refresh_token").Str; after == "" || after == before {
		u.t.Errorf("%s stored no new refresh token: %s", p, kit.Read(u.t, u.store))
	}
}
