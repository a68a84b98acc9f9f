package toolresult_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/toolresult"
	"patchbay/tests/kit"
)

func TestAFlawNamesItsFieldAndWhatPiDoes(t *testing.T) {
	second := func(part string) string { return `{"content":[{"type":"text","text":""},` + part + `]}` }
	for _, c := range []struct {
		result, text, inPi string
		isFatal            bool
	}{
		{`"hi"`, "The result is a string, not an object.", "rejects", true},
		{`{"content":"hi"}`, "content is a string, not an array.", "rejects", true},
		{`{"text":"hi"}`, "content is missing.", "no output", false},
		{`{"content":[],"isError":"false"}`, "isError is a string, not a boolean.", "truth", false},
		{second(`{"type":"text","txt":"typo"}`), "content[1].text is missing.", "turn ends", true},
		{second(`{"type":"text","text":{}}`), "content[1].text is an object, not a string.", "[object Object]", false},
		{second(`"hi"`), "content[1] is a string, not an object.", "placeholder", false},
		{second(`null`), "content[1] is null, not an object.", "JavaScript error", true},
		{second(`{"type":"json"}`), "content[1].type is none of", "placeholder", false},
		{second(`{"type":"image","data":"aGk="}`), "content[1].mimeType is missing.", "JavaScript error", true},
		{second(`{"type":"resource","text":""}`), "content[1].resource is missing.", "JavaScript error", true},
		{second(`{"type":"resource","resource":{"uri":"a:b"}}`), "neither text nor blob", "placeholder", false},
		{second(`{"type":"resource","resource":{"uri":"a:b","mimeType":"image/png"}}`), "blob is", "error", true},
		{second(`{"type":"resource_link","name":"a"}`), "content[1].uri is missing.", "link", false},
	} {
		flaws := toolresult.CallFlaws(gjson.Parse(c.result))
		kit.Equal(t, []any{c.result, len(flaws), toolresult.IsFatal(flaws)}, []any{c.result, 1, c.isFatal})
		kit.Contains(t, flaws[0].Text, c.text)
		kit.Contains(t, flaws[0].InPi, c.inPi)
	}
	for _, sound := range []string{`{"content":[]}`, `{"structuredContent":1}`, second(blob("a:b", "", "aGk="))} {
		kit.Equal(t, len(toolresult.CallFlaws(gjson.Parse(sound))), 0)
	}
}

func TestAFatalFlawIsNotLostAmongMany(t *testing.T) {
	flaws := toolresult.CallFlaws(gjson.Parse(`{"content":[` + strings.Repeat("1,", 100) + `null,null]}`))
	kit.Equal(t, []any{len(flaws), toolresult.IsFatal(flaws)}, []any{21, true})
}

func TestAResourceNeedsItsAddressAndItsBody(t *testing.T) {
	flaws := toolresult.ReadFlaws(gjson.Parse(`{"contents":[{"uri":"a:b","text":""},{"txt":""}]}`))
	kit.Equal(t, len(flaws), 2)
	kit.Contains(t, kit.JSON(flaws), "contents[1].uri is missing", "contents[1] has neither")
}

func TestAPromptsMessageNeedsARoleAndOnePart(t *testing.T) {
	flawsOf := func(messages string) string {
		return kit.JSON(toolresult.PromptFlaws(gjson.Parse(`{"messages":` + messages + `}`)))
	}
	kit.Equal(t, flawsOf(`[{"role":"user","content":{"type":"text","text":""}}]`), "null")
	kit.Contains(t, flawsOf(`null`), "messages is null, not an array")
	kit.Contains(t, flawsOf(`[{"role":"system","content":"Hi"},{"role":"user","content":{"type":"text"}}]`),
		"messages[0].role is neither user nor assistant.",
		"messages[0].content is a string, not an object.",
		`{"text":"messages[1].content.text is missing.","inPi":"Pi asks for no prompts`)
}

func TestAPartThatCannotBeReadIsShownAsSent(t *testing.T) {
	kit.Contains(t, partsOf(`{"type":"text","txt":"typo"}`)[0].Text(), `"txt": "typo"`)
}
