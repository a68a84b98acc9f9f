package present

import (
	"slices"
	"strings"
	"sync"

	"patchbay/backend/status"
	"patchbay/backend/view"
)

// A searchable is a card and its server's tools, prepared for one search after another.
type searchable struct {
	server    *status.Server
	cardText  string
	toolTexts func() []string // in lower case, worked out by the first search that needs them
}

// newSearchable prepares a server's card for searching.
func newSearchable(server *status.Server, card view.Card) searchable {
	return searchable{
		server:   server,
		cardText: strings.ToLower(card.Name + " " + card.Description + " " + card.Target),
		toolTexts: sync.OnceValue(func() (texts []string) {
			for _, tool := range server.Tools() {
				texts = append(texts, strings.ToLower(tool.Name+" "+tool.Description))
			}
			return texts
		}),
	}
}

// match looks for some words in lower case. Those that the card lacks must all be in one of its tools.
func (s searchable) match(words []string) (match view.Match, found bool) {
	match.ID = s.server.ID()
	missing := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return strings.Contains(s.cardText, word)
	})
	if len(missing) == 0 {
		return match, true
	}
	tools, decide := s.server.Tools(), s.server.Decider()
	for i, text := range s.toolTexts() {
		if slices.ContainsFunc(missing, func(word string) bool { return !strings.Contains(text, word) }) {
			continue
		}
		match.ToolCount++
		if match.ToolCount <= maxChips {
			match.Chips = append(match.Chips, chipOf(tools[i], decide(tools[i].Name).Exposure))
		}
	}
	return match, match.ToolCount > 0
}
