package toolresult_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/toolresult"
	"patchbay/tests/kit"
)

func comparableTexts(before, after string) []string {
	mask := strings.NewReplacer("hunter2", "***").Replace
	beforeText, afterText := toolresult.Comparable(gjson.Parse(before), gjson.Parse(after), mask)
	return []string{beforeText, afterText}
}

func TestResultsAreComparedByTheLinesOfTheirParts(t *testing.T) {
	texts := comparableTexts(
		`{"content":[{"type":"text","text":"one\nhunter2"}]}`,
		`{"content":[{"type":"text","text":"one\ntwo"}],"isError":true}`,
	)
	kit.Equal(t, texts, []string{"one\n***\n", "[tool error]\none\ntwo\n"})
}

func TestTwoImagesOfOneSizeAreToldApart(t *testing.T) {
	image := func(data string) string {
		return `{"content":[{"type":"image","mimeType":"image/png","data":"` + data + `"}]}`
	}
	texts := comparableTexts(image("AAAA"), image("AAAB"))
	kit.Equal(t, texts[0] == texts[1], false)
	kit.Contains(t, texts[1], "image/png, SHA-256")
}

func TestADifferenceOutsideThePartsIsShownInTheJSON(t *testing.T) {
	texts := comparableTexts(`{"content":[],"_meta":{"v":1,"k":"hunter2"}}`, `{"content":[],"_meta":{"v":2}}`)
	kit.Contains(t, texts[0], `"v": 1`, `"k": "***"`)
	kit.Contains(t, texts[1], `"v": 2`)
}

func TestALongDifferenceIsCutAndSaysSo(t *testing.T) {
	kit.Equal(t, toolresult.ShortDiff(""), "")
	lines := strings.Split(toolresult.ShortDiff("-"+strings.Repeat("x", 5000)+strings.Repeat("\n+new", 500)), "\n")
	kit.Equal(t, len(lines), 401)
	kit.Contains(t, lines[0], "-xxx", "left out … xxx")
	kit.Equal(t, lines[400], " … 101 lines left out")
}
