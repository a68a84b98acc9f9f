package jsonedit

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"
)

// appendMember adds a member to the end of an object, spaced like the member before it.
func appendMember(object *hujson.Object, style layout, key string, value any) {
	inner := style.inner()
	beforeKey := inner.newline
	if count := len(object.Members); count == 0 {
		// The whitespace between the braces stays, so that deleting the member gives the old text back.
		object.AfterExtra = slices.Concat(object.AfterExtra, []byte(style.newline))
	} else {
		inner.newline = lineStart(object.Members[count-1].Name.BeforeExtra)
		beforeKey = inner.newline
		if beforeKey == "" {
			beforeKey = style.space
		}
	}
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: hujson.Extra(beforeKey), Value: hujson.Literal(Quote(key))},
		Value: hujson.Value{BeforeExtra: hujson.Extra(style.space), Value: parseEncoded(inner.encode(value))},
	})
}

// deleteMember removes an object's member, and the whitespace that appendMember would have added with it.
func deleteMember(object *hujson.Object, style layout, index int) {
	members := object.Members
	if index == 0 && len(members) > 1 && lineStart(members[1].Name.BeforeExtra) == "" {
		// The second member is on the first one's line, so it moves up to where that began.
		members[1].Name.BeforeExtra = members[0].Name.BeforeExtra
	}
	object.Members = slices.Delete(members, index, index+1)
	if len(object.Members) == 0 {
		object.AfterExtra = bytes.TrimSuffix(object.AfterExtra, []byte(style.newline))
		return
	}
	// hujson writes a trailing comma after a last value that has whitespace of its own, so the object takes that over.
	if last := &object.Members[len(object.Members)-1].Value; last.AfterExtra != nil {
		object.AfterExtra = slices.Concat(last.AfterExtra, object.AfterExtra)
		last.AfterExtra = nil
	}
}

// sortMembers puts an object's members in the order of keys. The whitespace between members stays where it is.
func sortMembers(object *hujson.Object, keys []string) {
	place := make(map[string]int, len(keys))
	for i, key := range keys {
		place[key] = i
	}
	sorted := slices.Clone(object.Members)
	slices.SortStableFunc(sorted, func(a, b hujson.ObjectMember) int { return place[keyOf(&a)] - place[keyOf(&b)] })
	for i := range sorted {
		sorted[i].Name.BeforeExtra = object.Members[i].Name.BeforeExtra
		sorted[i].Value.AfterExtra = object.Members[i].Value.AfterExtra
	}
	object.Members = sorted
}

// lineStart returns the line end and indent that whitespace ends with, or "" if it holds no line end.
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

// parseEncoded turns the text that this package's encoder wrote into a tree that can be edited.
func parseEncoded(text string) hujson.ValueTrimmed {
	parsed, _ := hujson.Parse([]byte(text)) // the encoder writes only valid JSON
	return parsed.Value
}

// objectIn returns the object that node holds, or nil.
func objectIn(node *hujson.Value) *hujson.Object {
	if node == nil {
		return nil
	}
	object, _ := node.Value.(*hujson.Object)
	return object
}

// lastIndex returns the index of the last member with a key, or -1.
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
