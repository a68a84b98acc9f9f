//go:build linux

package keys

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

type object = kit.Object

// These are valid in a tool's name, which is how the test server shows what it was given.
const (
	token   = "fake_Token_123456"
	another = "fake_Another_7890"
)

// A user has a keyring, and Patchbay installed in a folder that is on no PATH and needs quoting.
type user struct {
	*kit.Home
	keyring *kit.Keyring
	cli     string
}

func newUser(t *testing.T) *user {
	h := kit.NewHome(t)
	u := &user{Home: h, keyring: h.StartKeyring(), cli: h.Path("Jo's tools/patchbay-cli")}
	kit.Script(t, u.cli, kit.Read(t, kit.CLI(t)))
	return u
}

func (u *user) run(args ...string) kit.Result { return u.Run(u.cli, args...) }

func (u *user) must(args ...string) string {
	u.T.Helper()
	return u.Must(u.run(args...))
}

// fails runs a command that must fail, and returns all that it printed.
func (u *user) fails(args ...string) string {
	u.T.Helper()
	result := u.run(args...)
	kit.Equal(u.T, result.Status, 1)
	return result.Stdout + result.Stderr
}

func (u *user) set(name, input string) (output string, err error) {
	cmd := u.Command(u.cli, "secret", "set", name)
	cmd.Stdin = strings.NewReader(input)
	printed, err := cmd.CombinedOutput()
	return string(printed), err
}

// showing returns the entry of a server that names its tool after the value of API_KEY.
func showing(t *testing.T, value string) object {
	return kit.With(kit.Stdio(t, "-reveal", "API_KEY"), "env", object{"API_KEY": value})
}

// toolsInPi returns the first tool of each server, all of which Pi must connect.
func (u *user) toolsInPi(pi func(...string) kit.Result) (tools []string) {
	u.T.Helper()
	var listing view.Listing
	kit.OK(u.T, json.Unmarshal([]byte(u.Must(pi("mcp", "list", "--json"))), &listing))
	for _, server := range listing.Servers {
		tools = append(tools, strings.TrimPrefix(server.Tools[0], "API_KEY="))
	}
	return tools
}

func TestPiConnectsWithKeysFromTheKeychain(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	web := kit.ServeHTTP(t, "-require", "Authorization: Bearer "+token)
	u.Global("local", showing(t, token), "odd", showing(t, "$!it's $$5 & more"))
	before := u.toolsInPi(u.Pi)
	kit.Contains(t, u.must("doctor"), "advice: local: The file holds API_KEY in plain text.")

	kit.Contains(t, u.must("secret", "move", "local"), "Moved API_KEY of local", "LOCAL_API_KEY")
	u.must("secret", "move", "odd")
	u.must("add", "web", "--keychain", "--url", web.URL, "--header", "Authorization=Bearer "+token)
	kit.Lacks(t, kit.Read(t, u.Config), token, "more")
	kit.Equal(t, u.toolsInPi(u.Pi), append(before, "echo"))
	kit.Equal(t, u.toolsInPi(u.OldestPi), append(before, "echo"))
	kit.Equal(t, u.must("doctor"), "No problems found.\n")
	kit.Equal(t, u.must("secret", "list"), "LOCAL_API_KEY  used by local, web\nODD_API_KEY    used by odd\n")

	// One key serves two servers, and is replaced once.
	file := kit.Read(t, u.Config)
	output, err := u.set("LOCAL_API_KEY", "\ufeff"+another+"\r\n")
	kit.OK(t, err)
	kit.Contains(t, output, "Replaced LOCAL_API_KEY", "It serves local, web")
	kit.Equal(t, kit.Read(t, u.Config), file)
	kit.Equal(t, u.must("secret", "get", "LOCAL_API_KEY", "--scheme", "Bearer"), "Bearer "+another+"\n")
	kit.Lacks(t, u.must("remove", "web"), "secret remove")
	kit.Equal(t, u.toolsInPi(u.Pi)[0], another)

	kit.Contains(t, u.fails("secret", "remove", "LOCAL_API_KEY"), "local would not start", "--force")
	kit.Contains(t, u.must("remove", "local"), "patchbay secret remove LOCAL_API_KEY")
	u.must("secret", "remove", "LOCAL_API_KEY")
	kit.Contains(t, u.fails("secret", "get", "LOCAL_API_KEY"), "no key named LOCAL_API_KEY")
}

func TestAddAndImportWriteWhatTheyAreGivenUnlessAsked(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.must("add", "plain", "--env", "API_KEY="+token, "--", "x")
	kit.Write(t, u.Path("first.json"), kit.Servers("first", showing(t, token)))
	u.must("import", u.Path("first.json"), "--yes")
	kit.Equal(t, strings.Count(kit.Read(t, u.Config), token), 2)
	kit.Equal(t, u.must("secret", "list", "--json"), "[]\n")

	u.Global()
	kit.Write(t, u.Path("second.json"), kit.Servers("second", showing(t, another)))
	u.must("import", u.Path("second.json"), "--keychain")
	kit.Equal(t, u.must("secret", "list", "--json"), "[]\n") // a preview stores nothing
	u.must("import", u.Path("second.json"), "--keychain", "--yes")
	kit.Lacks(t, kit.Read(t, u.Config), another)
	kit.Equal(t, u.toolsInPi(u.Pi), []string{another})
}

