package present

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"patchbay/backend/redact"
	"patchbay/backend/view"
)

const maxFoundTools = 20

// A fit says how well a query names a tool, best first.
type fit int

const (
	wholeName fit = iota
	startOfName
	inName
	inDescription
	onlyItsServer
	noFit
)

// FindTools returns the tools that a query names best. Its words may also name their server, as in "github issue".
func (c *CardCache) FindTools(query string, latest func() Screen) []view.FoundTool {
	words := strings.FieldsFunc(strings.ToLower(query), func(char rune) bool {
		return unicode.IsSpace(char) || char == ':'
	})
	found := []view.FoundTool{}
	if len(words) == 0 {
		return found
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	screen := latest()
	type hit struct {
		cached *cachedCard
		tool   int
	}
	var hits [noFit][]hit
	for _, cached := range c.update(screen) {
		server, tools := strings.ToLower(cached.card.Name), cached.search.server.Tools()
		rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(server, word) })
		for i, text := range cached.search.toolTexts() {
			name := strings.ToLower(tools[i].Name)
			best := fitOf(name, text, words)
			if len(rest) < len(words) {
				best = min(best, fitOf(name, text, rest))
			}
			if best != noFit && len(hits[best]) < maxFoundTools {
				hits[best] = append(hits[best], hit{cached, i})
			}
		}
	}
	ranked := slices.Concat(hits[:]...)
	for _, hit := range ranked[:min(len(ranked), maxFoundTools)] {
		tool := hit.cached.search.server.Tools()[hit.tool]
		found = append(found, view.FoundTool{
			CardID:      hit.cached.card.ID,
			Server:      hit.cached.card.Name,
			Name:        tool.Name,
			Label:       redact.Inert(tool.Name),
			Description: screen.Mask.Short(tool.Description),
		})
	}
	return found
}

// fitOf compares some words with a tool's name, and with its name and description as one text. All are in lower case.
func fitOf(name, text string, words []string) fit {
	lacks := func(whole string, holds func(whole, word string) bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !holds(whole, word) })
	}
	switch {
	case len(words) == 0:
		return onlyItsServer
	case lacks(name, strings.Contains):
		if lacks(text, startsAWord) {
			return noFit
		}
		return inDescription
	case lettersOf(name) == lettersOf(strings.Join(words, "")):
		return wholeName
	case strings.HasPrefix(name, words[0]):
		return startOfName
	}
	return inName
}

// startsAWord reports whether some word of a text starts with a part, so that "read" does not find "already".
func startsAWord(text, part string) bool {
	for {
		before, after, found := strings.Cut(text, part)
		if last, _ := utf8.DecodeLastRuneInString(before); !found || !unicode.Is(unicode.Latin, last) {
			return found
		}
		text = after
	}
}

// lettersOf drops what parts a name's words, so that "read file" is all of read_file.
func lettersOf(name string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsPunct(char) {
			return -1
		}
		return char
	}, name)
}
