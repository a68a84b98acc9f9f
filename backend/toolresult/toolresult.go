// Package toolresult turns a server's results into blocks that are safe to show.
package toolresult

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"patchbay/backend/jsonedit"
	"patchbay/backend/view"
)

// MaxShown is the most text of one result that the window shows.
const MaxShown = 64 << 10

const maxBlocks = 200

var mediaType = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(image|audio)/[\w.+-]+$`) })

// StructuredLabel marks the block that holds a result's structured content.
const StructuredLabel = "structured content"

// Blocks returns the parts of a tool's result, a resource's contents or a prompt's messages.
func Blocks(result gjson.Result) (blocks []view.Block) {
	for _, part := range result.Get("content").Array() {
		blocks = append(blocks, blockOf(part))
	}
	for _, resource := range result.Get("contents").Array() {
		blocks = append(blocks, resourceBlock(resource))
	}
	for _, message := range result.Get("messages").Array() {
		block := blockOf(message.Get("content"))
		block.Label = strings.TrimSpace(message.Get("role").Str + " " + block.Label)
		blocks = append(blocks, block)
	}
	if structured := result.Get(
		"structuredContent",
	); structured.Exists() &&
		(len(blocks) != 1 || blocks[0].Text != indent(structured.Raw)) {
		blocks = append(blocks, view.Block{Kind: "json", Label: StructuredLabel, Text: indent(structured.Raw)})
	}
	return blocks
}

func blockOf(part gjson.Result) view.Block {
	switch part.Get("type").Str {
	case "text":
		return textBlock(part.Get("text").Str)
	case "image", "audio":
		return binaryBlock(part.Get("mimeType").Str, part.Get("data").Str)
	case "resource":
		return resourceBlock(part.Get("resource"))
	case "resource_link":
		return view.Block{
			Kind:  "link",
			Label: cmp.Or(part.Get("title").Str, part.Get("name").Str),
			Text:  part.Get("uri").Str,
		}
	}
	return view.Block{Kind: "json", Label: "unknown content", Text: indent(part.Raw)}
}

func resourceBlock(resource gjson.Result) view.Block {
	block := textBlock(resource.Get("text").Str)
	if blob := resource.Get("blob"); blob.Exists() {
		block = binaryBlock(resource.Get("mimeType").Str, blob.Str)
	}
	block.Label = resource.Get("uri").Str
	return block
}

func textBlock(text string) view.Block {
	if trimmed := strings.TrimSpace(
		text,
	); strings.IndexAny(trimmed, "{[") == 0 && jsonedit.CheckDepth([]byte(trimmed)) == nil &&
		gjson.Valid(trimmed) {
		return view.Block{Kind: "json", Text: indent(trimmed)}
	}
	return view.Block{Kind: "text", Text: text}
}

func binaryBlock(mimeType, encoded string) view.Block {
	if match := mediaType().FindStringSubmatch(mimeType); match != nil {
		return view.Block{Kind: view.BlockKind(match[1]), Text: "data:" + mimeType + ";base64," + encoded}
	}
	return view.Block{
		Kind: "text",
		Text: fmt.Sprintf(
			"[%d bytes of %s]",
			len(strings.TrimRight(encoded, "="))*3/4,
			cmp.Or(mimeType, "binary data"),
		),
	}
}

// indent only moves white space, so large integers keep every digit.
func indent(json string) string { return strings.TrimSpace(string(pretty.Pretty([]byte(json)))) }

// IsMedia reports whether a block's text is a data URL.
func IsMedia(block view.Block) bool { return block.Kind == "image" || block.Kind == "audio" }

// Shorten keeps the start and the end of blocks whose text together is past MaxShown, and reports whether it did.
func Shorten(blocks []view.Block) ([]view.Block, bool) {
	shortened, total := len(blocks) > maxBlocks, 0
	if shortened {
		gap := view.Block{Kind: "text", Text: fmt.Sprintf("… %d parts left out …", len(blocks)-maxBlocks)}
		blocks = append(append(blocks[:maxBlocks/2:maxBlocks/2], gap), blocks[len(blocks)-maxBlocks/2:]...)
	}
	for _, block := range blocks {
		if !IsMedia(block) {
			total += len(block.Text)
		}
	}
	for i, block := range blocks {
		if half := MaxShown / len(blocks) / 2; total > MaxShown && !IsMedia(block) && len(block.Text) > 2*half {
			text := fmt.Sprintf(
				"%s\n\n… %d bytes left out …\n\n%s",
				block.Text[:half],
				len(block.Text)-2*half,
				block.Text[len(block.Text)-half:],
			)
			blocks[i].Text, shortened = strings.ToValidUTF8(text, ""), true
		}
	}
	return blocks, shortened
}

// Whole returns a result for saving: its text or its bytes if that is all that it has, and otherwise its JSON.
func Whole(result gjson.Result) string {
	for _, key := range []string{"content", "contents"} {
		if parts := result.Get(key).
			Array(); len(parts) == 1 && parts[0].Get("text").Exists() &&
			!result.Get("structuredContent").Exists() {
			return parts[0].Get("text").Str
		}
	}
	if parts := result.Get("contents").Array(); len(parts) == 1 && parts[0].Get("blob").Exists() {
		if decoded, err := base64.StdEncoding.DecodeString(parts[0].Get("blob").Str); err == nil {
			return string(decoded)
		}
	}
	return result.Raw
}
