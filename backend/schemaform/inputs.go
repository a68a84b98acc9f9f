package schemaform

import (
	"cmp"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/view"
)

const (
	// maxParts bounds the work on one schema, in keywords, members and options. What lies beyond is typed as JSON.
	maxParts = 200_000

	// maxCheckboxes is the most options that a list offers side by side.
	maxCheckboxes = 16
)

// A builder works out a form's inputs. Each place in the schema gets one, however many others lead to it.
type builder struct {
	root   *jsonedit.Object
	inputs []*input
	known  map[*jsonedit.Object]int
	queue  []func() // links inputs to those within them, outermost first, so that the budget runs out at the leaves
	budget int
}

func inputsOf(root *jsonedit.Object) []*input {
	b := &builder{root: root, known: map[*jsonedit.Object]int{}, budget: maxParts}
	b.inputFor(without(root).Set("type", "object"), "")
	for len(b.queue) > 0 { // a link may queue more
		link := b.queue[0]
		b.queue = b.queue[1:]
		link()
	}
	for _, in := range b.inputs {
		b.describe(in)
	}
	return b.inputs
}

func (b *builder) spend(parts int) bool {
	b.budget -= parts
	return b.budget >= 0
}

func (b *builder) add() (int, *input) {
	b.inputs = append(b.inputs, &input{})
	return len(b.inputs) - 1, b.inputs[len(b.inputs)-1]
}

// inputFor returns the input for a place in the schema. A nil schema takes any value.
func (b *builder) inputFor(declared *jsonedit.Object, name string) int {
	if index, ok := b.known[declared]; ok {
		return index
	}
	index, in := b.add()
	b.known[declared] = index
	flat := b.flatten(declared, maxIndirection)
	all := b.alternatives(flat, maxIndirection)
	shapes := slices.DeleteFunc(slices.Clone(all), func(shape *jsonedit.Object) bool { return typeOf(shape) == "null" })
	switch {
	case len(shapes) == 0:
		b.fill(in, flat, name)
	case len(shapes) == 1 || !slices.ContainsFunc(shapes, lacksOptions):
		b.fill(in, shapes[0], name)
		in.Options = b.optionsOf(shapes...)
	default:
		b.fillUnion(in, shapes, name)
	}
	isNull := func(option view.Option) bool { return option.Value == "null" }
	in.takesNull = in.takesNull || len(shapes) < len(all) || flat.Get("nullable") == true ||
		slices.ContainsFunc(in.Options, isNull)
	in.Description = cmp.Or(flat.Text("description"), in.Description)
	if flat.Has("default") {
		in.Default = jsonedit.Compact(flat.Get("default"))
	}
	return index
}

func lacksOptions(schema *jsonedit.Object) bool { return !hasOptions(schema) }

func (b *builder) fillUnion(in *input, shapes []*jsonedit.Object, name string) {
	in.Kind = view.UnionInput
	for _, schema := range shapes {
		index, shape := b.add()
		b.fill(shape, schema, name)
		in.Shapes = append(in.Shapes, view.Shape{Input: index})
		in.takesNull = in.takesNull || shape.takesNull
	}
}

// fill gives an input the control for a schema that is no union.
func (b *builder) fill(in *input, schema *jsonedit.Object, name string) {
	in.schema = schema
	in.Description = schema.Text("description")
	in.Options = b.optionsOf(schema)
	switch kind := typeOf(schema); {
	case in.Options != nil:
		in.Kind = view.ChoiceInput
	case kind == "string":
		in.Kind = view.TextInput
		in.Secret = schema.Text("format") == "password" || strings.HasSuffix(strings.ToLower(name), "password")
	case kind == "number", kind == "integer":
		in.Kind = view.NumberInput
	case kind == "boolean":
		in.Kind = view.BooleanInput
	case kind == "array":
		in.Kind = view.ListInput
		b.queue = append(b.queue, func() { b.linkItems(in, name) })
	case kind == "object" && b.spend(schema.Object("properties").Len()):
		in.Kind = view.ObjectInput
		b.queue = append(b.queue, func() { b.linkMembers(in) })
	default:
		in.Kind = view.JSONInput
		in.takesNull = true
	}
}

func (b *builder) linkMembers(in *input) {
	properties := without(in.schema.Object("properties"))
	for _, name := range in.schema.Texts("required") {
		if !properties.Has(name) && b.spend(1) {
			properties.Set(name, in.schema.Get("additionalProperties"))
		}
	}
	isRequired := setOf(in.schema.Texts("required"))
	for name, property := range properties.All() {
		in.names = append(in.names, name)
		in.Members = append(in.Members, view.Member{
			Name:     name,
			Label:    labelOf(name, jsonedit.AsObject(property).Text("title")),
			Required: isRequired[name],
			Input:    b.inputFor(jsonedit.AsObject(property), name),
		})
	}
	others := in.schema.Get("additionalProperties")
	hasPatterns := in.schema.Has("patternProperties")
	in.isClosed = others == false && !hasPatterns
	in.Open = !in.isClosed && (others != nil || hasPatterns || !in.schema.Has("properties"))
	describesOthers := hasPatterns || jsonedit.AsObject(others).Len() > 0
	in.namesAll = !in.Open || (in.names != nil && !describesOthers)
	if hasPatterns {
		others = nil // which schema applies depends on the name
	}
	in.Rest = b.inputFor(jsonedit.AsObject(others), "")
}

// labelOf prefers a member's title, unless that only respells its name, as generated ones do.
func labelOf(name, title string) string {
	bare := strings.NewReplacer(" ", "", "_", "", "-", "")
	if title == "" || strings.EqualFold(bare.Replace(title), bare.Replace(name)) {
		return name
	}
	return title
}

func (b *builder) linkItems(in *input, name string) {
	leading := schemasAt(in.schema, "prefixItems")
	rest := in.schema.Get("items")
	if _, isOldTuple := rest.([]any); isOldTuple {
		leading = schemasAt(in.schema, "items")
		rest = in.schema.Get("additionalItems")
	}
	if b.spend(len(leading)) {
		for _, schema := range leading {
			in.Leading = append(in.Leading, b.inputFor(schema, name))
		}
	}
	in.isClosed = rest == false
	in.Rest = b.inputFor(jsonedit.AsObject(rest), name)
	options := b.inputs[in.Rest].Options
	if leading == nil && options != nil && len(options) <= maxCheckboxes {
		in.Kind = view.ChoicesInput
	}
}

func (b *builder) optionsOf(schemas ...*jsonedit.Object) (options []view.Option) {
	for _, schema := range schemas {
		values, _ := schema.Get("enum").([]any)
		titles := schema.Texts("enumNames")
		if schema.Has("const") {
			values = []any{schema.Get("const")}
			titles = nil
		}
		if len(schemas) > 1 && len(values) == 1 {
			titles = []string{schema.Text("title")}
		}
		if !b.spend(len(values)) {
			return nil
		}
		for i, value := range values {
			text, _ := value.(string)
			option := view.Option{Value: jsonedit.Compact(value)}
			option.Label = cmp.Or(text, option.Value)
			if i < len(titles) && titles[i] != "" {
				option.Label = titles[i]
			}
			options = append(options, option)
		}
	}
	return options
}

// itemInput returns the input of a list's item, or of an object's undeclared member.
func (f Form) itemInput(in *input, index int) *input {
	if index < len(in.Leading) {
		return f.inputs[in.Leading[index]]
	}
	return f.inputs[in.Rest]
}
