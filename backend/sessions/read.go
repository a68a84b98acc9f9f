package sessions

import (
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// FormatVersion is the newest version of the format that this package knows. A newer file is read as this one.
	FormatVersion = 3

	checkedBytes = 256
)

// quietTypes are the types of entry that say nothing about tools.
var quietTypes = []string{
	"model_change", "thinking_level_change", "usage", "compaction", "context_edit", "branch_summary",
	"custom", "custom_message", "label", "session_info",
}

// A Visitor is told what a session says about MCP. The strings that it is given last only until it returns.
type Visitor interface {
	Call(Call)
	Mention(kind Mention, name string)
}

// Skipped counts the lines that could not be read in full.
type Skipped struct {
	Damaged int // not JSON
	Long    int // longer than MaxLine
	Unknown int // of a type that this package does not know
}

// A Reading is how far a file has been read, and what that showed of the file itself. The zero value is the start.
type Reading struct {
	Header
	Skipped
	Last   time.Time // of the latest entry
	IsTorn bool      // the file ends in half a line, which is read once it is whole

	Offset int64
	Check  uint32 // of the bytes before Offset
}

// Continues reports whether a file still has what was read from it, so that only the rest need be read.
func (r Reading) Continues(path string) bool {
	file, _, err := open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	check, err := checksum(file, r.Offset)
	return err == nil && check == r.Check
}

func checksum(file *os.File, end int64) (uint32, error) {
	last := make([]byte, min(end, checkedBytes))
	_, err := file.ReadAt(last, end-int64(len(last)))
	return crc32.ChecksumIEEE(last), err
}

// Advance reads the rest of a file, and returns the reading after it.
func (r Reading) Advance(path string, visitor Visitor) (Reading, error) {
	file, info, err := open(path)
	if err != nil {
		return r, err
	}
	defer file.Close()
	lines := newLines(file, r.Offset, info.Size())
	defer lines.close()
	r.IsTorn = false
	for {
		next, err := lines.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return r, err
		}
		if !next.isEnded && !gjson.Valid(strings.TrimPrefix(next.text, byteOrderMark)) {
			r.IsTorn = next.text != ""
			break
		}
		if err := r.take(next, visitor); err != nil {
			return r, err
		}
		r.Offset += next.size
	}
	r.Check, err = checksum(file, r.Offset)
	return r, err
}

// take reads the line at the offset.
func (r *Reading) take(next line, visitor Visitor) (err error) {
	text := next.text
	if text == "" {
		return nil
	}
	if r.Version == 0 {
		r.Header, err = parseHeader(text)
		r.Last = r.Started
		return err
	}
	if next.isLong {
		r.Long++
	}
	// Checking every line in full would take longer than all the rest, and a line cut short fails this test too.
	if !strings.HasPrefix(text, "{") || !strings.HasSuffix(text, "}") {
		r.Damaged++
		return nil
	}
	at := gjson.Get(text, "timestamp").Time()
	if at.After(r.Last) {
		r.Last = at
	}
	switch kind := gjson.Get(text, "type").Str; {
	case kind == "message":
		if at.IsZero() || !visitMessage(entry{text: text, offset: r.Offset, time: at}, visitor) {
			r.Damaged++
		}
	case kind == "":
		r.Damaged++
	case !slices.Contains(quietTypes, kind):
		r.Unknown++
	}
	return nil
}
