package jsonedit

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A Document is JSON text under edit. A path names nested object keys; where a
// key is repeated the last one counts, as in JavaScript.
type Document struct {
	root    hujson.Value
	hasMark bool
	style   layout
}

var firstIndent = regexp.MustCompile(`\n([ \t]+)\S`)

// styleOf returns the layout that new text should follow in this file.
func styleOf(text []byte) layout {
	style := layout{newline: "\n", step: "  ", space: " "}
	if bytes.Contains(text, []byte("\r\n")) {
		style.newline = "\r\n"
	}
	if indent := firstIndent.FindSubmatch(text); indent != nil {
		style.step = string(indent[1])
	}
	if bytes.Contains(text, []byte(`":`)) && !bytes.Contains(text, []byte(`": `)) {
		style.space = ""
	}
	return style
}

// Bytes returns the text with the edits made so far.
func (d *Document) Bytes() []byte {
	if d.hasMark {
		return slices.Concat(byteOrderMark, d.root.Pack())
	}
	return d.root.Pack()
}

// Lookup returns a copy of the value at path, and whether there is one.
func (d *Document) Lookup(path ...string) (any, bool) {
	node, _ := d.find(path)
	if node == nil {
		return nil, false
	}
	return valueOf(node), true
}

// Object returns a copy of the object at path, or nil.
func (d *Document) Object(path ...string) *Object {
	value, _ := d.Lookup(path...)
	return AsObject(value)
}

// Keys returns the keys of the object at path, without copying their values.
func (d *Document) Keys(path ...string) []string {
	var keys []string
	if node, _ := d.find(path); objectIn(node) != nil {
		for i := range objectIn(node).Members {
			keys = append(keys, keyOf(&objectIn(node).Members[i]))
		}
	}
	return keys
}

// Set makes the value at path equal to value, changing as little text as it
// can. Objects on the way are created.
func (d *Document) Set(value any, path ...string) {
	node, style := d.find(path)
	if node != nil {
		d.update(node, style, value, path)
		return
	}
	parentPath, key := path[:len(path)-1], path[len(path)-1]
	if parent, style := d.find(parentPath); objectIn(parent) != nil {
		appendMember(objectIn(parent), style, key, value)
		return
	}
	d.Set(NewObject().Set(key, value), parentPath...)
}

func (d *Document) update(node *hujson.Value, style layout, value any, path []string) {
	current := valueOf(node)
	if Equal(current, value) {
		return
	}
	if have, want := AsObject(
		current,
	), AsObject(
		value,
	); have != nil && want != nil &&
		reachableByAppending(have, want) {
		for key, member := range want.All() {
			d.Set(member, append(slices.Clip(path), key)...)
		}
		for _, key := range have.Keys() {
			if !want.Has(key) {
				d.Delete(append(slices.Clip(path), key)...)
			}
		}
		return
	}
	if old := (hujson.Value{Value: node.Value}).Pack(); node.Value.Kind() == '[' && len(old) > 2 &&
		!bytes.Contains(old, []byte("\n")) {
		style.newline = ""
	}
	node.Value = hujson.Literal(style.encode(value))
	reparse(node)
}

// reachableByAppending reports whether deleting and appending keys gives want's order.
func reachableByAppending(have, want *Object) bool {
	kept := slices.DeleteFunc(slices.Clone(have.Keys()), func(key string) bool { return !want.Has(key) })
	return slices.Equal(kept, want.Keys()[:len(kept)])
}

// Delete removes the member at path, with any repeats of its key.
func (d *Document) Delete(path ...string) {
	parent, style := d.find(path[:len(path)-1])
	object := objectIn(parent)
	for i := lastIndex(object, path[len(path)-1]); i >= 0; i = lastIndex(object, path[len(path)-1]) {
		if i == 0 && len(object.Members) > 1 && !bytes.Contains(object.Members[1].Name.BeforeExtra, []byte("\n")) {
			object.Members[1].Name.BeforeExtra = object.Members[0].Name.BeforeExtra
		}
		object.Members = slices.Delete(object.Members, i, i+1)
		if len(object.Members) == 0 {
			object.AfterExtra = bytes.TrimSuffix(object.AfterExtra, []byte(style.newline))
		} else if last := &object.Members[len(object.Members)-1].Value; last.AfterExtra != nil {
			// hujson would write a trailing comma after it.
			object.AfterExtra, last.AfterExtra = slices.Concat(last.AfterExtra, object.AfterExtra), nil
		}
	}
}

// Rename gives the member at path a new key, in the same place.
func (d *Document) Rename(newKey string, path ...string) {
	parent, _ := d.find(path[:len(path)-1])
	object, key := objectIn(parent), path[len(path)-1]
	for i := lastIndex(object, key); i >= 0 && key != newKey; i = lastIndex(object, key) {
		object.Members[i].Name.Value = hujson.Literal(Quote(newKey))
	}
}

// find returns the node at path and the layout of the line that it starts on.
func (d *Document) find(path []string) (*hujson.Value, layout) {
	node, style := &d.root, d.style
	for _, key := range path {
		object := objectIn(node)
		i := lastIndex(object, key)
		if i < 0 {
			return nil, style
		}
		style.newline = lineStart(object.Members[i].Name.BeforeExtra)
		node = &object.Members[i].Value
	}
	return node, style
}

// lineStart returns the line end and indent that whitespace ends with, or "".
func lineStart(whitespace []byte) string {
	i := bytes.LastIndexByte(whitespace, '\n')
	if i < 0 {
		return ""
	}
	if i > 0 && whitespace[i-1] == '\r' {
		i--
	}
	return string(whitespace[i:])
}

func appendMember(object *hujson.Object, style layout, key string, value any) {
	inner := style.inner()
	lead := inner.newline
	if count := len(object.Members); count == 0 {
		// What was between the braces stays, so that Delete can give it back.
		object.AfterExtra = slices.Concat(object.AfterExtra, []byte(style.newline))
	} else {
		inner.newline = lineStart(object.Members[count-1].Name.BeforeExtra)
		if lead = inner.newline; !strings.Contains(lead, "\n") {
			lead = style.space
		}
	}
	member := hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: hujson.Extra(lead), Value: hujson.Literal(Quote(key))},
		Value: hujson.Value{BeforeExtra: hujson.Extra(style.space), Value: hujson.Literal(inner.encode(value))},
	}
	reparse(&member.Value)
	object.Members = append(object.Members, member)
}

// reparse turns text that was put in as a literal into a tree that can be edited.
func reparse(node *hujson.Value) {
	text, _ := node.Value.(hujson.Literal)
	parsed, _ := hujson.Parse(text) // our own encoder wrote it
	node.Value = parsed.Value
}

func objectIn(node *hujson.Value) *hujson.Object {
	if node == nil {
		return nil
	}
	object, _ := node.Value.(*hujson.Object)
	return object
}

func lastIndex(object *hujson.Object, key string) int {
	if object == nil {
		return -1
	}
	for i := len(object.Members) - 1; i >= 0; i-- {
		if keyOf(&object.Members[i]) == key {
			return i
		}
	}
	return -1
}
