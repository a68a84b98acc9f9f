package safefile

import (
	"context"
	"errors"
	"os"
	"slices"
)

// growthRoom is how much a file must be able to grow for CheckWritable to pass. It is several large tokens' worth.
const growthRoom = 32 << 10

// CheckWritable rehearses an Update that makes a JSON file somewhat larger, and returns the problem that the Update
// would meet. It leaves the content as it is. Call it before doing something that cannot be repeated and whose result
// must be saved. The disk can still fill up afterwards, so the Update's own error must be handled too.
func CheckWritable(ctx context.Context, path string) error {
	before, err := ReadJSON(path)
	if err != nil {
		return err
	}
	w := newWrite(path, before, slices.Concat(before, spaces(growthRoom)))
	if err := checkPermission(w.target); err != nil {
		return w.failed(err)
	}
	staged, err := w.stageReplacement()
	switch {
	case errors.Is(err, errIrreplaceable):
		return w.rehearseInPlace(ctx)
	case err != nil:
		return err
	}
	return w.failed(remove(staged))
}

// rehearseInPlace makes the backup, then grows the file and cuts it back. A mounted file can be on another disk than
// its folder, so only growing it shows that there is room.
func (w write) rehearseInPlace(ctx context.Context) error {
	backup, err := w.backUp()
	if err != nil {
		return w.failed(err)
	}
	defer os.Remove(backup)
	err = w.underLock(ctx, func() error {
		file, err := open(w.target, os.O_WRONLY)
		if err != nil {
			return w.failed(err)
		}
		size := int64(len(w.before))
		_, err = file.WriteAt(spaces(growthRoom), size)
		return w.failed(errors.Join(err, file.Truncate(size), file.Close()))
	})
	if errors.Is(err, errChanged) { // another writer has just shown that it can be written
		return nil
	}
	return err
}
