package conn

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestProxyExceptions(t *testing.T) {
	for _, c := range []struct {
		entry, address string
		want           bool
	}{
		{"*", "a.example:80", true},
		{"*:443", "a.example:80", false},
		{"a.example", "A.example.:80", true},
		{"a.example", "www.a.example:80", true},
		{"a.example", "aa.example:80", false},
		{".a.example", "a.example:80", true},
		{"*.a.example", "a.example:80", false},
		{"*.a.example", "www.a.example:80", true},
		{"::1", "[::1]:80", true},
		{"[::1]", "[::1]:80", true},
		{"[::1]:81", "[::1]:80", false},
		{"10.0.0.0/8", "10.0.0.1:80", false}, // Pi knows no ranges
	} {
		if got := excepts(c.entry, c.address); got != c.want {
			t.Errorf("%s for %s: got %t", c.entry, c.address, got)
		}
	}
}

func TestEventLinesAreTheSameHoweverTheStreamIsCut(t *testing.T) {
	const stream = "\ufeffa\r\rb\r\n\r\nc\n\ré\r"
	want := []string{"a", "", "b", "", "c", "", "é"}
	for _, source := range []io.Reader{strings.NewReader(stream), iotest.OneByteReader(strings.NewReader(stream))} {
		var got []string
		for lines := eventLines(source); lines.Scan(); {
			got = append(got, lines.Text())
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	}
}
