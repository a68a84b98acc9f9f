package live

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/tests/kit"
)

// leaves is an entry as its values by dotted path. An absent value is "".
type leaves map[string]string

// The last two have no field in the form, and the token is masked there.
var leafPaths = []string{"description", "cwd", "env.MODE", "env.REGION", "env.API_TOKEN", "x-note", "x-tags.team"}

// A model says what the file must hold, from the rule alone: a value changes only when the user or another program
// changes it, and replaces a different change only by the user's choice.
type model struct {
	*testing.T
	home   *kit.Home
	window *kit.Window
	random *rand.Rand
	seen   map[string]int // how often each kind of outcome came up
	values int

	file       leaves
	draft      view.Draft
	base, mine leaves                  // of the open form
	choices    map[[3]string]view.Side // by path, my value and theirs
	history    []*pastSave
}

type pastSave struct {
	id       int
	from, to leaves
	isUndone bool
}

func TestNoValueIsLostInAnySequenceOfEdits(t *testing.T) {
	t.Parallel()
	seen := map[string]int{}
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := &model{T: t, home: kit.NewHome(t), random: rand.New(rand.NewPCG(seed, 0)), seen: seen, file: leaves{}}
			m.home.Global("a", off)
			m.window = m.home.Open()
			m.openForm()
			steps := []func(){
				m.typeInForm, m.typeInJSON, m.revealOrMask, m.editOutside, m.editOutside,
				m.chooseSome, m.chooseSome, m.save, m.undoOrRedo,
			}
			for range 250 {
				pick(m, steps)()
				kit.Equal(t, m.readFile(), m.file)
			}
		})
	}
	for _, outcome := range []string{"mine", "theirs", "save refused", "undone", "redone", "replay refused"} {
		if seen[outcome] < 5 {
			t.Errorf("%q came up only %d times", outcome, seen[outcome])
		}
	}
}

func pick[T any](m *model, items []T) T { return items[m.random.IntN(len(items))] }

// newValue returns one that was never used before or, now and then, none.
func (m *model) newValue() string {
	m.values++
	if m.random.IntN(5) == 0 {
		return ""
	}
	return fmt.Sprintf("value-number-%04d", m.values)
}

func withLeaf(text, value string, path ...string) string {
	document := must(jsonedit.Parse([]byte(text)))
	if value == "" {
		document.Delete(path...)
	} else {
		document.Set(value, path...)
	}
	return string(document.Bytes())
}

func (m *model) readFile() leaves {
	entry := jsonedit.Slot{Value: must(jsonedit.ParseValue([]byte(kit.Read(m, m.home.Config))))}.At("mcpServers", "a")
	found := leaves{}
	for _, path := range leafPaths {
		value, _ := entry.At(strings.Split(path, ".")...).Value.(string)
		found.set(path, value)
	}
	return found
}

func (l leaves) set(path, value string) {
	l[path] = value
	if value == "" {
		delete(l, path)
	}
}

func (m *model) openForm() {
	m.window.Feed.Reread()
	m.draft = must(m.window.Editor.Open(globalA))
	m.base = maps.Clone(m.file)
	m.mine = maps.Clone(m.file)
	m.draft.Choices = map[string]view.Side{}
	m.choices = map[[3]string]view.Side{}
}

func (m *model) typeInForm() {
	path, value := pick(m, leafPaths[:5]), m.newValue()
	m.mine.set(path, value)
	field, variable, isVariable := strings.Cut(path, ".")
	if !isVariable {
		m.draft.Fields[field] = value
		return
	}
	isOld := func(line string) bool { return strings.HasPrefix(line, variable+"=") }
	lines := slices.DeleteFunc(strings.Split(m.draft.Fields["env"], "\n"), isOld)
	if value != "" {
		lines = append(lines, variable+"="+value)
	}
	m.draft.Fields["env"] = strings.Join(lines, "\n")
}

func (m *model) typeInJSON() {
	path, value := pick(m, leafPaths), m.newValue()
	m.mine.set(path, value)
	typed := withLeaf(m.window.Editor.Review(m.draft).Entry, value, strings.Split(path, ".")...)
	m.draft = must(m.window.Editor.FromJSON(m.draft, typed)).Draft
}

// revealOrMask does so while the other transport is shown, which must not disturb this one's fields.
func (m *model) revealOrMask() {
	m.draft.Fields["transport"] = "http"
	m.draft = m.window.Editor.Reveal(m.draft, !m.draft.Revealed)
	m.draft.Fields["transport"] = "stdio"
}

func (m *model) editOutside() {
	path, value := pick(m, leafPaths), m.newValue()
	m.file.set(path, value)
	inFile := strings.Split("mcpServers.a."+path, ".")
	kit.Save(m, m.home.Config, withLeaf(kit.Read(m, m.home.Config), value, inFile...))
}

// merge returns the file with the changes from one set of leaves to another, and the paths where it has a third value.
func (m *model) merge(from, to leaves) (merged leaves, conflicts []string) {
	merged = maps.Clone(m.file)
	for _, path := range leafPaths {
		switch {
		case from[path] == to[path] || m.file[path] == to[path]:
		case m.file[path] == from[path]:
			merged.set(path, to[path])
		default:
			conflicts = append(conflicts, path)
		}
	}
	return merged, conflicts
}

func (m *model) chooseSome() {
	m.window.Feed.Reread()
	_, want := m.merge(m.base, m.mine)
	var listed []string
	for _, conflict := range m.window.Editor.Review(m.draft).Conflicts {
		path := conflict.Field
		listed = append(listed, path)
		if m.draft.Revealed || path != "env.API_TOKEN" {
			kit.Equal(m, []string{conflict.Mine, conflict.Theirs}, []string{m.mine[path], m.file[path]})
		} else {
			kit.Lacks(m, conflict.Theirs, "value-number")
		}
		if side := pick(m, []view.Side{view.Mine, view.Mine, view.Theirs, view.Theirs, ""}); side != "" {
			m.draft.Choices[conflict.ID] = side
			m.choices[[3]string{path, m.mine[path], m.file[path]}] = side
		}
	}
	kit.Equal(m, slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(want)))
}

func (m *model) save() {
	merged, conflicts := m.merge(m.base, m.mine)
	done, err := m.window.Editor.Save(m.draft, false)
	for _, path := range conflicts {
		side := m.choices[[3]string{path, m.mine[path], m.file[path]}]
		m.seen[cmp.Or(string(side), "save refused")]++
		if side == "" {
			kit.Problem(m, err, problem.EditConflict)
			return
		}
		if side == view.Mine {
			merged.set(path, m.mine[path])
		}
	}
	kit.OK(m, err)
	if !maps.Equal(merged, m.file) {
		m.history = append(m.history, &pastSave{id: done.UndoID, from: m.file, to: maps.Clone(merged)})
	}
	m.file = merged
	m.openForm()
}

// undoOrRedo replays one of the latest saves, in any order, and with the form still open.
func (m *model) undoOrRedo() {
	if len(m.history) == 0 {
		return
	}
	past := pick(m, m.history[max(0, len(m.history)-3):])
	replay, from, to, outcome := m.window.Servers.Undo, past.to, past.from, "undone"
	if past.isUndone {
		replay, from, to, outcome = m.window.Servers.Redo, past.from, past.to, "redone"
	}
	merged, conflicts := m.merge(from, to)
	err := errorOf(replay(past.id))
	if len(conflicts) > 0 {
		m.seen["replay refused"]++
		kit.Problem(m, err, problem.EditConflict)
		return
	}
	m.seen[outcome]++
	kit.OK(m, err)
	past.isUndone = !past.isUndone
	m.file = merged
}
