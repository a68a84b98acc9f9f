package schemaform

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// A writer turns what fields hold into JSON, and notes what is wrong on the way.
type writer struct {
	form Form

	// isTrial says that the value comes straight from a reader, so what is raw in it is known not to fit.
	isTrial bool

	dropsStrays bool

	faults     []view.Fault
	unreadable bool
	secrets    []string
	strays     []string
}

// A place is the way to a field, as a view.Fault gives it.
type place struct{ at, field string }

func (p place) member(index int, name string) place {
	return place{at: p.at + "." + strconv.Itoa(index), field: strings.TrimPrefix(p.field+"."+name, ".")}
}

func (p place) item(index int) place {
	step := "[" + strconv.Itoa(index) + "]"
	return place{at: p.at + step, field: p.field + step}
}

func (p place) undeclared(index int, name string) place {
	return place{at: p.item(index).at, field: p.member(index, name).field}
}

func (w *writer) fault(p place, text string) {
	w.faults = append(w.faults, view.Fault{At: p.at, Field: p.field, Text: text})
}

// cannotRead notes text that stands for no JSON, and returns what takes its place.
func (w *writer) cannotRead(p place, text string) any {
	w.unreadable = true
	w.fault(p, text)
	return nil
}

func (w *writer) write(in *input, value view.Value, p place) any {
	switch {
	case value.Mode == view.NullValue:
		if !in.takesNull {
			w.fault(p, "It cannot be null.")
		}
		return nil
	case value.Mode == view.RawValue:
		return w.writeRaw(in, value.Text, p)
	case in.Kind == view.UnionInput:
		shape := in.Shapes[min(max(value.Shape, 0), len(in.Shapes)-1)]
		return w.write(w.form.inputs[shape.Input], value, p)
	}
	before := len(w.faults)
	written := w.writePlain(in, value, p)
	if len(w.faults) == before {
		if text := w.form.check(in.schema, written); text != "" {
			w.fault(p, text)
		}
	}
	return written
}

func (w *writer) writePlain(in *input, value view.Value, p place) any {
	switch in.Kind {
	case view.ObjectInput:
		return w.writeObject(in, value, p)
	case view.ListInput, view.ChoicesInput:
		return w.writeList(in, value, p)
	case view.TextInput:
		if in.Secret && value.Text != "" {
			w.secrets = append(w.secrets, value.Text)
		}
		return value.Text
	case view.NumberInput:
		if number, ok := numberOf(value.Text); ok {
			return number
		}
		return w.cannotRead(p, "Enter a number, such as 12 or 0.5.")
	}
	parsed, err := parse(value.Text)
	switch {
	case err == nil:
		return parsed
	case in.Kind == view.JSONInput:
		return w.cannotRead(p, notJSON(value.Text, err))
	}
	return w.cannotRead(p, "Choose one.")
}

func notJSON(text string, err error) string {
	if strings.ContainsAny(text, `{["`) {
		return err.Error()
	}
	return `Enter JSON, in which text needs quotes: "like this".`
}

// writeRaw takes JSON that its field could not hold. The user may have mended it since.
func (w *writer) writeRaw(in *input, text string, p place) any {
	parsed, err := parse(text)
	if err != nil {
		return w.cannotRead(p, notJSON(text, err))
	}
	value := view.Value{Mode: view.RawValue}
	if !w.isTrial {
		value = w.form.read(in, parsed)
	}
	if value.Mode == view.RawValue {
		w.fault(p, "It must be "+w.form.expected(in)+".")
		return parsed
	}
	inner := writer{form: w.form, isTrial: true}
	inner.write(in, value, place{})
	if len(inner.faults) > 0 {
		first := inner.faults[0]
		w.fault(p, strings.TrimPrefix(first.Field+": "+first.Text, ": "))
	}
	return parsed
}

// expected says what kind of value an input takes.
func (f Form) expected(in *input) string {
	var names []string
	switch in.Kind {
	case view.ChoiceInput:
		for _, option := range in.Options {
			names = append(names, option.Value)
		}
		return "one of " + words.SomeOf(names)
	case view.UnionInput:
		for _, shape := range in.Shapes {
			names = append(names, shape.Label)
		}
		return "one of " + words.SomeOf(names)
	case view.ChoicesInput:
		return "a list, each item " + f.expected(f.inputs[in.Rest])
	}
	return typeWords[typeOf(in.schema)]
}

func (w *writer) writeObject(in *input, value view.Value, p place) any {
	object := jsonedit.NewObject()
	for i, name := range in.names {
		member := in.Members[i]
		if i < len(value.Members) && value.Members[i].Mode != view.OmittedValue {
			object.Set(name, w.write(w.form.inputs[member.Input], value.Members[i], p.member(i, name)))
		} else if member.Required {
			w.fault(p.member(i, name), "This is required.")
		}
	}
	for i, item := range value.Items {
		at := p.undeclared(i, item.Key)
		if object.Has(item.Key) {
			w.cannotRead(at, fmt.Sprintf("There is already a field named %q.", item.Key))
			continue
		}
		if in.namesAll && w.dropsStrays {
			continue
		}
		if in.namesAll && item.Key != "" {
			w.strays = append(w.strays, at.field)
		}
		if in.isClosed {
			w.fault(at, "The schema has no such field.")
		}
		object.Set(item.Key, w.write(w.form.inputs[in.Rest], item, at))
	}
	return object
}

func (w *writer) writeList(in *input, value view.Value, p place) any {
	items := make([]any, len(value.Items))
	for i, item := range value.Items {
		if in.isClosed && i >= len(in.Leading) {
			w.fault(p.item(i), "The schema has no place for this item.")
		}
		items[i] = w.write(w.form.itemInput(in, i), item, p.item(i))
	}
	return items
}

// numberPattern takes a sign, the whole part less its leading zeros, the fraction and the exponent.
var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\+|(-))?(?:0*(\d+)(?:\.|(\.\d+))?|(\.\d+))([eE][+-]?\d+)?$`)
})

// numberOf reads a number as people type it, such as ".5", "5." or "+007", and keeps every digit that counts.
func numberOf(text string) (json.Number, bool) {
	match := numberPattern().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return "", false
	}
	sign := match[1]
	whole := cmp.Or(match[2], "0")
	fraction := cmp.Or(match[3], match[4])
	exponent := match[5]
	return json.Number(sign + whole + fraction + exponent), true
}
