package change

import (
	"slices"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
)

// A Write is what an edit did, or would do, to its file.
type Write struct {
	Path          string
	Before, After []byte
}

// A Receipt lists the files that a change wrote.
type Receipt []Write

// Paths returns the files' paths.
func (r Receipt) Paths() []string {
	var paths []string
	for _, write := range r {
		paths = append(paths, write.Path)
	}
	return paths
}

// Reversed returns the edits that undo a change. An untouched file gets its old
// bytes back; one edited since keeps those edits, unless they are to the same field.
func (r Receipt) Reversed() []Edit {
	var edits []Edit
	for _, write := range slices.Backward(r) {
		edits = append(edits, write.reversed())
	}
	return edits
}

// Repeated returns the edits that make a change again once it has been undone, by the same rules.
func (r Receipt) Repeated() []Edit {
	var edits []Edit
	for _, write := range r {
		edits = append(edits, replay(write.Path, write.Before, write.After))
	}
	return edits
}

func (w Write) reversed() Edit { return replay(w.Path, w.After, w.Before) }

// replay returns the edit that makes the change from one text to another, in a file that may have changed since.
func replay(path string, from, to []byte) Edit {
	const hasChanged = "%s has changed since, so nothing was written."
	merging := JSON(path, pi.Format{}, func(document *jsonedit.Document) error {
		_, base, errFrom := pi.SettingsFormat.Open(from)
		_, wanted, errTo := pi.SettingsFormat.Open(to)
		if errFrom != nil || errTo != nil {
			return problem.New(problem.EditConflict, hasChanged, path)
		}
		if conflicts := merge(document, base, wanted); len(conflicts) > 0 {
			return problem.New(problem.EditConflict, hasChanged, conflicts[0])
		}
		return nil
	})
	return Edit{Path: path, Rewrite: func(content []byte) ([]byte, error) {
		if safefile.Same(content, from) {
			return to, nil
		}
		return merging.Rewrite(content)
	}}
}
