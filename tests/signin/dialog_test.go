package signin

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"patchbay/backend/problem"
	"patchbay/backend/sample"
	"patchbay/backend/signin"
	"patchbay/backend/view"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

// startDialog begins a sign-in in a window, and returns what its dialog shows.
func startDialog(w *kit.Window) (*view.SignIn, <-chan error) {
	outcome := make(chan error, 1)
	go func() {
		_, err := signin.Login(w.SignIns, id, kit.Patience, func(string) {})
		outcome <- err
	}()
	return w.Await(
		"the sign-in page",
		func(s kit.Screen) bool { return s.Activity.SignIn != nil && s.Activity.SignIn.URL != "" },
	).Activity.SignIn, outcome
}

func TestDialogTakesAPastedAddress(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := newUser(t, s.Entry())
	w := u.Open()
	w.State(id, "needs-auth")
	kit.Problem(t, w.SignIns.Paste("x"), problem.BadInput, "No sign-in")
	dialog, outcome := startDialog(w)
	kit.Equal(t, "http://"+dialog.Site, s.Origin)
	kit.Equal(t, dialog.Scopes, []string{"read"})

	ended := browseElsewhere(t, dialog.URL)
	kit.Contains(t, ended, "http://127.0.0.1:")
	for wrong, why := range map[string]string{
		"words": "does not start with", dialog.URL: "does not start with",
		strings.Replace(ended, "state=", "state=x", 1): "another sign-in",
		strings.Replace(ended, "code=", "x=", 1):       "no authorization code",
	} {
		kit.Problem(t, w.SignIns.Paste(wrong), problem.BadInput, why)
	}
	kit.Contains(
		t,
		authsite.Browse(strings.Replace(ended, "state=", "state=x", 1)),
		"Not signed in",
	) // a stray visit ends nothing
	kit.OK(t, w.SignIns.Paste(" "+ended+"\n"))
	kit.OK(t, <-outcome)
	w.State(id, "connected")
	kit.Equal(t, w.Current().Activity.SignIn, nil)

	u.must(w.SignIns.SignOut(id))
	kit.Equal(t, w.State(id, "needs-auth").Account.SignedIn, false)
}

func TestStepUpJoinsTheScopes(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	before := kit.Read(t, u.store)
	s.Change(func(s *site) { s.NeedsScope = "write" })
	w := u.Open()
	kit.Problem(t, w.State(id, "needs-auth").Problem, problem.SignInNeeded, "more permissions", "write")

	dialog, outcome := startDialog(w)
	kit.Equal(t, dialog.Scopes, []string{"read", "write"})
	w.SignIns.Cancel()
	kit.Problem(t, <-outcome, problem.Cancelled)
	kit.Equal(t, kit.Read(t, u.store), before)

	kit.OK(t, u.signIn(w.Panel))
	kit.Equal(t, w.State(id, "connected").Account.Scopes, []string{"read", "write"})
	kit.Equal(t, s.Refreshes(), 0)
}

func TestStepUpOutlastsTheConnectionThatHeardIt(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	s.Change(func(s *site) { s.NeedsScope = "write" })
	w := u.Open()
	w.State(id, "needs-auth")
	s.Change(func(s *site) { s.NeedsScope = "" }) // as when only one tool needs it
	kit.OK(t, w.Servers.Reconnect(id))
	w.State(id, "connected")

	kit.OK(t, u.signIn(w.Panel))
	kit.Equal(t, u.stored("*.tokens.scope").Str, "read write")
	kit.OK(t, u.signIn(w.Panel))
	kit.Equal(t, len(s.Seen("/authorize")), 2) // the demand is met
}

