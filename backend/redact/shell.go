package redact

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"patchbay/backend/jsonedit"
)

// A shellWord is a word of a script: where it stands, and what the program would get.
type shellWord struct {
	start, end int
	value      string
	variable   string // the one that the word is assigned to, if any
}

// inScript finds the secrets in text that a shell may run.
func inScript(script string, depth int) (found []span) {
	for _, command := range commandsOf(script) {
		values := make([]string, len(command))
		for i, word := range command {
			values[i] = word.value
		}
		for i, spans := range inWords("", values, depth) {
			word := command[i]
			if word.variable != "" {
				spans = inAssignment(word.variable, word.value, 0, depth)
			}
			raw := script[word.start:word.end]
			found = append(found, shift(locate(merge(spans), word.value, raw), word.start)...)
		}
	}
	return found
}

// commandsOf returns the words of each simple command in a script. Text that is no script is split at its spaces.
func commandsOf(script string) (commands [][]shellWord) {
	const longest = 64 << 10
	nesting := strings.Count(script, "(") + strings.Count(script, "{")
	if len(script) > longest || nesting > jsonedit.MaxDepth { // the parser recurses on both pipes and brackets
		return [][]shellWord{fieldsOf(script)}
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return [][]shellWord{fieldsOf(script)}
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil && node.Value != nil {
				word := wordOf(node.Value)
				word.variable = node.Name.Value
				commands = append(commands, []shellWord{word})
			}
		case *syntax.CallExpr:
			var words []shellWord
			for _, word := range node.Args {
				words = append(words, wordOf(word))
			}
			commands = append(commands, words)
		}
	}
	return commands
}

func wordOf(word *syntax.Word) shellWord {
	return shellWord{start: int(word.Pos().Offset()), end: int(word.End().Offset()), value: unquote(word.Parts)}
}

// unquote returns a word without its quotes. Whatever the shell would expand becomes a reference, which is no secret.
func unquote(parts []syntax.WordPart) string {
	var value strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			value.WriteString(strings.ReplaceAll(part.Value, `\"`, `"`))
		case *syntax.SglQuoted:
			value.WriteString(part.Value)
		case *syntax.DblQuoted:
			value.WriteString(unquote(part.Parts))
		default:
			value.WriteString("${_}")
		}
	}
	return value.String()
}

var nonSpace = lazyPattern(`\S+`)

func fieldsOf(text string) (words []shellWord) {
	for _, at := range nonSpace().FindAllStringIndex(text, -1) {
		words = append(words, shellWord{start: at[0], end: at[1], value: strings.Trim(text[at[0]:at[1]], `"'`)})
	}
	return words
}
