package schemaform

import (
	"slices"

	"patchbay/backend/jsonedit"
)

// maxIndirection is how many $ref, allOf and union steps are followed in a row, which also ends a circle of them.
const maxIndirection = 8

// flatten returns a schema with its $ref and allOf merged in. Subschemas are shared with the original, not copied.
func (b *builder) flatten(schema *jsonedit.Object, steps int) *jsonedit.Object {
	flat := jsonedit.NewObject()
	if steps < 0 || !b.spend(1+schema.Len()) {
		return flat
	}
	if schema.Has("$ref") {
		flat = b.flatten(target(b.root, schema.Text("$ref")), steps-1)
	}
	for _, part := range schemasAt(schema, "allOf") {
		flat = b.merge(flat, b.flatten(part, steps-1))
	}
	return b.merge(flat, without(schema, "$ref", "allOf"))
}

// merge joins two schemas. Both keep their properties and what they require; in any other keyword the later wins.
func (b *builder) merge(earlier, later *jsonedit.Object) *jsonedit.Object {
	merged := without(earlier)
	for keyword, value := range later.All() {
		merged.Set(keyword, value)
	}
	if earlier.Has("properties") && later.Has("properties") {
		properties := without(earlier.Object("properties"))
		for name, property := range later.Object("properties").All() {
			if properties.Has(name) {
				property = jsonedit.NewObject().Set("allOf", []any{properties.Get(name), property})
			}
			properties.Set(name, property)
		}
		b.spend(properties.Len())
		merged.Set("properties", properties)
	}
	if earlier.Has("required") && later.Has("required") {
		merged.Set("required", jsonedit.List(slices.Concat(earlier.Texts("required"), later.Texts("required"))))
	}
	return merged
}

// alternatives returns the plain schemas of which a value must fit one: a union's, or one for each of several types.
func (b *builder) alternatives(flat *jsonedit.Object, steps int) []*jsonedit.Object {
	var found []*jsonedit.Object
	for _, keyword := range []string{"anyOf", "oneOf"} {
		choices := schemasAt(flat, keyword)
		if steps < 0 || len(choices) == 0 || !slices.ContainsFunc(choices, givesShape) {
			continue // a union that only lists what is required is a rule to check, not a choice to offer
		}
		shared := without(flat, keyword, "title", "description", "default")
		for _, choice := range choices {
			if b.spend(1 + shared.Len()) {
				found = append(found, b.alternatives(b.merge(shared, b.flatten(choice, steps)), steps-1)...)
			}
		}
		return found
	}
	if types := flat.Texts("type"); len(types) > 0 && !hasOptions(flat) {
		for _, name := range types {
			found = append(found, without(flat, "title", "description", "default").Set("type", name))
		}
		return found
	}
	return []*jsonedit.Object{flat}
}

func givesShape(schema *jsonedit.Object) bool {
	return slices.ContainsFunc(
		[]string{"type", "properties", "items", "enum", "const", "$ref", "allOf", "anyOf", "oneOf"},
		schema.Has,
	)
}

func hasOptions(schema *jsonedit.Object) bool { return schema.Has("enum") || schema.Has("const") }

// typeOf returns the type that a plain schema names or implies, or "".
func typeOf(schema *jsonedit.Object) string {
	switch {
	case schema.Text("type") != "":
		return schema.Text("type")
	case schema.Has("properties"):
		return "object"
	case schema.Has("items"), schema.Has("prefixItems"):
		return "array"
	}
	return ""
}

func schemasAt(schema *jsonedit.Object, keyword string) (schemas []*jsonedit.Object) {
	listed, _ := schema.Get(keyword).([]any)
	for _, item := range listed {
		schemas = append(schemas, jsonedit.AsObject(item))
	}
	return schemas
}

// without returns a shallow copy of an object that lacks some keys.
func without(object *jsonedit.Object, keys ...string) *jsonedit.Object {
	rest := jsonedit.NewObject()
	for key, value := range object.All() {
		if !slices.Contains(keys, key) {
			rest.Set(key, value)
		}
	}
	return rest
}

// setOf returns some names in a form that is quick to search.
func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
