// Package jsonedit reads JSON with its key order and edits it without touching
// any other byte.
//
// A value is a *Object, []any, string, json.Number, bool or nil.
package jsonedit

import (
	"cmp"
	"encoding/json"
	"iter"
	"math"
	"slices"
	"strconv"
)

// An Object keeps its keys in order. A nil Object reads as empty.
type Object struct {
	keys     []string
	values   map[string]any
	repeated []string
}

// NewObject returns an empty object.
func NewObject() *Object { return &Object{values: map[string]any{}} }

// AsObject returns value if it is an object, and otherwise nil.
func AsObject(value any) *Object {
	object, _ := value.(*Object)
	return object
}

// Keys returns the keys in written order. The caller must not change them.
func (o *Object) Keys() []string {
	if o == nil {
		return nil
	}
	return o.keys
}

// Repeated returns the keys that the parsed text had more than once.
func (o *Object) Repeated() []string {
	if o == nil {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(o.repeated)))
}

// Len returns the number of keys.
func (o *Object) Len() int { return len(o.Keys()) }

// Lookup returns the value of key, and whether the key is present.
func (o *Object) Lookup(key string) (any, bool) {
	if o == nil {
		return nil, false
	}
	value, ok := o.values[key]
	return value, ok
}

// Get returns the value of key, or nil.
func (o *Object) Get(key string) any {
	value, _ := o.Lookup(key)
	return value
}

// Has reports whether key is present, even as null.
func (o *Object) Has(key string) bool {
	_, ok := o.Lookup(key)
	return ok
}

// Object returns the object at key, or nil.
func (o *Object) Object(key string) *Object { return AsObject(o.Get(key)) }

// Text returns the string at key, or "".
func (o *Object) Text(key string) string {
	text, _ := o.Get(key).(string)
	return text
}

// Number returns the number at key, and whether there is one.
func (o *Object) Number(key string) (float64, bool) {
	number, ok := o.Get(key).(json.Number)
	value, _ := number.Float64() // out of range gives ±Inf, as in JavaScript
	return value, ok
}

// Texts returns the strings in the array at key.
func (o *Object) Texts(key string) []string {
	items, _ := o.Get(key).([]any)
	var texts []string
	for _, item := range items {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// Set stores value under key; a key that is already present keeps its place.
func (o *Object) Set(key string, value any) *Object {
	if !o.Has(key) {
		o.keys = append(o.keys, key)
	}
	o.values[key] = value
	return o
}

// Delete removes key.
func (o *Object) Delete(key string) {
	if o.Has(key) {
		o.keys = slices.DeleteFunc(slices.Clone(o.keys), func(other string) bool { return other == key })
		delete(o.values, key)
	}
}

// All yields the members in written order.
func (o *Object) All() iter.Seq2[string, any] { return o.members(o.Keys()) }

// ScriptOrder yields the members as JavaScript does: array-index keys first,
// ascending, then the rest in written order.
func (o *Object) ScriptOrder() iter.Seq2[string, any] {
	byRank := func(a, b string) int { return cmp.Compare(scriptRank(a), scriptRank(b)) }
	return o.members(slices.SortedStableFunc(slices.Values(o.Keys()), byRank))
}

// scriptRank returns the array index that a key spells in JavaScript. Every other key ranks after all of those.
func scriptRank(key string) uint64 {
	const notAnIndex = math.MaxUint32
	hasLeadingZero := len(key) > 1 && key[0] == '0'
	if key == "" || key[0] > '9' || hasLeadingZero {
		return notAnIndex
	}
	index, err := strconv.ParseUint(key, 10, 32)
	if err != nil {
		return notAnIndex
	}
	return index
}

func (o *Object) members(keys []string) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, key := range keys {
			if !yield(key, o.values[key]) {
				return
			}
		}
	}
}

// Clone returns a deep copy, which is empty for a nil object.
func (o *Object) Clone() *Object {
	return AsObject(MapStrings(o, func(_, text string) string { return text }))
}

// MarshalJSON writes the members in order.
func (o *Object) MarshalJSON() ([]byte, error) { return []byte(Compact(o)), nil }

// MapStrings returns a deep copy of value with each string replaced by
// change(key, string), where key is that of the nearest enclosing member.
func MapStrings(value any, change func(key, text string) string) any {
	var walk func(key string, value any) any
	walk = func(key string, value any) any {
		switch value := value.(type) {
		case *Object:
			copied := NewObject()
			for key, member := range value.All() {
				copied.Set(key, walk(key, member))
			}
			return copied
		case []any:
			copied := make([]any, len(value))
			for i, item := range value {
				copied[i] = walk(key, item)
			}
			return copied
		case string:
			return change(key, value)
		}
		return value
	}
	return walk("", value)
}

// List returns texts as a JSON array.
func List(texts []string) []any {
	items := make([]any, len(texts))
	for i, text := range texts {
		items[i] = text
	}
	return items
}

// Number returns value as a JSON number.
func Number(value float64) json.Number { return json.Number(strconv.FormatFloat(value, 'f', -1, 64)) }

// Equal reports whether two values are the same, key order included.
func Equal(a, b any) bool { return Compact(a) == Compact(b) }
