package toolresult

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/view"
	"patchbay/backend/words"
)

// The most of one result that the window shows. JSON gets more, since it is drawn only where it is in view.
const (
	maxText  = 64 << 10
	maxJSON  = 1 << 20
	maxParts = 200
)

// Blocks lays parts out for the window, their text masked. Of a long result it keeps the start and the end, and
// reports that it did.
func Blocks(parts []Part, mask func(string) string) (blocks []view.Block, shortened bool) {
	for i, part := range parts {
		isInMiddle := i >= maxParts/2 && i < len(parts)-maxParts/2
		if !isInMiddle {
			blocks = append(blocks, blockOf(part, i, mask))
		}
	}
	cutText := shorten(blocks, view.TextBlock, maxText)
	cutJSON := shorten(blocks, view.JSONBlock, maxJSON)
	leftOut := len(parts) - len(blocks)
	if leftOut > 0 {
		gap := view.Block{Kind: view.TextBlock, Text: fmt.Sprintf("… %d parts left out …", leftOut)}
		blocks = slices.Insert(blocks, maxParts/2, gap)
	}
	return blocks, cutText || cutJSON || leftOut > 0
}

func blockOf(part Part, index int, mask func(string) string) view.Block {
	block := view.Block{Kind: part.Kind, Part: index, Label: mask(part.Label), Text: mask(part.Text())}
	if part.Kind == view.ImageBlock || part.Kind == view.AudioBlock {
		block.Source = "data:" + part.MediaType + ";base64," + base64.StdEncoding.EncodeToString(part.Content)
	}
	if part.Kind != view.LinkBlock {
		block.FileName = mask(part.FileName())
	}
	return block
}

// shorten cuts the longer blocks of one kind if together they are past a limit.
func shorten(blocks []view.Block, kind view.BlockKind, limit int) (shortened bool) {
	count := 0
	total := 0
	for _, block := range blocks {
		if block.Kind == kind {
			count++
			total += len(block.Text)
		}
	}
	for i, block := range blocks {
		if total > limit && block.Kind == kind && len(block.Text) > limit/count {
			blocks[i].Text = ends(block.Text, limit/count)
			shortened = true
		}
	}
	return shortened
}

// ShortJSON returns JSON text, or its start and its end if it is more than the window shows.
func ShortJSON(text string) string { return ends(text, maxJSON) }

func ends(text string, kept int) string {
	if len(text) <= kept {
		return text
	}
	half := kept / 2
	leftOut := words.Size(len(text) - 2*half)
	joined := fmt.Sprintf("%s\n\n… %s left out …\n\n%s", text[:half], leftOut, text[len(text)-half:])
	return strings.ToValidUTF8(joined, "")
}

// extensions has the media types whose subtype is not their usual extension.
var extensions = map[string]string{
	"text/plain":               "txt",
	"text/markdown":            "md",
	"audio/mpeg":               "mp3",
	"application/gzip":         "gz",
	"application/octet-stream": "bin",
}

var (
	fileNamePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^/]/(\w[\w.-]*\.\w{1,8})$`) })
	subtypePattern  = sync.OnceValue(
		func() *regexp.Regexp { return regexp.MustCompile(`/(?:x-)?(\w{1,8})(?:\+\w+)?$`) },
	)
)

// FileName suggests a name under which to save a part: its resource's own, or one with the extension of its type.
func (p Part) FileName() string {
	if match := fileNamePattern().FindStringSubmatch(p.URI); match != nil {
		return match[1]
	}
	extension := extensions[p.MediaType]
	if match := subtypePattern().FindStringSubmatch(p.MediaType); match != nil {
		extension = cmp.Or(extension, match[1])
	}
	switch {
	case extension != "":
		return "result." + extension
	case p.Kind == view.JSONBlock:
		return "result.json"
	case p.IsText():
		return "result.txt"
	}
	return "result.bin"
}
