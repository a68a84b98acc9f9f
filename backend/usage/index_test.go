package usage

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"patchbay/backend/pi"
	"patchbay/backend/sample"
	"patchbay/backend/sessions"
	"patchbay/backend/view"
)

// A user has a folder of sessions, and an index of it.
type user struct {
	t     *testing.T
	root  string
	now   time.Time
	index *Index
}

func newUser(t *testing.T) *user {
	return &user{t: t, root: t.TempDir(), now: time.Now(), index: &Index{}}
}

func (u *user) session(workspace string, age time.Duration) *sample.Session {
	return sample.NewSession(workspace, u.now.Add(-age), "")
}

func (u *user) save(s *sample.Session) string { return u.write(s.FileName(), s.String()) }

func (u *user) write(name, content string) string {
	path := filepath.Join(u.root, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		u.t.Fatal(err)
	}
	return path
}

func (u *user) refresh() *Index {
	since := u.now.Add(-evidenceDays * day)
	u.index = u.index.Refresh(u.t.Context(), []sessions.Root{{Path: u.root}}, since, func(int) {})
	return u.index
}

func (u *user) scope(workspace string) Scope {
	return Scope{Workspace: workspace, Now: u.now, Days: 30}
}

func (u *user) report(workspace string, configured ...Server) view.Usage {
	return u.refresh().History(configured).Report(u.scope(workspace))
}