func TestCallbackPageEscapesTheServersWords(t *testing.T) {
	t.Parallel()
	s := authsite.New(
		t,
		func(s *site) { s.Response = url.Values{"error": {"access_denied"}, "error_description": {"<script>"}} },
	)
	dialog, outcome := startDialog(newUser(t, s.Entry()).Open())
	page := authsite.Browse(dialog.URL)
	kit.Contains(t, page, "Not signed in", "Access was denied")
	kit.Lacks(t, page, "<script>")
	kit.Problem(t, <-outcome, problem.AccessDenied)
}

func TestBackgroundConnectionStartsNoSignIn(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	w := newUser(t, s.Entry()).Open()
	kit.Equal(t, w.State(id, "needs-auth").Retrying, false)
	kit.Equal(t, w.Current().Activity.SignIn, nil)
	kit.Equal(t, len(s.Seen("")), len(s.Seen("/mcp"))) // without discovery there is no page to open
}

func TestOnlyLoginOpensTheBrowser(t *testing.T) {
	t.Parallel()
	u := newUser(t, authsite.New(t).Entry())
	for _, opener := range []string{"xdg-open", "open"} {
		kit.Script(t, filepath.Join(u.Bin, opener), "#!/bin/sh\necho \"$1\" >>\"$HOME/opened\"\n")
	}
	kit.Contains(t, u.Patchbay("list").Stdout, "needs sign-in", "patchbay login "+name)
	u.login(patchbay)
	kit.Contains(t, u.Must(u.Patchbay("login", name)), "needs no new sign-in")
	u.logout(patchbay)
	kit.Equal(t, kit.Exists(u.Path("opened")), false)

	_, err := u.converse(u.command(patchbay, "login", name), func(link string) {
		kit.Eventually(
			t,
			"the browser",
			func() bool { return kit.Exists(u.Path("opened")) && kit.Read(t, u.Path("opened")) == link+"\n" },
		)
		authsite.Browse(link)
	})
	kit.OK(t, err)
}

func TestLoginCommandTakesAPastedAddress(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := newUser(t, kit.Stdio(t))
	u.Project(name, s.Entry())
	u.Trust(true)
	cmd := u.command(patchbay, "login", name, "-l", "--no-browser")
	keyboard, err := cmd.StdinPipe()
	kit.OK(t, err)
	output, err := u.converse(cmd, func(link string) { fmt.Fprintf(keyboard, "oops\n%s\n", browseElsewhere(t, link)) })
	kit.OK(t, err)
	kit.Contains(t, output, "does not start with", "Signed in to "+name)
	u.finds(patchbay, "connected")
	kit.Contains(t, u.Must(u.Patchbay("logout", name, "-l")), "Signed out")
}

func TestLoginCommandFails(t *testing.T) {
	t.Parallel()
	u := newUser(t, authsite.New(t).Entry())
	for args, why := range map[string]string{
		name + " --timeout 0.2": "not finished in time",
		name + " --timeout 0":   "above 0",
		"missing":               "missing",
	} {
		result := u.Patchbay(strings.Fields("login --no-browser " + args)...)
		kit.Equal(t, result.Status, 1)
		kit.Contains(t, result.Stderr, why)
	}
}

func TestDemoAuthority(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	server := httptest.NewUnstartedServer(mux)
	authority := &sample.Authority{
		Origin:   "http://" + server.Listener.Addr().String(),
		Resource: "/mcp",
		Scopes:   []string{"read"},
		Lifetime: time.Hour,
	}
	authority.Mount(mux, sample.NewHandler("issues"))
	server.Start()
	t.Cleanup(server.Close)
	u := newUser(t, kit.Object{"url": server.URL + "/mcp"})
	for _, choice := range [][2]string{{"", "Access was denied"}, {"yes", "Signed in to"}} {
		output, _ := u.converse(u.command(patchbay, "login", name, "--no-browser"), func(link string) {
			kit.Contains(t, authsite.Browse(link), "It asks for: read")
			authsite.Submit(link, url.Values{"allow": {choice[0]}})
		})
		kit.Contains(t, output, choice[1])
	}
	u.refreshes(patchbay)
}
