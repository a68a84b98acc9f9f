// Package change edits Pi's files: all of a change or none of it, and undoably.
package change

import (
	"cmp"
	"context"
	"slices"
	"strings"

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

// Commit is CommitContext for a change that nothing cancels.
func Commit(edits ...Edit) (Receipt, error) { return CommitContext(context.Background(), edits...) }

// CommitContext makes the edits, one to a file. If one fails, those before it are taken back.
// The receipt that comes with an error lists the writes that could not be.
// The end of ctx fails the edits that have not been written yet.
func CommitContext(ctx context.Context, edits ...Edit) (Receipt, error) {
	if len(edits) > 1 {
		if _, err := Preview(edits...); err != nil {
			return nil, err
		}
	}
	var receipt Receipt
	for _, edit := range edits {
		write := Write{Path: edit.Path}
		err := safefile.UpdateContext(ctx, edit.Path, func(content []byte) (_ []byte, err error) {
			write.Before = content
			write.After, err = edit.Rewrite(content)
			return write.After, err
		})
		if err != nil {
			return rollBack(receipt, err)
		}
		if !safefile.Same(write.Before, write.After) {
			receipt = append(receipt, write)
		}
	}
	return receipt, nil
}

// rollBack takes back the writes of a change that has failed, and returns those that it could not.
func rollBack(receipt Receipt, failure error) (Receipt, error) {
	var standing Receipt
	failures := []error{failure}
	for _, write := range slices.Backward(receipt) {
		if err := safefile.Update(write.Path, write.reversed().Rewrite); err != nil {
			standing = slices.Insert(standing, 0, write)
			failures = append(failures, err)
		}
	}
	if standing == nil {
		return nil, failure
	}
	return standing, ErrPartial(standing, failures...)
}

// ErrPartial reports a change that has failed after some writes, which stand.
func ErrPartial(standing Receipt, failures ...error) *problem.Problem {
	var causes []string
	for _, failure := range failures {
		causes = append(causes, problem.From(failure).Cause)
	}
	verb := "stays"
	if len(standing) > 1 {
		verb = "stay"
	}
	paths := strings.Join(standing.Paths(), " and ")
	return problem.New(problem.PartlyWritten, "The change failed halfway, and %s %s changed.", paths, verb).
		Seen(strings.Join(causes, "\n"))
}

// Diff returns the lines that differ between two texts, with some around them.
func Diff(before, after string) string {
	diff, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), 2) // the edits are its own
	text := diff.String()
	const header = "--- \n+++ \n"
	return text[min(len(header), len(text)):]
}
