// Package toolresult takes a server's result apart, to be shown or saved.
package toolresult

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"mime"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"patchbay/backend/jsonedit"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// A Part is one piece of a result, not yet masked.
type Part struct {
	Kind         view.BlockKind
	Label        string // a role, a URI or a name
	URI          string // of a resource
	MediaType    string // without parameters; "" if the server gave none that is well formed
	Content      []byte // as the server meant it: decoded, and not indented; for a link, its URI
	IsStructured bool   // it is the result's structured content
}

// Parts returns the pieces of a tool's result, a resource's contents or a prompt's messages.
func Parts(result gjson.Result) (parts []Part) {
	for _, content := range result.Get("content").Array() {
		parts = append(parts, partOf(content))
	}
	for _, resource := range result.Get("contents").Array() {
		parts = append(parts, resourcePart(resource))
	}
	for _, message := range result.Get("messages").Array() {
		part := partOf(message.Get("content"))
		part.Label = strings.TrimSpace(message.Get("role").Str + " " + part.Label)
		parts = append(parts, part)
	}
	structured := result.Get("structuredContent")
	isRepeated := len(parts) == 1 && parts[0].Text() == Indent(structured.Raw)
	if structured.Exists() && !isRepeated {
		parts = append(parts, Part{
			Kind:         view.JSONBlock,
			Label:        "structured content",
			Content:      []byte(structured.Raw),
			IsStructured: true,
		})
	}
	return parts
}

func partOf(content gjson.Result) Part {
	switch kind := content.Get("type").Str; {
	case kind == "text" && hasText(content, "text"):
		return textPart([]byte(content.Get("text").Str))
	case (kind == "image" || kind == "audio") && hasText(content, "data"):
		return encodedPart(content, "data")
	case kind == "resource" && content.Get("resource").IsObject():
		return resourcePart(content.Get("resource"))
	case kind == "resource_link" && hasText(content, "uri"):
		label := cmp.Or(content.Get("title").Str, content.Get("name").Str)
		return Part{Kind: view.LinkBlock, Label: label, Content: []byte(content.Get("uri").Str)}
	}
	return asSent(content)
}

// asSent shows a part that cannot be read as what it is, so that the mistake in it can be seen.
func asSent(content gjson.Result) Part {
	return Part{Kind: view.JSONBlock, Label: "unreadable part, as sent", Content: []byte(content.Raw)}
}

func hasText(object gjson.Result, key string) bool { return object.Get(key).Type == gjson.String }

func hasBody(resource gjson.Result) bool {
	return hasText(resource, "text") || hasText(resource, "blob")
}

func resourcePart(resource gjson.Result) Part {
	if !hasBody(resource) {
		return asSent(resource)
	}
	part := textPart([]byte(resource.Get("text").Str))
	part.MediaType = mediaTypeOf(resource)
	if resource.Get("blob").Exists() {
		part = encodedPart(resource, "blob")
	}
	part.URI = resource.Get("uri").Str
	part.Label = strings.TrimSpace(part.URI + " " + part.Label)
	return part
}

func textPart(text []byte) Part {
	isBracketed := bytes.IndexAny(bytes.TrimSpace(text), "{[") == 0
	if isBracketed && jsonedit.CheckDepth(text) == nil && gjson.ValidBytes(text) {
		return Part{Kind: view.JSONBlock, Content: text}
	}
	return Part{Kind: view.TextBlock, Content: text}
}

// encodedPart goes by the bytes to tell text from other data, since servers call much text application/octet-stream.
func encodedPart(content gjson.Result, key string) Part {
	encoded := content.Get(key).Str
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
	if err != nil {
		return Part{Kind: view.TextBlock, Label: key + " that is not base64", Content: []byte(encoded)}
	}
	mediaType := mediaTypeOf(content)
	part := Part{Kind: view.BinaryBlock, Content: data}
	switch {
	case strings.HasPrefix(mediaType, "image/"):
		part.Kind = view.ImageBlock
	case strings.HasPrefix(mediaType, "audio/"):
		part.Kind = view.AudioBlock
	case utf8.Valid(data) && !bytes.ContainsRune(data, 0):
		part = textPart(data)
	}
	part.MediaType = mediaType
	return part
}

func mediaTypeOf(content gjson.Result) string {
	mediaType, _, _ := mime.ParseMediaType(content.Get("mimeType").Str)
	return mediaType
}

// IsText reports whether a part's content can be shown as text.
func (p Part) IsText() bool {
	return p.Kind == view.TextBlock || p.Kind == view.JSONBlock || p.Kind == view.LinkBlock
}

// Text returns text as it is, JSON indented, and for anything else its type and size.
func (p Part) Text() string {
	switch {
	case p.Kind == view.JSONBlock:
		return Indent(string(p.Content))
	case p.IsText():
		return string(p.Content)
	}
	return words.Size(len(p.Content)) + " of " + cmp.Or(p.MediaType, "binary data")
}

// Indent only moves white space in JSON, so large integers keep every digit.
func Indent(json string) string {
	layout := &pretty.Options{Indent: "  ", Width: 40} // what fits that width stays on one line
	return strings.TrimSpace(string(pretty.PrettyOptions([]byte(json), layout)))
}
