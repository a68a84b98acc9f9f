package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
)

// The parser's time grows with the square of a table's keys.
const maxTOMLParts = 40_000

// relevantTables are Codex's servers and the rules of a Gemini CLI policy.
var relevantTables = []string{"mcp_servers", "rule"}

func parseTOML(text []byte) (*jsonedit.Object, error) {
	if err := checkTOMLSize(text); err != nil {
		return nil, err
	}
	var table map[string]any
	if err := toml.Unmarshal(text, &table); err != nil {
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := located.Position()
			return nil, problem.New(problem.FileSyntax, "The TOML breaks at line %d, column %d.", line, column)
		}
		return nil, problem.New(problem.FileSyntax, "The TOML cannot be read: %v.", err)
	}
	maps.DeleteFunc(table, func(key string, _ any) bool { return !slices.Contains(relevantTables, key) })
	asJSON, err := json.Marshal(table)
	if err != nil {
		return nil, problem.New(problem.FileSyntax, "The TOML holds a number that JSON cannot.")
	}
	value, err := jsonedit.ParseValue(asJSON)
	return jsonedit.AsObject(value), err
}

// checkTOMLSize refuses text that is too deep or too broad to parse. Each dot in a key is a level, as a bracket is.
func checkTOMLSize(text []byte) error {
	var brackets, dots, parts int
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '#':
			comment, _, _ := bytes.Cut(text[i:], []byte("\n"))
			i += len(comment) - 1
		case '"', '\'':
			i += stringLength(text[i:]) - 1
		case '[', '{':
			brackets++
			parts++
		case ']', '}':
			brackets--
		case '.':
			dots++
			parts++
		case '=', ',':
			dots = 0
			parts++
		case '\n':
			dots = 0
		}
		if brackets+dots > jsonedit.MaxDepth {
			return problem.New(problem.OverLimit, "The TOML is nested more than %d levels deep.", jsonedit.MaxDepth)
		}
	}
	if parts > maxTOMLParts {
		return problem.New(problem.OverLimit, "It holds more than the limit of %d keys and values.", maxTOMLParts)
	}
	return nil
}

// stringLength measures the TOML string that text starts with.
func stringLength(text []byte) int {
	quote := text[0]
	delimiter := text[:1]
	if triple := bytes.Repeat(delimiter, 3); bytes.HasPrefix(text, triple) {
		delimiter = triple
	}
	for i := len(delimiter); i < len(text); i++ {
		if quote == '"' && text[i] == '\\' {
			i++
		} else if bytes.HasPrefix(text[i:], delimiter) {
			return len(text) - len(bytes.TrimLeft(text[i:], string(quote))) // its content may end in quotes
		}
	}
	return len(text)
}