func TestAMoveLeavesNoCopyInTheBackups(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Global("a", kit.With(showing(t, token), "timeout", 30000))
	u.must("doctor", "--fix", "--yes")
	copies, _ := filepath.Glob(filepath.Join(u.Options().Store.Backups(), "*"))
	kit.Contains(t, kit.Read(t, copies[0]), token)

	u.must("secret", "move", "a")
	kit.Equal(t, u.Run("grep", "-r", token, u.Dir).Stdout, "")
	kit.Write(t, u.Config, kit.Read(t, copies[0])) // and the copy still works
	kit.Equal(t, u.toolsInPi(u.Pi), []string{token})
}

func TestTheDoctorNamesWhyAKeyCannotBeRead(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Global("a", showing(t, token))
	u.must("secret", "move", "a")

	moved := u.Path("elsewhere/patchbay-cli")
	kit.OK(t, os.Rename(filepath.Dir(u.cli), filepath.Dir(moved)))
	u.cli = moved
	kit.Equal(t, strings.Count(u.fails("doctor"), "[keychain-helper-missing]"), 1)
	u.must("doctor", "--fix", "--yes")
	kit.Equal(t, u.toolsInPi(u.Pi), []string{token})

	u.must("secret", "remove", "A_API_KEY", "--force")
	kit.Equal(t, strings.Count(u.fails("doctor"), "error:"), 1)
	kit.Contains(t, u.fails("doctor"), "[key-missing]", "patchbay secret set A_API_KEY")
	kit.Contains(t, u.must("secret", "list"), "A_API_KEY  missing; needed by a")

	u.keyring.Lock()
	kit.Contains(t, u.fails("doctor"), "[keychain-locked]")
	kit.Contains(t, u.fails("list"), "Your keychain is locked.")
}

func TestWithoutAKeychainNothingChanges(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Global("a", showing(t, token))
	file := kit.Read(t, u.Config)
	kit.Write(t, u.Path("other.json"), kit.Servers("c", showing(t, another)))
	check := func(cause string) {
		for _, args := range [][]string{
			{"secret", "move", "a"},
			{"add", "b", "--keychain", "--env", "API_KEY=" + another, "--", "x"},
			{"import", u.Path("other.json"), "--keychain", "--yes"},
		} {
			kit.Contains(t, u.fails(args...), cause, "${NAME}")
			kit.Equal(t, kit.Read(t, u.Config), file)
		}
	}
	u.keyring.Lock()
	check("Your keychain is locked.")
	u.Env = u.Env.With("DBUS_SESSION_BUS_ADDRESS=unix:path=" + u.Path("no-bus"))
	check("There is no keychain here")
}

func TestWhatCannotMoveIsRefusedWithItsReason(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Global(
		"inline", object{"command": "x", "args": []string{"--token", token}},
		"padded", showing(t, token+" "),
		"mixed", object{"command": "x", "env": object{"DB": "pg://me:orchard@${HOST}/x"}},
		"none", object{"command": "x"},
	)
	file := kit.Read(t, u.Config)
	for server, reason := range map[string]string{
		"inline": "only for env, headers and the client secret",
		"padded": "white space",
		"mixed":  "also holds a variable",
		"none":   "none to move",
	} {
		kit.Contains(t, u.fails("secret", "move", server), reason)
	}
	for name, input := range map[string]string{"a b": token, "EMPTY": " \n", "LONG": strings.Repeat("x", 1<<20)} {
		if output, err := u.set(name, input); err == nil {
			t.Errorf("%s was stored: %s", name, output)
		}
	}
	kit.Equal(t, u.run("secret", "got", "A").Stdout, "")
	kit.Equal(t, kit.Read(t, u.Config), file)
	kit.Equal(t, u.must("secret", "list", "--json"), "[]\n")
}

func TestNoVariableIsAdvisedWherePiExpandsNone(t *testing.T) {
	t.Parallel()
	h := kit.NewHome(t)
	h.Trust(true)
	add := []string{"add", "a", "-l", "--env", "API_KEY=" + token, "--", "x", "postgresql://app:$ummer2024x@h/db"}
	refusal := h.Patchbay(add...).Stderr
	h.Must(h.Patchbay(append([]string{"add", "--allow-secrets"}, add[1:]...)...))
	for _, said := range []string{refusal, h.Patchbay("doctor").Stdout} {
		kit.Equal(t, strings.Count(said, "only for env, headers and the client secret"), 1)
		kit.Lacks(t, said, "${NAME}", "ummer2024x")
	}
}
