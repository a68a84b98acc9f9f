package toolresult_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/toolresult"
	"patchbay/tests/kit"
)

func partsOf(contents ...string) []toolresult.Part {
	return toolresult.Parts(gjson.Parse(`{"content":[` + strings.Join(contents, ",") + `]}`))
}

func blob(uri, mediaType, encoded string) string {
	return fmt.Sprintf(`{"type":"resource","resource":{"uri":%q,"mimeType":%q,"blob":%q}}`, uri, mediaType, encoded)
}

func text(content string) string { return fmt.Sprintf(`{"type":"text","text":%q}`, content) }

func hideSecret(text string) string { return strings.ReplaceAll(text, "secret", "***") }

func TestEachPartHasItsKindContentAndFileName(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{text("hello"), `text "hello" result.txt`},
		{text(`{"n": 1}`), `json "{\"n\": 1}" result.json`},
		{`{"type":"image","mimeType":"image/png","data":"iVBORw=="}`, `image "\x89PNG" result.png`},
		{`{"type":"image","mimeType":"Image/SVG+xml; charset=utf-8","data":"PHN2Zy8+"}`, `image "<svg/>" result.svg`},
		{`{"type":"audio","mimeType":"audio/mpeg","data":"SUQz"}`, `audio "ID3" result.mp3`},
		{`{"type":"image","mimeType":"image/png","data":"data:,x"}`, `text "data:,x" result.txt`},
		{blob("demo://blob/1", "text/plain", "aGk="), `text "hi" result.txt`},
		{blob("demo://example.com", "", "aGk"), `text "hi" result.txt`},
		{blob("file:///a/rows.v2.csv", "application/octet-stream", "YSxi"), `text "a,b" rows.v2.csv`},
		{blob("demo://1", "application/json", "WzFd"), `json "[1]" result.json`},
		{blob("demo://1", "application/pdf", "AAE="), `binary "\x00\x01" result.pdf`},
		{blob("demo://1", "no type", "/w=="), `binary "\xff" result.bin`},
	} {
		part := partsOf(c[0])[0]
		kit.Equal(t, fmt.Sprintf("%s %q %s", part.Kind, part.Content, part.FileName()), c[1])
	}
}

func TestTextInABlobIsMasked(t *testing.T) {
	t.Parallel()
	blocks, _ := toolresult.Blocks(partsOf(blob("demo://secret", "text/plain", "YSBzZWNyZXQ=")), hideSecret)
	kit.Equal(t, blocks[0].Label+" "+blocks[0].Text, "demo://*** a ***")
}

func TestStructuredContentIsNotShownTwice(t *testing.T) {
	t.Parallel()
	const result = `{"content":[%s],"structuredContent":{"n":9007199254740993}}`
	kit.Equal(t, len(toolresult.Parts(gjson.Parse(fmt.Sprintf(result, text(`{"n":9007199254740993}`))))), 1)
	parts := toolresult.Parts(gjson.Parse(fmt.Sprintf(result, text("done"))))
	kit.Contains(t, parts[1].Text(), `"n": 9007199254740993`)
}

func TestLongResultsKeepTheirEnds(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("é", 100_000)
	blocks, shortened := toolresult.Blocks(partsOf(text("start"+long+"end"), text(`["`+long+`"]`)), hideSecret)
	kit.Equal(t, shortened, true)
	kit.Contains(t, blocks[0].Text, "starté", "iB left out", "éend")
	kit.Equal(t, gjson.Valid(blocks[1].Text), true)

	var many []string
	for i := range 300 {
		many = append(many, text(fmt.Sprint(i)))
	}
	blocks, shortened = toolresult.Blocks(partsOf(many...), hideSecret)
	kit.Equal(t, shortened, true)
	kit.Equal(t, blocks[100].Text, "… 100 parts left out …")
	kit.Equal(t, fmt.Sprint(blocks[101].Part, " ", blocks[101].Text), "200 200")
}
