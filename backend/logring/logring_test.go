package logring

import (
	"strings"
	"testing"
)

func TestTheNewestLinesAreKeptWithinTheBound(t *testing.T) {
	var ring Ring
	ring.AddLines(Stderr, strings.NewReader(strings.Repeat(strings.Repeat("x", 999)+"\n", 3000)+"last"))
	entries := ring.Since(0)
	size := 0
	for _, entry := range entries {
		size += len(entry.Text)
	}
	last := entries[len(entries)-1]
	if size > maxBytes || size < maxBytes/2 || last.Text != "last" || last.Seq != 3001 {
		t.Errorf("kept %d bytes, ending in %+v", size, last)
	}
	for after, want := range map[int]int{2999: 2, 3001: 0, 9999: 0} {
		if got := len(ring.Since(after)); got != want {
			t.Errorf("%d entries after %d, want %d", got, after, want)
		}
	}
}

func TestAnEndlessLineIsOneShortEntry(t *testing.T) {
	var ring Ring
	ring.AddLines(Stderr, strings.NewReader(strings.Repeat("x", 1<<20)+"\r\n\r\nnext\r\n"))
	entries := ring.Since(0)
	if len(entries) != 2 || len(entries[0].Text) > maxLine+len("…") || entries[1].Text != "next" {
		t.Errorf("got %d entries: %.100v", len(entries), entries)
	}
}

func TestShortenSplitsNoWordOrCharacter(t *testing.T) {
	for text, want := range map[string]string{
		"short":            "short",
		"key secret-value": "key …",
		"aééééé":           "aéééé…",
	} {
		if got := Shorten(text, 10); got != want {
			t.Errorf("Shorten(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestMessagesAreWholeOnlyWhileTheyAreAskedForAndWithinTheBound(t *testing.T) {
	var ring Ring
	message := strings.Repeat("word ", 20_000)
	wholeOnes := func() (count int) {
		for _, entry := range ring.Since(0) {
			if entry.Text == "heading "+message {
				count++
			}
		}
		return count
	}
	ring.Add(Stderr, "first")
	ring.AddMessage(Received, "heading ", message)
	stop := ring.KeepWhole()
	stopAnother := ring.KeepWhole()
	if wholeOnes() != 0 {
		t.Error("a message was kept whole before anyone asked")
	}
	for range 50 {
		ring.AddMessage(Received, "heading ", message)
	}
	stopAnother()
	if got := wholeOnes(); got != maxWholeBytes/len(message) || ring.Since(0)[0].Text != "first" {
		t.Errorf("%d are whole, after %.20q", got, ring.Since(0)[0].Text)
	}
	ring.AddMessage(Sent, "", strings.Repeat(message, 3))
	if got := len(ring.Since(ring.Last() - 1)[0].Text); got > maxWholeMessage+len(" …") || got < 2*len(message) {
		t.Errorf("%d bytes of a long message are kept", got)
	}
	stop()
	if ring.wholes != nil || wholeOnes() != 0 {
		t.Error("whole messages outlast the last who asked for them")
	}
}
