// Package change edits Pi's files: all of a change or none of it, and undoably.
package change

import (
	"cmp"
	"errors"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
)

// An Edit is a change to one file. Rewrite gets the content as it is at that
// moment, nil if the file is missing, and may run more than once.
type Edit struct {
	Path    string
	Rewrite func(content []byte) ([]byte, error)

	apply func(*jsonedit.Document) error // if JSON made it
}

// JSON returns the edit that applies a change to one of Pi's files. It refuses
// a file that Pi cannot read, and a result that Pi could not.
func JSON(path string, format pi.Format, apply func(*jsonedit.Document) error) Edit {
	return Edit{Path: path, apply: apply, Rewrite: func(content []byte) ([]byte, error) {
		document, _, err := format.Open(content)
		if err != nil {
			broken := problem.From(err)
			return nil, problem.New(broken.Code, "%s cannot be changed. %s", path, broken.Cause).
				Try("%s", cmp.Or(broken.Remedy, "Mend the file, then try again."))
		}
		before := document.Bytes()
		if err := apply(document); err != nil {
			return nil, err
		}
		after := document.Bytes()
		if slices.Equal(before, after) {
			return content, nil
		}
		_, _, err = format.Open(after)
		return after, err
	}}
}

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

// Preview returns what Commit would write now.
func Preview(edits ...Edit) (Receipt, error) {
	var receipt Receipt
	for _, edit := range edits {
		before, err := safefile.ReadJSON(edit.Path)
		if err != nil {
			return nil, err
		}
		after, err := edit.Rewrite(before)
		if err != nil {
			return nil, err
		}
		if !safefile.Same(before, after) {
			receipt = append(receipt, Write{edit.Path, before, after})
		}
	}
	return receipt, nil
}

// Commit makes the edits, one to a file. If one fails, those before it are taken back.
func Commit(edits ...Edit) (Receipt, error) {
	if len(edits) > 1 {
		if _, err := Preview(edits...); err != nil {
			return nil, err
		}
	}
	var receipt Receipt
	for _, edit := range edits {
		write := Write{Path: edit.Path}
		err := safefile.Update(edit.Path, func(content []byte) (_ []byte, err error) {
			write.Before = content
			write.After, err = edit.Rewrite(content)
			return write.After, err
		})
		if err != nil {
			for _, back := range receipt.Reversed() {
				err = errors.Join(err, safefile.Update(back.Path, back.Rewrite))
			}
			return nil, err
		}
		if !safefile.Same(write.Before, write.After) {
			receipt = append(receipt, write)
		}
	}
	return receipt, nil
}

// Reversed returns the edits that undo a change. An untouched file gets its old
// bytes back; one edited since keeps those edits, unless they are to the same field.
func (r Receipt) Reversed() []Edit {
	var edits []Edit
	for _, write := range slices.Backward(r) {
		merging := JSON(write.Path, pi.Format{}, func(document *jsonedit.Document) error {
			_, before, errBefore := pi.SettingsFormat.Open(write.Before)
			_, after, errAfter := pi.SettingsFormat.Open(write.After)
			if errBefore != nil || errAfter != nil {
				return problem.New(problem.EditConflict, "%s has changed since, so nothing was undone.", write.Path)
			}
			return merge(document, after, before)
		})
		edits = append(edits, Edit{Path: write.Path, Rewrite: func(content []byte) ([]byte, error) {
			if safefile.Same(content, write.After) {
				return write.Before, nil
			}
			return merging.Rewrite(content)
		}})
	}
	return edits
}

// Diff returns the lines that differ between two texts, with some around them.
func Diff(before, after string) string {
	diff, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), 2) // the edits are its own
	text := diff.String()
	const header = "--- \n+++ \n"
	return text[min(len(header), len(text)):]
}
