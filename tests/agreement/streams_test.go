package agreement

import (
	"testing"

	"patchbay/tests/kit"
)

func TestByteOrderMarksAndLineEnds(t *testing.T) {
	h := newHome(t)
	var entries []any
	for name, flags := range map[string][]string{
		"stream-with-mark": {"-sse", "-bom"},
		"json-with-mark":   {"-bom"},
		"bare-cr":          {"-sse", "-line-end", "\r"},
		"crlf":             {"-sse", "-line-end", "\r\n"},
		"stateless-both":   {"-sse", "-bom", "-line-end", "\r", "-era", "stateless"},
	} {
		entries = append(entries, name, object{"url": kit.ServeHTTP(t, flags...).URL})
	}
	h.Global(entries...)
	expectStates(t, agree(h))
}
