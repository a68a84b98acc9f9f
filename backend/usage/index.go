// Package usage shows what Pi really did with each server, from its session files, and suggests how to tidy up.
// It keeps only counts, times, names and positions. Arguments and errors are read from the files when asked for.
package usage

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"patchbay/backend/sessions"
)

// maxReaders bounds memory, since each reader may hold a long line.
const maxReaders = 4

// An Index is what is known of the session files at one moment. It is never changed. The zero value knows none.
type Index struct {
	Names    []name
	Sessions map[string]*session // by path
	// Learned holds the true names behind the model's, from servers' lists, so that they outlast the server.
	// An empty value means that the server was asked, and has no such tool.
	Learned map[string]toolName
}

// A session is what one file holds.
type session struct {
	sessions.Reading
	Size, Modified int64 // of the file when it was read
	IsUnreadable   bool

	Calls calls
	// Each of these holds positions in Names. A tool that tool_search loaded does not count as declared.
	Listed, Declared, Loaded []uint32
}

// A pending file is one that has changed since it was read.
type pending struct {
	path string
	info fs.FileInfo
	read *session
}

// Refresh returns the index after reading what is new under some roots, which is the same index if nothing is.
// A file that was last written before since is left until it is asked for. progress may be called from any goroutine.
func (x *Index) Refresh(
	ctx context.Context,
	roots []sessions.Root,
	since time.Time,
	progress func(percent int),
) *Index {
	kept, changed := x.survey(roots, since)
	if len(changed) == 0 && len(kept) == len(x.Sessions) {
		return x
	}
	var total, done atomic.Int64
	for _, file := range changed {
		total.Add(file.info.Size() + 1)
	}
	names := newNameTable(x.Names)
	inParallel(changed, func(file *pending) {
		if ctx.Err() == nil {
			file.read = read(file, x.Sessions[file.path], names)
			progress(int(100 * done.Add(file.info.Size()+1) / total.Load()))
		}
	})
	for _, file := range changed {
		if file.read != nil {
			kept[file.path] = file.read
		}
	}
	return &Index{Names: names.all, Sessions: kept, Learned: x.Learned}
}

// survey returns the sessions that need no reading, and the files that do.
func (x *Index) survey(roots []sessions.Root, since time.Time) (kept map[string]*session, changed []*pending) {
	var paths []string
	for _, folder := range sessions.Folders(roots) {
		paths = append(paths, sessions.Files(folder)...)
	}
	kept = make(map[string]*session, len(paths))
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		known := x.Sessions[path]
		switch {
		case known != nil && known.isCurrent(path, info):
			kept[path] = known
		case !info.ModTime().Before(since):
			changed = append(changed, &pending{path: path, info: info})
		}
	}
	return kept, changed
}

func (s *session) isCurrent(path string, info fs.FileInfo) bool {
	isSame := s.Size == info.Size() && s.Modified == info.ModTime().UnixNano()
	// A change of permissions leaves the size and the time alone.
	return isSame && (!s.IsUnreadable || !(sessions.Reading{}).Continues(path))
}

func inParallel(files []*pending, work func(*pending)) {
	var next atomic.Int64
	var readers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxReaders, len(files)) {
		readers.Go(func() {
			for at := next.Add(1); at <= int64(len(files)); at = next.Add(1) {
				work(files[at-1])
			}
		})
	}
	readers.Wait()
}

// read returns a file's session. If the file has only grown, it reads only the rest.
func read(file *pending, before *session, names *nameTable) *session {
	s := &session{}
	if before != nil && file.info.Size() > before.Size && before.Continues(file.path) {
		*s = *before
	}
	collector := newCollector(s, names)
	var err error
	s.Reading, err = s.Advance(file.path, collector)
	if err != nil {
		s = &session{IsUnreadable: !errors.Is(err, sessions.ErrNotSession)}
	}
	s.Calls = slices.Clone(s.Calls) // without the room that was left for more
	s.Size = file.info.Size()
	s.Modified = file.info.ModTime().UnixNano()
	return s
}
