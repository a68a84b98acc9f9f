package jsonedit

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/tailscale/hujson"
)

// A Document is JSON text under edit. A path names nested object keys; where a
// key is repeated the last one counts, as in JavaScript.
type Document struct {
	root   hujson.Value
	hasBOM bool
	style  layout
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
	if d.hasBOM {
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
	node, _ := d.find(path)
	object := objectIn(node)
	if object == nil {
		return nil
	}
	var keys []string
	for i := range object.Members {
		keys = append(keys, keyOf(&object.Members[i]))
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
	parentPath, key := splitPath(path)
	if parent, style := d.find(parentPath); objectIn(parent) != nil {
		appendMember(objectIn(parent), style, key, value)
		return
	}
	d.Set(NewObject().Set(key, value), parentPath...)
}

// update gives an existing node a new value. An object or an array is edited part by part, so that the text of its
// unchanged parts stays.
func (d *Document) update(node *hujson.Value, style layout, value any, path []string) {
	current := valueOf(node)
	if Equal(current, value) {
		return
	}
	items, _ := value.([]any)
	if array := arrayIn(node); array != nil && len(array.Elements) > 0 && len(items) > 0 {
		updateArray(array, style, items)
		return
	}
	have, want := AsObject(current), AsObject(value)
	if have == nil || want == nil {
		if isOneLineArray(node) {
			style.newline = ""
		}
		node.Value = parseEncoded(style.encode(value))
		return
	}
	for key, member := range want.All() {
		if !have.Has(key) || !Equal(have.Get(key), member) {
			d.Set(member, childPath(path, key)...)
		}
	}
	for _, key := range have.Keys() {
		if !want.Has(key) {
			d.Delete(childPath(path, key)...)
		}
	}
	if !reachableByAppending(have, want) {
		sortMembers(objectIn(node), want.Keys())
	}
}

func childPath(path []string, key string) []string { return append(slices.Clip(path), key) }

// isOneLineArray reports whether node is an array that is written on one line. A bare [] shows no such choice.
func isOneLineArray(node *hujson.Value) bool {
	text := hujson.Value{Value: node.Value}.Pack()
	return node.Value.Kind() == '[' && string(text) != "[]" && !bytes.Contains(text, []byte("\n"))
}

// reachableByAppending reports whether deleting and appending keys gives want's order.
func reachableByAppending(have, want *Object) bool {
	kept := slices.DeleteFunc(slices.Clone(have.Keys()), func(key string) bool { return !want.Has(key) })
	return slices.Equal(kept, want.Keys()[:len(kept)])
}

// Delete removes the member at path, with any repeats of its key.
func (d *Document) Delete(path ...string) {
	parentPath, key := splitPath(path)
	parent, style := d.find(parentPath)
	object := objectIn(parent)
	for i := lastIndex(object, key); i >= 0; i = lastIndex(object, key) {
		deleteMember(object, style, i)
	}
}

// Rename gives the member at path a new key, in the same place.
func (d *Document) Rename(newKey string, path ...string) {
	parentPath, key := splitPath(path)
	if key == newKey {
		return
	}
	parent, _ := d.find(parentPath)
	object := objectIn(parent)
	for i := lastIndex(object, key); i >= 0; i = lastIndex(object, key) {
		object.Members[i].Name.Value = hujson.Literal(Quote(newKey))
	}
}

func splitPath(path []string) (parentPath []string, key string) {
	return path[:len(path)-1], path[len(path)-1]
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
