package jsonedit

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/tests/property"
)

func TestMerge(t *testing.T) {
	for name, c := range map[string]struct{ base, mine, theirs, merged, conflicts string }{
		"only the shared leaf conflicts": {
			base:      `{"text":"old","env":{"TOKEN":"1"}}`,
			mine:      `{"text":"mine","env":{"TOKEN":"1"}}`,
			theirs:    `{"text":"theirs","env":{"TOKEN":"2","REGION":"eu"}}`,
			merged:    `{"text":"mine","env":{"TOKEN":"2","REGION":"eu"}}`,
			conflicts: "text",
		},
		"both start a group": {
			base:   `{}`,
			mine:   `{"env":{"A":"1"}}`,
			theirs: `{"env":{"B":"2"}}`,
			merged: `{"env":{"B":"2","A":"1"}}`,
		},
		"a removed group keeps what was added to it": {
			base:   `{"env":{"A":"1"}}`,
			mine:   `{}`,
			theirs: `{"env":{"A":"1","B":"2"}}`,
			merged: `{"env":{"B":"2"}}`,
		},
		"a removed group goes once it is empty": {
			base:      `{"env":{"A":"1"}}`,
			mine:      `{}`,
			theirs:    `{"env":{"A":"2"}}`,
			merged:    `{}`,
			conflicts: "env.A",
		},
		"an array is one leaf": {
			base:      `{"args":["a","b"]}`,
			mine:      `{"args":["x","b"]}`,
			theirs:    `{"args":["a","y"]}`,
			merged:    `{"args":["x","b"]}`,
			conflicts: "args",
		},
		"null is not absent": {base: `{"a":1}`, mine: `{"a":null}`, theirs: `{}`, merged: `{"a":null}`, conflicts: "a"},
		"a member comes back in its place": {
			base:   `{"a":1,"c":1}`,
			mine:   `{"a":1,"b":1,"c":1}`,
			theirs: `{"a":1,"c":1,"d":1}`,
			merged: `{"a":1,"b":1,"c":1,"d":1}`,
		},
		"a new order is kept": {
			base:   `{"rules":{"a":1,"b":1}}`,
			mine:   `{"rules":{"b":1,"a":1}}`,
			theirs: `{"rules":{"a":2,"b":1,"c":1}}`,
			merged: `{"rules":{"b":1,"a":2,"c":1}}`,
		},
		"two new orders conflict": {
			base:      `{"rules":{"a":1,"b":1,"c":1}}`,
			mine:      `{"rules":{"b":1,"a":1,"c":1}}`,
			theirs:    `{"rules":{"a":1,"c":1,"b":1}}`,
			merged:    `{"rules":{"b":1,"a":1,"c":1}}`,
			conflicts: "rules",
		},
		"but not where order means nothing": {
			base:   `{"env":{"a":1,"b":1,"c":1}}`,
			mine:   `{"env":{"b":1,"a":1,"c":1}}`,
			theirs: `{"env":{"a":1,"c":2,"b":1}}`,
			merged: `{"env":{"b":1,"a":1,"c":2}}`,
		},
		"a record is not removed in part": {
			base:      `{"record":{"a":1}}`,
			mine:      `{}`,
			theirs:    `{"record":{"a":1,"b":2}}`,
			merged:    `{}`,
			conflicts: "record",
		},
		"two new records are not mixed": {
			base:      `{}`,
			mine:      `{"record":{"a":1}}`,
			theirs:    `{"record":{"b":2}}`,
			merged:    `{"record":{"a":1}}`,
			conflicts: "record",
		},
	} {
		var conflicts []string
		merger := Merger{
			OrderedKey: "rules",
			IsRecord:   func(path []string) bool { return slices.Equal(path, []string{"record"}) },
			Resolve: func(conflict Conflict) Slot {
				conflicts = append(conflicts, strings.Join(conflict.Path, "."))
				return conflict.Mine
			},
		}
		object := func(text string) *Object { return mustParse(t, text).Object() }
		merged := Compact(merger.Merge(object(c.base), object(c.mine), object(c.theirs)))
		if merged != c.merged || strings.Join(conflicts, " ") != c.conflicts {
			t.Errorf("%s: got %s with conflicts %q, want %s with %q", name, merged, conflicts, c.merged, c.conflicts)
		}
	}
}

// leaves is an object as its leaves' values by dotted path. An absent leaf is "".
type leaves map[string]string

var leafPaths = []string{"a", "b", "env.A", "env.B", "oauth.id", "oauth.deep.x", "oauth.deep.y"}

func (l leaves) changed(t *rapid.T) leaves {
	changed := maps.Clone(l)
	for _, path := range rapid.SliceOf(rapid.SampledFrom(leafPaths)).Draw(t, "paths") {
		changed[path] = rapid.SampledFrom([]string{"", "", "1", "2", "3"}).Draw(t, path)
	}
	return changed
}

func (l leaves) object(t *rapid.T) *Object {
	document := mustParse(t, "{}")
	for _, path := range leafPaths {
		if l[path] != "" {
			document.Set(l[path], strings.Split(path, ".")...)
		}
	}
	return document.Object()
}

func TestMergeTreatsEachLeafAlone(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		base := leaves{}.changed(t)
		mine, theirs := base.changed(t), base.changed(t)
		chosen := map[string]Slot{}
		merger := Merger{Resolve: func(conflict Conflict) Slot {
			side := rapid.SampledFrom([]Slot{conflict.Mine, conflict.Theirs}).Draw(t, "side")
			chosen[strings.Join(conflict.Path, ".")] = side
			return side
		}}
		merged := Slot{merger.Merge(base.object(t), mine.object(t), theirs.object(t)), true}

		conflicts := 0
		for _, path := range leafPaths {
			want := theirs[path]
			switch {
			case mine[path] == base[path] || mine[path] == theirs[path]:
			case theirs[path] == base[path]:
				want = mine[path]
			default:
				conflicts++
				side, wasAsked := chosen[path]
				if !wasAsked {
					t.Fatalf("%s was settled without asking", path)
				}
				want, _ = side.Value.(string)
			}
			if got, _ := merged.At(strings.Split(path, ".")...).Value.(string); got != want {
				t.Fatalf("%s is %q, want %q", path, got, want)
			}
		}
		if len(chosen) != conflicts {
			t.Fatalf("asked about %v, but only %d leaves conflict", chosen, conflicts)
		}
	})
}
