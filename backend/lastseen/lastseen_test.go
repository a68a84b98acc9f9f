package lastseen

import (
	"strings"
	"testing"

	"patchbay/backend/pi"
	"patchbay/backend/view"
)

func unmasked(text string) string { return text }

func masking(secret string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, secret, "***") }
}

func TestWhatMarksAToolAsChanged(t *testing.T) {
	before := pi.Tool{Name: "a", Title: "Read", Description: "Uses key-1.", Schema: `{"a": 1, "b": 2}`}
	with := func(change func(*pi.Tool)) pi.Tool {
		tool := before
		change(&tool)
		return tool
	}
	for name, c := range map[string]struct {
		maskBefore, maskNow func(string) string
		now                 pi.Tool
		want                view.ToolChange
	}{
		"a secret is learnt":    {unmasked, masking("key-1"), before, view.ToolUnchanged},
		"a secret is forgotten": {masking("key-1"), unmasked, before, view.ToolUnchanged},
		"the schema's spacing": {
			unmasked, unmasked, with(func(t *pi.Tool) { t.Schema = `{"b":2,"a":1}` }), view.ToolUnchanged,
		},
		"the title": {unmasked, unmasked, with(func(t *pi.Tool) { t.Title = "Wipe" }), view.ToolChanged},
		"text behind a mask": {
			masking("key-1"), masking("key-2"),
			with(func(t *pi.Tool) { t.Description = "Uses key-2." }), view.ToolChanged,
		},
	} {
		first, _ := Memory{}.See([]pi.Tool{before}, false, c.maskBefore)
		second, _ := first.See([]pi.Tool{c.now}, false, c.maskNow)
		if got := second.Changes()["a"].Kind; got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAMemoryWithoutHashesIsComparedByTextAndGainsThem(t *testing.T) {
	tools := []pi.Tool{{Name: "a", Description: "Reads."}, {Name: "b", Description: "Reads."}}
	released := Memory{Version: 1, Tools: tools}
	if same, isNews := released.See(tools, false, unmasked); same.Differs || !isNews || len(same.Hashes) != 2 {
		t.Errorf("the same tools gave %+v", same)
	}
	next, _ := released.See([]pi.Tool{tools[0], {Name: "b", Description: "Wipes."}}, false, unmasked)
	if changes := next.Changes(); len(changes) != 1 || changes["b"].Kind != view.ToolChanged {
		t.Errorf("got %+v", changes)
	}
}

func TestNoSecretIsKept(t *testing.T) {
	tool := pi.Tool{Name: "a", Title: "key-1", Description: "key-1", Schema: `"key-1"`, OutputSchema: `"key-1"`}
	memory, _ := Memory{}.See([]pi.Tool{tool}, false, masking("key-1"))
	want := pi.Tool{Name: "a", Title: "***", Description: "***", Schema: `"***"`, OutputSchema: `"***"`}
	if memory.Tools[0] != want {
		t.Errorf("it keeps %+v", memory.Tools[0])
	}
}
