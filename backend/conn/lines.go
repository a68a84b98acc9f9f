package conn

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// eventLines returns a scanner for the lines of an event stream. By the standard, the stream is UTF-8 with an
// optional byte order mark, and a line ends with LF, CRLF or a bare CR.
func eventLines(stream io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(&lineEndReader{source: unicode.UTF8BOM.NewDecoder().Reader(stream)})
	lines.Buffer(nil, MaxMessage+len("data: \n"))
	return lines
}

// A lineEndReader turns CR and CRLF into LF. It never waits to see what follows a CR, since that may end an event.
type lineEndReader struct {
	source  io.Reader
	afterCR bool
}

func (r *lineEndReader) Read(buffer []byte) (int, error) {
	count, err := r.source.Read(buffer)
	kept := buffer[:0]
	for _, char := range buffer[:count] {
		switch {
		case char == '\r':
			kept = append(kept, '\n')
		case char != '\n' || !r.afterCR:
			kept = append(kept, char)
		}
		r.afterCR = char == '\r'
	}
	return len(kept), err
}
