// Package agreement runs the real Pi and Patchbay on the same folders, and checks that they say the same.
package agreement

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"patchbay/backend/redact"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

type object = kit.Object

func newHome(t *testing.T) *kit.Home {
	t.Parallel()
	return kit.NewHome(t)
}

func parse(t testing.TB, result kit.Result) (listing view.Listing) {
	t.Helper()
	if err := json.Unmarshal([]byte(result.Stdout), &listing); err != nil {
		t.Fatalf("no listing (%v) in %.500s\n%s", err, result.Stdout, result.Stderr)
	}
	return listing
}

// agree compares the two listings in all but their wording, and returns Pi's.
func agree(h *kit.Home) view.Listing {
	t := h.T
	t.Helper()
	ourResult, theirResult := h.Patchbay("list", "--json"), h.Pi("mcp", "list", "--json")
	ours, theirs := parse(t, ourResult), parse(t, theirResult)
	if ourResult.Status != theirResult.Status || (ours.Note == "") != (theirs.Note == "") {
		t.Errorf(
			"Patchbay exits %d with the note %q, and Pi %d with %q",
			ourResult.Status,
			ours.Note,
			theirResult.Status,
			theirs.Note,
		)
	}
	if !slices.Equal(culprits(h, ours), culprits(h, theirs)) {
		t.Errorf(
			"Patchbay rejects %q\nand Pi %q\nPi says: %s",
			culprits(h, ours),
			culprits(h, theirs),
			strings.Join(theirs.Errors, "\n"),
		)
	}
	if !slices.Equal(names(ours), names(theirs)) {
		t.Fatalf("Patchbay lists %q\nand Pi %q", names(ours), names(theirs))
	}
	for i, our := range ours.Servers {
		their := theirs.Servers[i]
		if strings.Contains(our.Transport, redact.Mask) {
			our.Transport = their.Transport
		}
		if our.Error != "" && their.Error != "" {
			our.Error, their.Error = "", ""
		}
		if kit.JSON(our) != kit.JSON(their) {
			t.Errorf(
				"they differ on %s\nPatchbay: %s\n      Pi: %s",
				our.Name,
				kit.JSON(ours.Servers[i]),
				kit.JSON(theirs.Servers[i]),
			)
		}
	}
	return theirs
}

func names(listing view.Listing) (names []string) {
	for _, server := range listing.Servers {
		names = append(names, server.Name)
	}
	return names
}

var quotedName = regexp.MustCompile(`server (?:name )?"([^"]*)"`)

// culprits returns the file, and the entry if any, that each error is about.
func culprits(h *kit.Home, listing view.Listing) (found []string) {
	for _, text := range listing.Errors {
		culprit := "global"
		if strings.HasPrefix(text, h.ProjectConfig) {
			culprit = "project"
		}
		if match := quotedName.FindStringSubmatch(text); match != nil {
			culprit += ":" + match[1]
		}
		found = append(found, culprit)
	}
	slices.Sort(found)
	return found
}

// expectStates checks that a server is connected unless its name starts with
// another state, so that the two cannot agree by both failing.
func expectStates(t *testing.T, listing view.Listing) {
	t.Helper()
	for _, server := range listing.Servers {
		want := "connected"
		for _, state := range []string{"failed", "disabled", "needs-auth"} {
			if strings.HasPrefix(server.Name, state) {
				want = state
			}
		}
		if string(server.State) != want {
			t.Errorf("%s is %s in Pi, want %s: %s", server.Name, server.State, want, server.Error)
		}
	}
	kit.Equal(t, listing.Errors, []string{})
}

func find(t *testing.T, listing view.Listing, name string) view.Listed {
	t.Helper()
	at := slices.Index(names(listing), name)
	if at < 0 {
		t.Fatalf("%s is not among %q", name, names(listing))
	}
	return listing.Servers[at]
}
