package usage

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"patchbay/backend/safefile"
)

const (
	// cacheMark starts the file. Change it whenever what is saved changes, and the index is made again.
	cacheMark    = "patchbay usage 1\n"
	maxCacheSize = 1 << 30
)

// A cache is the folder in which the index is kept between runs.
type cache string

func cacheIn(storeDir string) cache { return cache(filepath.Join(storeDir, "usage")) }

func (c cache) path() string { return filepath.Join(string(c), "index") }

// load returns the saved index, or an empty one if that is missing, damaged or of another release.
func (c cache) load() *Index {
	content, _ := safefile.Read(c.path(), maxCacheSize)
	content, isOurs := bytes.CutPrefix(content, []byte(cacheMark))
	if !isOurs || len(content) < crc32.Size {
		return &Index{}
	}
	encoded, check := content[:len(content)-crc32.Size], content[len(content)-crc32.Size:]
	if binary.LittleEndian.Uint32(check) != crc32.ChecksumIEEE(encoded) {
		return &Index{}
	}
	decoder := gob.NewDecoder(bytes.NewReader(encoded))
	index := &Index{}
	err := decoder.Decode(index)
	index.Sessions = map[string]*session{}
	for err == nil {
		var next savedSession
		if err = decoder.Decode(&next); err == nil {
			index.Sessions[next.Path] = next.Session
		}
	}
	if !errors.Is(err, io.EOF) {
		return &Index{}
	}
	return index
}

// A savedSession is a message of its own, since gob holds a second copy of each message in memory.
type savedSession struct {
	Path    string
	Session *session
}

func (c cache) save(index *Index) error {
	const usualOverhead = 512 // of a session, apart from its calls
	size := 0
	for _, s := range index.Sessions {
		size += usualOverhead + recordSize*len(s.Calls)
	}
	content := bytes.NewBuffer(append(make([]byte, 0, size), cacheMark...))
	encoder := gob.NewEncoder(content)
	err := encoder.Encode(&Index{Names: index.Names, Learned: index.Learned})
	for path, s := range index.Sessions {
		err = errors.Join(err, encoder.Encode(savedSession{path, s}))
	}
	if err != nil {
		return err
	}
	check := crc32.ChecksumIEEE(content.Bytes()[len(cacheMark):])
	return safefile.WritePrivate(c.path(), binary.LittleEndian.AppendUint32(content.Bytes(), check))
}

func (c cache) remove() error { return os.RemoveAll(string(c)) }
