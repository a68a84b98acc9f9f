package schemaform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// describe words an input's type, limits and shapes, once all inputs are linked.
func (b *builder) describe(in *input) {
	in.Type = b.typeName(in, 2)
	in.Limits = limitsOf(in.schema)
	taken := map[string]bool{}
	for i, shape := range in.Shapes {
		label := b.shapeName(b.inputs[shape.Input])
		if taken[label] {
			label = fmt.Sprintf("%s (%d)", label, i+1)
		}
		taken[label] = true
		in.Shapes[i].Label = label
	}
}

// typeName returns words such as string|integer or ("a"|"b")[]. It goes only so many lists deep, since a list may hold
// itself.
func (b *builder) typeName(in *input, depth int) string {
	return strings.Join(b.typeChoices(in, depth), "|")
}

// typeChoices returns the first few of the types or values that an input takes.
func (b *builder) typeChoices(in *input, depth int) (choices []string) {
	const most = 8
	for _, option := range in.Options[:min(len(in.Options), most+1)] {
		choices = append(choices, option.Value)
	}
	for _, shape := range in.Shapes[:min(len(in.Shapes), most+1)] {
		for _, choice := range b.typeChoices(b.inputs[shape.Input], depth) {
			if !slices.Contains(choices, choice) {
				choices = append(choices, choice)
			}
		}
	}
	switch {
	case len(choices) > most || len(in.Shapes) > most:
		return append(choices[:min(len(choices), most)], "…")
	case choices != nil:
		return choices
	case in.Kind == view.ListInput || in.Kind == view.ChoicesInput:
		return []string{b.listName(in, depth)}
	}
	return []string{cmp.Or(typeOf(in.schema), "any")}
}

func (b *builder) listName(in *input, depth int) string {
	if depth == 0 || in.Leading != nil {
		return "array"
	}
	items := b.typeChoices(b.inputs[in.Rest], depth-1)
	if len(items) == 1 {
		return items[0] + "[]"
	}
	return "(" + strings.Join(items, "|") + ")[]"
}

// shapeName tells one of a union's shapes from the others: by its title, its constant member or its members' names.
func (b *builder) shapeName(in *input) string {
	if title := in.schema.Text("title"); title != "" {
		return title
	}
	if len(in.Options) == 1 {
		return in.Options[0].Label
	}
	isConstant := func(member view.Member) bool { return len(b.inputs[member.Input].Options) == 1 }
	if at := slices.IndexFunc(in.Members, isConstant); at >= 0 {
		return b.inputs[in.Members[at].Input].Options[0].Label
	}
	if in.names != nil {
		return "{" + words.SomeOf(in.names) + "}"
	}
	return b.typeName(in, 2)
}

func limitsOf(schema *jsonedit.Object) string {
	limits := []string{
		schema.Text("format"),
		rangeOf(schema, "minimum", "maximum", ""),
		rangeOf(schema, "minLength", "maxLength", "length "),
		rangeOf(schema, "minItems", "maxItems", "length "),
	}
	return strings.Join(slices.DeleteFunc(limits, func(limit string) bool { return limit == "" }), ", ")
}

func rangeOf(schema *jsonedit.Object, leastKeyword, mostKeyword, prefix string) string {
	least := boundAt(schema, leastKeyword)
	most := boundAt(schema, mostKeyword)
	switch {
	case least != "" && least == most:
		return prefix + least
	case least != "" && most != "":
		return prefix + least + " to " + most
	case least != "":
		return prefix + "≥ " + least
	case most != "":
		return prefix + "≤ " + most
	}
	return ""
}

// boundAt returns a limit that is worth showing. Generators bound every integer by the largest that JavaScript has.
func boundAt(schema *jsonedit.Object, keyword string) string {
	const largest = 1<<53 - 1
	if bound, ok := schema.Number(keyword); !ok || bound >= largest || bound <= -largest {
		return ""
	}
	return jsonedit.Compact(schema.Get(keyword))
}
