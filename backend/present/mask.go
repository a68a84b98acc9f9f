// Package present turns the core's snapshots and outcomes into what the window and the commands show.
// It is pure: it reads no file and starts nothing. All that it returns is masked, and inert in a page or terminal.
package present

import (
	"cmp"
	"strings"
	"time"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

const maxShortText = 2000

// A Mask makes text from files and servers safe to show.
type Mask struct{ Secrets *redact.Redactor }

// Text returns the user's or a server's words.
func (m Mask) Text(text string) string { return redact.Inert(m.Secrets.Text(text)) }

// Short is Text, cut to what a card or a row can use.
func (m Mask) Short(text string) string { return logring.Shorten(m.Text(text), maxShortText) }

// Texts is Text for each of a list.
func (m Mask) Texts(texts []string) (shown []string) {
	for _, text := range texts {
		shown = append(shown, m.Text(text))
	}
	return shown
}

// Problem returns a problem, or nil for none.
func (m Mask) Problem(fault *problem.Problem) *problem.Problem {
	if fault == nil {
		return nil
	}
	return m.Secrets.Problem(fault)
}

// Entry returns an entry as JSON.
func (m Mask) Entry(entry any) string { return redact.Inert(jsonedit.Pretty(m.Secrets.Entry(entry))) }

// Target returns a server's URL or command line, cut to what a card or a row can use.
func (m Mask) Target(launch pi.Launch) string { return Target(m.Secrets.Launch(launch), m.Short) }

// LogLine returns a line of a server's log.
func (m Mask) LogLine(entry logring.Entry) view.LogLine {
	return view.LogLine{
		Seq:  entry.Seq,
		Time: entry.Time.Format(time.TimeOnly),
		Kind: entry.Kind,
		Text: redact.Inert(m.Secrets.Output(entry.Text)),
	}
}

// Diff shows what some writes would change. The files are compared as they are, so that a changed secret shows
// as a changed line, and masked as text, since one that Pi cannot read has secrets that no plan knows.
func (m Mask) Diff(receipt change.Receipt) string {
	var diff strings.Builder
	for _, write := range receipt {
		before, after := string(jsonedit.DecodeText(write.Before)), string(jsonedit.DecodeText(write.After))
		masked := maskedLines(before, after)
		for line := range strings.Lines(change.Diff(before, after)) {
			mark, text := line[:1], strings.TrimSuffix(line[1:], "\n")
			diff.WriteString(mark + cmp.Or(masked[text], text) + "\n")
		}
	}
	return redact.Inert(m.Secrets.Output(diff.String()))
}

// maskedLines maps each line of some files that holds a secret to how it is shown.
func maskedLines(texts ...string) map[string]string {
	masked := map[string]string{}
	for _, text := range texts {
		shown := strings.Split(redact.MaskSource(text), "\n")
		for i, line := range strings.Split(text, "\n") {
			if shown[i] != line {
				masked[line] = shown[i]
			}
		}
	}
	return masked
}

// Target returns a server's URL, or its command line with quotes where a word needs them.
func Target(launch pi.Launch, mask func(string) string) string {
	if launch.IsHTTP() {
		return mask(launch.URL)
	}
	words := []string{mask(launch.Command)}
	for _, arg := range launch.Args {
		word := mask(arg)
		if word == "" || strings.ContainsAny(word, " \t\n") {
			word = jsonedit.Quote(word)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
