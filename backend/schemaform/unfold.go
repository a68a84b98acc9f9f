package schemaform

import (
	"net/url"
	"strconv"
	"strings"

	"patchbay/backend/jsonedit"
)

const maxSubschemas = 2000

// target returns what a local $ref points to, or nil.
func target(root *jsonedit.Object, ref string) *jsonedit.Object {
	pointer, err := url.PathUnescape(ref)
	keys := strings.Split(pointer, "/")
	if err != nil || keys[0] != "#" {
		return nil
	}
	var reached any = root
	for _, key := range keys[1:] {
		items, isList := reached.([]any)
		if index, err := strconv.Atoi(key); isList && err == nil && index >= 0 && index < len(items) {
			reached = items[index]
		} else {
			reached = jsonedit.AsObject(reached).Get(strings.NewReplacer("~1", "/", "~0", "~").Replace(key))
		}
	}
	return jsonedit.AsObject(reached)
}

// An unfolding copies a schema with each $ref written out. The validator would
// follow a circle of them until the stack overflows, which ends the process.
type unfolding struct {
	root   *jsonedit.Object
	count  int
	failed bool // on a circle, a vast schema or a $ref that leads elsewhere
}

// unfold goes only as deep as the value to be checked, so a recursive schema ends.
func (u *unfolding) unfold(node any, depth int) any {
	if list, ok := node.([]any); ok {
		unfolded := make([]any, len(list))
		for i, item := range list {
			unfolded[i] = u.unfold(item, depth)
		}
		return unfolded
	}
	schema := jsonedit.AsObject(node)
	if schema == nil {
		return node
	}
	u.count++
	if u.count > maxSubschemas || schema.Has("$dynamicRef") {
		u.failed = true
	}
	unfolded := jsonedit.NewObject()
	if u.failed || depth < 0 {
		return unfolded
	}
	for key, value := range schema.All() {
		switch key {
		case "allOf", "anyOf", "oneOf", "not", "if", "then", "else":
			unfolded.Set(key, u.unfold(value, depth))
		case "dependentSchemas", "dependencies":
			unfolded.Set(key, u.unfoldEach(value, depth))
		case "items",
			"prefixItems",
			"additionalItems",
			"unevaluatedItems",
			"contains",
			"additionalProperties",
			"unevaluatedProperties",
			"propertyNames":
			unfolded.Set(key, u.unfold(value, depth-1))
		case "properties", "patternProperties":
			unfolded.Set(key, u.unfoldEach(value, depth-1))
		case "$ref", "$defs", "definitions", "$id", "$schema", "$anchor":
		default:
			unfolded.Set(key, value)
		}
	}
	if schema.Has("$ref") {
		referred := target(u.root, schema.Text("$ref"))
		u.failed = u.failed || referred == nil
		others, _ := unfolded.Get("allOf").([]any)
		unfolded.Set("allOf", append(others, u.unfold(referred, depth)))
	}
	return unfolded
}

func (u *unfolding) unfoldEach(schemas any, depth int) *jsonedit.Object {
	unfolded := jsonedit.NewObject()
	for name, schema := range jsonedit.AsObject(schemas).All() {
		unfolded.Set(name, u.unfold(schema, depth))
	}
	return unfolded
}

// depthOf returns how far below a JSON value its deepest member lies.
func depthOf(value any) (depth int) {
	items, _ := value.([]any)
	for _, item := range items {
		depth = max(depth, 1+depthOf(item))
	}
	for _, member := range jsonedit.AsObject(value).All() {
		depth = max(depth, 1+depthOf(member))
	}
	return depth
}
