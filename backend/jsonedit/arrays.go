package jsonedit

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// updateArray gives an array other items; it has some before and after. The items that stay in their places,
// counted from either end, keep their text, and a new one is spaced like its neighbours.
func updateArray(array *hujson.Array, style layout, items []any) {
	old := array.Elements
	most := min(len(old), len(items))
	atStart, atEnd := 0, 0
	for atStart < most && Equal(valueOf(&old[atStart]), items[atStart]) {
		atStart++
	}
	for atStart+atEnd < most && Equal(valueOf(&old[len(old)-1-atEnd]), items[len(items)-1-atEnd]) {
		atEnd++
	}
	opening, between := old[0].BeforeExtra, gapBetweenItems(old, style)
	replaced := old[atStart : len(old)-atEnd]
	var added []hujson.Value
	for i, item := range items[atStart : len(items)-atEnd] {
		element := hujson.Value{BeforeExtra: between}
		if i < len(replaced) {
			element = replaced[i]
		}
		style.newline = lineStart(element.BeforeExtra)
		if i >= len(replaced) || !Equal(valueOf(&element), item) {
			element.Value = parseEncoded(style.encode(item))
		}
		added = append(added, element)
	}
	if atEnd == len(old) {
		old[0].BeforeExtra = between // it is no longer the first
	}
	array.Elements = slices.Concat(old[:atStart], added, old[len(old)-atEnd:])
	array.Elements[0].BeforeExtra = opening
	array.Elements[len(items)-1].AfterExtra = nil // else hujson writes a trailing comma
}

func gapBetweenItems(elements []hujson.Value, style layout) hujson.Extra {
	if len(elements) > 1 {
		return elements[1].BeforeExtra
	}
	if start := lineStart(elements[0].BeforeExtra); start != "" {
		return hujson.Extra(start)
	}
	return hujson.Extra(style.space)
}

// Spacing returns the text of the array at path with 0 for each item, as in "[ 0, 0 ]", or "" if there is no array.
func (d *Document) Spacing(path ...string) string {
	node, _ := d.find(path)
	if arrayIn(node) == nil {
		return ""
	}
	blank := hujson.Value{Value: node.Value}.Clone()
	elements := arrayIn(&blank).Elements
	for i := range elements {
		elements[i].Value = hujson.Literal("0")
	}
	return string(blank.Pack())
}

// SetSpacing lays out the array at path as Spacing once found it. It does nothing if that no longer fits: the array
// has another number of items, or its line has another line end or indent.
func (d *Document) SetSpacing(spacing string, path ...string) {
	node, style := d.find(path)
	parsed, err := Parse([]byte(spacing))
	if err != nil {
		return
	}
	array, spaced := arrayIn(node), arrayIn(&parsed.root)
	if array == nil || spaced == nil || len(array.Elements) != len(spaced.Elements) {
		return
	}
	fitsLine := style.newline == "" || strings.Count(spacing, style.newline) == strings.Count(spacing, "\n")
	if !fitsLine {
		return
	}
	for i := range spaced.Elements {
		spaced.Elements[i].Value = array.Elements[i].Value
	}
	node.Value = spaced
}

// arrayIn returns the array that node holds, or nil.
func arrayIn(node *hujson.Value) *hujson.Array {
	if node == nil {
		return nil
	}
	array, _ := node.Value.(*hujson.Array)
	return array
}
