package sessions

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"unsafe"

	"github.com/tidwall/gjson"
)

const (
	// MaxLine is the longest line that is read whole. Of a longer one, only the ends are kept.
	MaxLine = 4 << 20

	pieceSize    = 128 << 10
	longLineHead = 4 << 10
	longLineTail = 1 << 20
)

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, MaxLine) }}

// A line is one entry's text, without the space around it. The text lasts only until the next line is read.
type line struct {
	text    string
	size    int64 // in the file
	isLong  bool
	isEnded bool
}

// lines reads part of a file in bounded memory.
type lines struct{ buffer *bufio.Reader }

func newLines(file *os.File, from, to int64) lines {
	buffer := buffers.Get().(*bufio.Reader)
	buffer.Reset(inPieces{io.NewSectionReader(file, from, to-from)})
	return lines{buffer}
}

// inPieces keeps each read small, so that only a long line uses more of the buffer than fits the processor's cache.
type inPieces struct{ io.Reader }

func (r inPieces) Read(buffer []byte) (int, error) {
	return r.Reader.Read(buffer[:min(len(buffer), pieceSize)])
}

func (l lines) close() {
	l.buffer.Reset(nil)
	buffers.Put(l.buffer)
}

// next returns the next line, or io.EOF.
func (l lines) next() (line, error) {
	piece, err := l.buffer.ReadSlice('\n')
	next := line{text: unsafe.String(unsafe.SliceData(piece), len(piece)), size: int64(len(piece))}
	if errors.Is(err, bufio.ErrBufferFull) {
		next, err = l.finishLong(piece)
	}
	next.text = strings.TrimSpace(next.text)
	next.isEnded = err == nil
	if errors.Is(err, io.EOF) && next.size > 0 {
		err = nil
	}
	return next, err
}

// finishLong reads to the end of a line that does not fit the buffer, and leaves out its middle.
func (l lines) finishLong(piece []byte) (next line, err error) {
	next = line{size: int64(len(piece)), isLong: true}
	head := string(piece[:longLineHead])
	tail := append(make([]byte, 0, 2*longLineTail), lastOf(piece)...)
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		piece, err = l.buffer.ReadSlice('\n')
		next.size += int64(len(piece))
		tail = append(tail, lastOf(piece)...)
		tail = tail[:copy(tail, lastOf(tail))]
	}
	next.text = withoutContent(head, string(tail))
	return next, err
}

func lastOf(text []byte) []byte { return text[max(0, len(text)-longLineTail):] }

// withoutContent joins the ends of a long line. What makes a tool's result long is its content, and the fields on
// either side of that still say which call it was and how it ended. Any other entry becomes an empty one.
func withoutContent(head, tail string) string {
	before, _, hasStart := strings.Cut(head, `"content":`)
	_, after, hasEnd := strings.Cut(tail, `"details":`) // in a string, its quotes would be escaped
	if joined := before + `"content":[],"details":` + after; hasStart && hasEnd && gjson.Valid(joined) {
		return joined
	}
	return `{"type":"custom"}`
}
