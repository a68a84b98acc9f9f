package signin

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

const projectID = "project:" + name

func (u *user) impact(w *kit.Window, id string) view.Impact {
	impact, err := w.Servers.Impact([]string{id})
	kit.OK(u.t, err)
	return impact
}

// unused returns the causes of the doctor's findings about unused sign-ins.
func (u *user) unused() string {
	found := u.Patchbay("doctor", "--json").Stdout
	return gjson.Get(found, `findings.#(code=="`+problem.SignInUnused+`")#.cause|@ugly`).Raw
}

func TestAnEditedURLIsWarnedOfAndItsSignInGoesWithTheServer(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	before := u.stored("@this").Value()
	w := u.Open()
	draft, err := w.Editor.Open(id)
	kit.OK(t, err)
	kit.Equal(t, w.Editor.Review(draft).Hints["url"], "")
	draft.Fields["url"] = authsite.New(t).URL
	kit.Contains(t, w.Editor.Review(draft).Hints["url"], "belongs to the old URL")
	done, err := w.Editor.Save(draft, false)
	kit.OK(t, err)
	kit.Contains(t, kit.JSON(done.Notes), "is kept, unused")
	kit.Equal(t, u.stored("@this").Value(), before)

	host := s.Origin[len("http://"):]
	kit.Equal(t, u.impact(w, id), view.Impact{EarlierHosts: []string{host}})
	u.must(w.Servers.Remove([]string{id}, true))
	kit.Equal(t, u.keys(), "[]")
	u.must(w.Servers.Undo(0))
	kit.Equal(t, u.stored("@this").Value(), before)
}

func TestASharedSignInStaysWithTheServerThatRemains(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	u.Project(name, s.Entry())
	u.Trust(true)
	before := kit.Read(t, u.store)
	w := u.Open()
	kit.Equal(t, u.impact(w, projectID), view.Impact{SharedWith: "your global " + name})
	u.must(w.Servers.Rename(projectID, "manual"))
	kit.Equal(t, kit.Read(t, u.store), before)
	u.must(w.Servers.Undo(0))

	kit.OK(t, w.Workspaces.Open(kit.Dir(t)))
	kit.Equal(t, u.impact(w, id), view.Impact{SharedWith: name + " in " + u.ProjectConfig})
	u.must(w.Servers.Remove([]string{id}, true))
	kit.Equal(t, kit.Read(t, u.store), before)
	u.must(w.Servers.Undo(0))

	kit.OK(t, w.Workspaces.Open(u.Workspace))
	u.must(w.Servers.Remove([]string{projectID}, true))
	u.finds(currentPi, "connected")
}

func TestRemovingSeveralDeletesTheirSignInsAloneAndOneUndoGivesThemBack(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	u.Global(name, s.Entry(), "second", s.Entry(), "kept", s.Entry())
	u.editStore(func(store map[string]kit.Object) {
		own := slices.Collect(maps.Values(store))[0]
		store["mcp__second|"+s.URL] = own
		store["mcp__kept|"+s.URL] = own
	})
	before := u.stored("@this").Value()
	w := u.Open()

	u.must(w.Servers.Remove([]string{id, "global:second"}, true))
	kit.Equal(t, u.keys(), kit.JSON([]string{"mcp__kept|" + s.URL}))
	u.must(w.Servers.Undo(0))
	kit.Equal(t, u.stored("@this").Value(), before)
	w.State("global:second", view.Connected)
}

func TestARenameReplacesNoOtherServersSignIn(t *testing.T) {
	t.Parallel()
	s := authsite.New(t)
	u := signedIn(t, s)
	u.Project("manual", s.Entry())
	u.Trust(true)
	u.editStore(func(store map[string]kit.Object) {
		store["mcp__manual|"+s.URL] = kit.Object{"serverUrl": s.URL, "tokens": kit.Object{"access_token": "another"}}
	})
	before := kit.Read(t, u.store)
	u.must(u.panel().Servers.Rename("project:manual", name))
	kit.Equal(t, kit.Read(t, u.store), before)
}

func TestTheDoctorListsAndDeletesOnlyUnusedSignIns(t *testing.T) {
	t.Parallel()
	s := authsite.New(t, func(s *site) { s.URL += "?key=made-up-key-1234" })
	u := signedIn(t, s)
	elsewhere := kit.Dir(t)
	kit.Write(t, filepath.Join(elsewhere, ".pi", "mcp.json"), kit.Servers("there", s.Entry()))
	kit.Save(t, u.TrustStore, kit.JSON(kit.Object{elsewhere: true}))
	u.editStore(func(store map[string]kit.Object) {
		store["mcp__there|"+s.URL] = kit.Object{"serverUrl": s.URL, "tokens": kit.Object{"access_token": "another"}}
	})
	kit.Equal(t, u.unused(), "[]")

	kit.Contains(t, u.Must(u.Patchbay("remove", name)), "is kept, unused", "doctor --fix")
	kit.Contains(t, u.unused(), "my_docs at 127.0.0.1")
	kit.Lacks(t, u.unused(), "there")

	kit.Save(t, u.Config, "{") // the broken file might define it
	kit.Equal(t, u.unused(), "[]")
	u.Global()

	u.Must(u.Patchbay("doctor", "--fix", "--yes")) // a project that Patchbay does not know might use it
	kit.Contains(t, u.unused(), "my_docs at 127.0.0.1")

	agreeing := u.Command(kit.CLI(t), "doctor", "--fix")
	agreeing.Stdin = strings.NewReader("y\n")
	printed, err := agreeing.Output()
	kit.OK(t, err)
	output := string(printed)
	kit.Contains(t, output, "Deleted the sign-in for my_docs")
	kit.Lacks(t, output, append(s.Secrets(), "made-up-key-1234")...)
	kit.Equal(t, u.keys(), kit.JSON([]string{"mcp__there|" + s.URL}))
}
