package schemaform

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"patchbay/backend/jsonedit"
	"patchbay/backend/view"
)

// A reader lays JSON out in fields.
type reader struct {
	form Form

	// unions keeps what each union made of each place. Without it, unions within unions would take exponential time.
	unions map[unionAt]view.Value
}

type unionAt struct {
	union *input
	path  string
}

func (f Form) read(in *input, value any) view.Value {
	return reader{form: f, unions: map[unionAt]view.Value{}}.read(in, value, "")
}

// read keeps a value that its field cannot hold as raw JSON, so that nothing typed is lost.
func (r reader) read(in *input, value any, path string) view.Value {
	text, isText := value.(string)
	_, isNumber := value.(json.Number)
	_, isBoolean := value.(bool)
	items, isList := value.([]any)
	switch kind := in.Kind; {
	case value == nil:
		return view.Value{Mode: view.NullValue}
	case kind == view.UnionInput:
		return r.readUnion(in, value, path)
	case kind == view.TextInput && isText:
		return view.Value{Mode: view.GivenValue, Text: text}
	case kind == view.ObjectInput && jsonedit.AsObject(value) != nil:
		return r.readObject(in, jsonedit.AsObject(value), path)
	case kind == view.ListInput && isList:
		return r.readList(in, items, path)
	case kind == view.ChoicesInput && isList:
		list := r.readList(in, items, path)
		if !slices.ContainsFunc(list.Items, func(item view.Value) bool { return item.Mode != view.GivenValue }) {
			return list
		}
	case kind == view.JSONInput,
		kind == view.NumberInput && isNumber,
		kind == view.BooleanInput && isBoolean,
		kind == view.ChoiceInput && in.offers(jsonedit.Compact(value)):
		return view.Value{Mode: view.GivenValue, Text: jsonedit.Compact(value)}
	}
	return view.Value{Mode: view.RawValue, Text: jsonedit.Compact(value)}
}

func (in *input) offers(value string) bool {
	return slices.ContainsFunc(in.Options, func(option view.Option) bool { return option.Value == value })
}

func (r reader) readObject(in *input, object *jsonedit.Object, path string) view.Value {
	read := view.Value{Mode: view.GivenValue, Members: make([]view.Value, len(in.Members))}
	for i, name := range in.names {
		if member, ok := object.Lookup(name); ok {
			read.Members[i] = r.read(r.form.inputs[in.Members[i].Input], member, path+strconv.Quote(name))
		}
	}
	isDeclared := setOf(in.names)
	for name, member := range object.All() {
		if !isDeclared[name] {
			item := r.read(r.form.inputs[in.Rest], member, path+strconv.Quote(name))
			item.Key = name
			read.Items = append(read.Items, item)
		}
	}
	return read
}

func (r reader) readList(in *input, items []any, path string) view.Value {
	read := view.Value{Mode: view.GivenValue}
	for i, item := range items {
		read.Items = append(read.Items, r.read(r.form.itemInput(in, i), item, path+"/"+strconv.Itoa(i)))
	}
	return read
}

// readUnion chooses the first shape that fits best. A shape with no fault always wins; failing that, one that has the
// value's own constants, since those say what the user meant.
func (r reader) readUnion(in *input, value any, path string) view.Value {
	best, isKnown := r.unions[unionAt{in, path}]
	if isKnown {
		return best
	}
	var bestScore []int
	for i, shape := range in.Shapes {
		input := r.form.inputs[shape.Input]
		candidate := r.read(input, value, path)
		candidate.Shape = i
		score := r.score(input, candidate)
		if i == 0 || slices.Compare(score, bestScore) < 0 {
			best = candidate
			bestScore = score
		}
	}
	r.unions[unionAt{in, path}] = best
	return best
}

// score counts how a value misfits a shape, the worst way first.
func (r reader) score(in *input, value view.Value) []int {
	if value.Mode == view.RawValue {
		return []int{math.MaxInt}
	}
	wrongConstants := 0
	for i, member := range value.Members {
		if member.Mode == view.RawValue && len(r.form.inputs[in.Members[i].Input].Options) == 1 {
			wrongConstants++
		}
	}
	if wrongConstants > 0 {
		return []int{wrongConstants}
	}
	w := writer{form: r.form, isTrial: true}
	w.write(in, value, place{})
	return []int{0, len(w.faults), len(value.Items)}
}

// maxBlankDepth is how many levels of required objects a new value opens with.
const maxBlankDepth = 4

// blanks makes the values that fields start with, within a budget of members.
type blanks struct {
	form   Form
	budget int
}

func (b *blanks) of(in *input, depth int) view.Value {
	blank := view.Value{Mode: view.GivenValue}
	switch {
	case in.Kind == view.UnionInput:
		return b.of(b.form.inputs[in.Shapes[0].Input], depth)
	case len(in.Options) == 1:
		blank.Text = in.Options[0].Value
	case depth > 0 && b.budget >= len(in.Members):
		b.budget -= len(in.Members)
		for _, member := range in.Members {
			blank.Members = append(blank.Members, b.member(member, depth-1))
		}
	}
	return blank
}

// member starts at its default. Without one it is left out, unless it is required and there is nothing to type.
func (b *blanks) member(member view.Member, depth int) view.Value {
	in := b.form.inputs[member.Input]
	if preset, _ := jsonedit.ParseValue([]byte(in.Default)); preset != nil {
		b.budget -= len(in.Default)
		return b.form.read(in, preset)
	}
	shape := in
	if in.Kind == view.UnionInput {
		shape = b.form.inputs[in.Shapes[0].Input]
	}
	isContainer := shape.Kind == view.ObjectInput || shape.Kind == view.ListInput || shape.Kind == view.ChoicesInput
	if member.Required && (isContainer || len(in.Options) == 1) {
		return b.of(in, depth)
	}
	return view.Value{}
}
