package editor

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// A merge is the form's changes to an entry, together with those that other programs have made since it opened.
type merge struct {
	mine, theirs *jsonedit.Object
	entry        *jsonedit.Object    // with the user's choices; a conflict without one has the file's value
	conflicts    []jsonedit.Conflict // chosen or not
	unchosen     []string            // the fields of the conflicts that still need a choice
}

func mergeEntries(base, mine, theirs *jsonedit.Object, choices map[string]view.Side) merge {
	m := merge{mine: mine, theirs: theirs}
	resolve := func(conflict jsonedit.Conflict) jsonedit.Slot {
		m.conflicts = append(m.conflicts, conflict)
		side := choices[idOf(conflict)]
		if side == view.Mine {
			return conflict.Mine
		}
		if side != view.Theirs {
			m.unchosen = append(m.unchosen, fieldOf(conflict))
		}
		return conflict.Theirs
	}
	m.entry = jsonedit.Merger{Resolve: resolve, OrderedKey: change.RulesKey}.Merge(base, mine, theirs)
	return m
}

// idOf identifies a conflict by its place and both values, so a choice lapses when either side changes again.
func idOf(conflict jsonedit.Conflict) string {
	text := fmt.Appendf(nil, "%q", conflict.Path)
	for _, side := range []jsonedit.Slot{conflict.Mine, conflict.Theirs} {
		text = fmt.Appendf(text, " %t %s", side.Present, jsonedit.Compact(side.Value))
	}
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

func fieldOf(conflict jsonedit.Conflict) string { return strings.Join(conflict.Path, ".") }

// check fails while a conflict has no choice, or if two sound sets of changes add up to an entry that Pi would skip.
func (m merge) check() error {
	if len(m.unchosen) > 0 {
		return change.ErrConflict(m.unchosen).Try("Choose which value to keep.")
	}
	_, theirFault := pi.Validate("name", m.theirs)
	if _, fault := pi.Validate("name", m.entry); fault != nil && theirFault == nil {
		const cause = "Together with what was changed outside Patchbay, Pi would skip this entry. %s"
		return problem.New(problem.EditConflict, cause, fault.Reason).
			Try("Take back your change, or open the form again to start from theirs.")
	}
	return nil
}

// shown lists the conflicts for the page. Each side is masked as a whole entry, since a secret is known by its place.
func (m merge) shown(mask func(*jsonedit.Object) *jsonedit.Object) (shown []view.Conflict) {
	if len(m.conflicts) == 0 {
		return nil
	}
	mine := jsonedit.Slot{Value: mask(m.mine)}
	theirs := jsonedit.Slot{Value: mask(m.theirs)}
	for _, conflict := range m.conflicts {
		shown = append(shown, view.Conflict{
			ID:     idOf(conflict),
			Field:  redact.Inert(fieldOf(conflict)),
			Mine:   textOf(mine.At(conflict.Path...)),
			Theirs: textOf(theirs.At(conflict.Path...)),
		})
	}
	return shown
}

// textOf shows a string as it is and any other value, or an empty string, as JSON. An absent value has no text.
func textOf(slot jsonedit.Slot) string {
	if !slot.Present {
		return ""
	}
	if text, ok := slot.Value.(string); ok && strings.TrimSpace(text) != "" {
		return redact.Inert(text)
	}
	return redact.Inert(jsonedit.Compact(slot.Value))
}
