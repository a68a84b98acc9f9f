package catalog

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
)

// maxInputs is far above what any server asks for, and keeps a listing from filling the form without end.
const maxInputs = 200

// fromRegistry converts one of the Registry's items, and reports whether Pi could use it.
func fromRegistry(item gjson.Result) (Entry, bool) {
	server := item.Get("server")
	status := item.Get(`_meta.io\.modelcontextprotocol\.registry/official.status`).Str
	id := server.Get("name").Str
	entry := Entry{
		ID:          id,
		Name:        importer.GuessName(jsonedit.NewObject().Set("command", strings.ReplaceAll(id, ".", "/"))),
		Title:       short(cmp.Or(server.Get("title").Str, path.Base(id))),
		Description: short(server.Get("description").Str),
		Deprecated:  status == "deprecated",
	}
	if link := cmp.Or(server.Get("websiteUrl").Str, server.Get("repository.url").Str); pi.IsSecureURL(link) {
		entry.Docs = link
	}
	b := &builder{definitions: map[string]string{}}
	template := b.remote(server.Get(`remotes.#(type=="streamable-http")`))
	for _, pack := range server.Get("packages").Array() {
		if template == nil {
			template = b.local(pack)
		}
	}
	entry.Template = []byte(jsonedit.Compact(template))
	entry.Inputs = b.inputs
	return entry, template != nil && status != "deleted" && strings.Contains(id, "/") && len(b.inputs) <= maxInputs
}

func short(text string) string { return redact.Inert(logring.Shorten(text, 300)) }

// A builder makes a template from a listing, and collects the inputs that it names.
type builder struct {
	inputs      []Input
	definitions map[string]string // a variable's name and JSON -> its mark, so that one used twice is asked once
}

// inputFor returns the input that a listing's field describes.
func inputFor(label string, field gjson.Result) Input {
	input := Input{
		Label:       short(label),
		Hint:        short(field.Get("description").Str),
		Default:     field.Get("default").String(),
		Placeholder: short(field.Get("placeholder").Str),
		Secret:      field.Get("isSecret").Bool(),
		Optional:    !field.Get("isRequired").Bool(),
	}
	for _, choice := range field.Get("choices").Array() {
		input.Choices = append(input.Choices, choice.String())
	}
	return input.withoutVariables()
}

// ask adds an input under a name of its own, and returns its mark in the template.
func (b *builder) ask(input Input) string {
	if len(b.inputs) > maxInputs { // the listing is refused
		return ""
	}
	isTaken := func(name string) bool {
		return slices.ContainsFunc(b.inputs, func(other Input) bool { return other.Name == name })
	}
	label := input.Label
	for number := 2; isTaken(importer.ValidName(input.Label)); number++ {
		input.Label = fmt.Sprintf("%s %d", label, number)
	}
	input.Name = importer.ValidName(input.Label)
	b.inputs = append(b.inputs, input)
	return "{" + input.Name + "}"
}

// askFor asks for a field's whole value. An optional one starts blank, since its default is the server's own.
func (b *builder) askFor(input Input) string {
	if input.Optional {
		input.Placeholder = cmp.Or(short(input.Default), input.Placeholder)
		input.Default = ""
	}
	return b.ask(input)
}

var braces = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[\w.-]+\}|\{`) })

// withVariables returns text with a mark for each {name} that the field defines; other braces stay as they are. A
// secret whose text has a {name} and defines none is asked for too, since a listing cannot hold the secret itself.
func (b *builder) withVariables(text string, field gjson.Result, isRequired bool) string {
	return braces().ReplaceAllStringFunc(text, func(found string) string {
		name := strings.Trim(found, "{}")
		definition := field.Get("variables").Get(gjson.Escape(name))
		if !definition.Exists() && field.Get("isSecret").Bool() {
			definition = field
		}
		if name == "" || !definition.Exists() {
			return literalBrace + found[1:]
		}
		key := fmt.Sprint(name, isRequired, definition.Raw)
		if b.definitions[key] == "" {
			input := inputFor(name, definition)
			input.Hint = cmp.Or(input.Hint, short(field.Get("description").Str))
			input.Secret = input.Secret || field.Get("isSecret").Bool()
			input.Optional = input.Optional && !isRequired
			b.definitions[key] = b.ask(input)
		}
		return b.definitions[key]
	})
}

// value returns the template for an argument, a variable or a header: its fixed value, or else an input.
func (b *builder) value(label string, field gjson.Result) string {
	if fixed := field.Get("value").String(); fixed != "" {
		return b.withVariables(fixed, field, field.Get("isRequired").Bool())
	}
	return b.askFor(inputFor(label, field))
}

func (b *builder) pairs(fields gjson.Result) *jsonedit.Object {
	pairs := jsonedit.NewObject()
	for _, field := range fields.Array() {
		if name := field.Get("name").Str; name != "" {
			pairs.Set(name, b.value(name, field))
		}
	}
	return pairs
}

func (b *builder) remote(remote gjson.Result) *jsonedit.Object {
	address := remote.Get("url").Str
	if !strings.HasPrefix(address, "http") {
		return nil
	}
	return jsonedit.NewObject().
		Set("url", b.withVariables(address, remote, true)).
		Set("headers", b.pairs(remote.Get("headers")))
}