// expect compares a report with lines of "server/tool calls errors".
func (u *user) expect(report view.Usage, want ...string) {
	u.t.Helper()
	var got []string
	for _, server := range report.Servers {
		for _, tool := range server.Tools {
			got = append(got, fmt.Sprintf("%s/%s %d %d", server.Name, tool.Name, tool.Calls, tool.Errors))
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		u.t.Errorf("got %q, want %q", got, want)
	}
}

func configured(name string, tools ...string) Server {
	server := Server{Name: name, ID: "global:" + name}
	for _, tool := range tools {
		server.Tools = append(
			server.Tools,
			pi.Tool{Name: tool, Description: strings.Repeat("Words. ", 40), Schema: "{}"},
		)
	}
	return server
}

func TestAFileIsReadAgainOnlyWhereItChanged(t *testing.T) {
	u := newUser(t)
	s := u.session("/w", time.Hour)
	s.Call(sample.Call{Server: "a", Tool: "x", Text: strings.Repeat("y", 1000)})
	s.Call(sample.Call{Server: "a", Tool: "w", Text: strings.Repeat("y", 1000)})
	path := u.save(s)
	first := u.refresh()
	if u.refresh() != first {
		t.Error("an unchanged folder gave a new index")
	}

	// An edit far before the end is not seen, which shows that only the appended part is read.
	s.Call(sample.Call{Server: "a", Tool: "x", Failed: true})
	u.write(s.FileName(), strings.Replace(s.String(), `"tool":"x"`, `"tool":"z"`, 1))
	u.expect(u.report(""), "a/w 1 0", "a/x 2 1")
	u.expect(first.History(nil).Report(u.scope("")), "a/w 1 0", "a/x 1 0")

	other := u.session("/w", 2*time.Hour)
	other.Call(sample.Call{Server: "b", Tool: "x", Text: strings.Repeat("y", 5000)})
	u.write(s.FileName(), other.String())
	u.expect(u.report(""), "b/x 1 0")

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	u.expect(u.report(""))
}

func TestTheCacheHoldsNoConversationAndSurvivesDamage(t *testing.T) {
	u := newUser(t)
	s := u.session("/w", time.Hour)
	s.Offer([]string{"a"}, []string{"mcp__a__x"})
	private := sample.Call{Server: "a", Tool: "x", Arguments: `{"q":"canary"}`, Text: "canary", Failed: true}
	s.Call(private)
	s.Script(private)
	u.save(s)
	want := u.report("")
	kept := cacheIn(t.TempDir())
	if err := kept.save(u.index); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(kept.path())
	if bytes.Contains(content, []byte("canary")) {
		t.Error("the cache holds text from a session")
	}
	loaded := kept.load()
	u.index = loaded
	if got := u.report(""); u.index != loaded || !reflect.DeepEqual(got, want) {
		t.Errorf("from the cache: got %+v, want %+v", got, want)
	}
	for at := 0; at < len(content); at += 37 {
		damaged := slices.Clone(content)
		damaged[at] ^= 1
		if err := os.WriteFile(kept.path(), damaged, 0o600); err != nil || len(kept.load().Sessions) > 0 {
			t.Fatalf("damage at byte %d was not noticed: %v", at, err)
		}
	}
}

func TestAForkCountsOnceAndInTheWorkspaceWhereItWasMade(t *testing.T) {
	u := newUser(t)
	parent := u.session("/w", 3*time.Hour)
	parent.Call(sample.Call{Server: "a", Tool: "x"})
	parent.Script(sample.Call{Server: "a", Tool: "x"}, sample.Call{Server: "a", Tool: "x"})
	parentPath := u.save(parent)
	_, entries, _ := strings.Cut(parent.String(), "\n")
	for i, workspace := range []string{"/other", "/w"} {
		fork := sample.NewSession(workspace, u.now.Add(-time.Duration(1+i)*time.Hour), parentPath)
		fork.WriteString(entries)
		fork.Call(sample.Call{Server: "a", Tool: "y"})
		u.save(fork)
		u.write("copy of "+fork.FileName(), fork.String())
	}
	u.expect(u.report(""), "a/x 3 0", "a/y 2 0")
	u.expect(u.report("/other"), "a/y 1 0")
	if got := u.report("").Sessions; got != 3 {
		t.Errorf("got %d sessions", got)
	}
	if err := os.Remove(parentPath); err != nil {
		t.Fatal(err)
	}
	u.expect(u.report(""), "a/x 3 0", "a/y 2 0")
}

func TestTheModelsNamesAreMappedBackToTheTrueOnes(t *testing.T) {
	u := newUser(t)
	long, longServer := strings.Repeat("long-", 20), strings.Repeat("s", 60)
	s := u.session("/w", time.Hour)
	s.Call(sample.Call{Server: "gone-now", Tool: "get-it"})
	s.Script(
		sample.Call{Server: "a", Tool: "b.x"}, sample.Call{Server: "a-b", Tool: "x"},
		sample.Call{Server: "a--b", Tool: "unlisted"}, sample.Call{Server: "gone-now", Tool: "get-it"},
		sample.Call{Server: "a", Tool: long}, sample.Call{Server: longServer, Tool: "x"},
		sample.Call{Server: "a", Tool: "same.name"},
	)
	text := s.String()
	for _, hashed := range []toolName{{"a", long}, {longServer, "x"}, {"a", "same.name"}} {
		text = strings.Replace(
			text,
			pi.PlainName(hashed.Server, hashed.Tool),
			pi.HashedName(hashed.Server, hashed.Tool),
			1,
		)
	}
	const invented = `{"type":"message","timestamp":%q,"message":{"role":"toolResult","toolName":%q,"isError":true}}`
	for _, name := range []string{"mcp__never__x", "mcp__a__invented"} {
		text += fmt.Sprintf(invented+"\n", u.now.Format(time.RFC3339), name)
	}
	u.write("s.jsonl", text)
	servers := []Server{
		configured("a", "b.x", long, "same.name", "same-name"), configured("a-b", "x"), configured("a--b"),
		configured(longServer, "x"),
	}
	want := []string{
		"a--b/unlisted 1 0", "a-b/x 1 0", "a/b.x 1 0", "a/invented 1 1", "a/" + long + " 1 0", "a/same.name 1 0",
		"gone-now/get-it 2 0", longServer + "/x 1 0",
	}
	u.expect(u.report("", servers...), want...)

	unlisted := []Server{configured("a"), configured("a-b"), configured("a--b"), configured(longServer)}
	if got := u.index.Unlisted(unlisted); len(got) != 4 {
		t.Errorf("with no lists, these are asked: %v", got)
	}
	u.index = u.index.Learn(servers)
	u.expect(u.report("", unlisted...), want...)
	if got := u.index.Unlisted(unlisted); !reflect.DeepEqual(got, map[string]bool{"a--b": true}) {
		t.Errorf("after learning, these are asked: %v", got)
	}
}
