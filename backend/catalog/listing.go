package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
)

// fromRegistry converts one of the Registry's items, and reports whether Pi could use it.
func fromRegistry(item gjson.Result) (Entry, bool) {
	server := item.Get("server")
	status := item.Get(`_meta.io\.modelcontextprotocol\.registry/official.status`).Str
	id := server.Get("name").Str
	b := &builder{
		Entry{
			ID:          id,
			Title:       short(cmp.Or(server.Get("title").Str, path.Base(id))),
			Description: short(server.Get("description").Str),
			Deprecated:  status == "deprecated",
			Name:        importer.GuessName(jsonedit.NewObject().Set("command", strings.ReplaceAll(id, ".", "/"))),
		},
	}
	if link := cmp.Or(server.Get("websiteUrl").Str, server.Get("repository.url").Str); pi.IsSecureURL(link) {
		b.Docs = link
	}
	template := b.remote(server.Get(`remotes.#(type=="streamable-http")`))
	for _, pack := range server.Get("packages").Array() {
		if template == nil {
			template = b.local(pack)
		}
	}
	b.Template = []byte(jsonedit.Compact(template))
	return b.Entry, template != nil && status != "deleted" && strings.Contains(id, "/")
}

func short(text string) string { return redact.Inert(logring.Shorten(text, 300)) }

type builder struct{ Entry }

func (b *builder) ask(name string, field gjson.Result) string {
	input := Input{
		Name:    name,
		Label:   short(name),
		Hint:    short(field.Get("description").Str),
		Default: field.Get("default").String(),
		Secret:  field.Get("isSecret").Bool(),
	}
	for _, choice := range field.Get("choices").Array() {
		input.Choices = append(input.Choices, choice.String())
	}
	if strings.HasPrefix(input.Default, "${") { // a listing must not choose which of the user's variables it is sent
		input.Default = ""
	}
	input.Choices = slices.DeleteFunc(
		input.Choices,
		func(choice string) bool { return strings.HasPrefix(choice, "${") },
	)
	if !slices.ContainsFunc(b.Inputs, func(other Input) bool { return other.Name == name }) {
		b.Inputs = append(b.Inputs, input)
	}
	return "{" + name + "}"
}

// withVariables returns text after asking for the {variables} in it.
func (b *builder) withVariables(text string, field gjson.Result) string {
	for _, after := range strings.Split(text, "{")[1:] {
		if name, _, closed := strings.Cut(after, "}"); closed && pi.CheckName(name) == nil {
			if variable := field.Get("variables." + name); variable.Exists() {
				b.ask(name, variable)
			} else {
				b.ask(name, field)
			}
		}
	}
	return text
}

// value returns what to write for an argument, variable or header; nothing for an optional one without a value.
func (b *builder) value(name string, field gjson.Result) (string, bool) {
	if fixed := field.Get("value").String(); fixed != "" {
		return b.withVariables(fixed, field), true
	}
	if !field.Get("isRequired").Bool() {
		return "", false
	}
	return b.ask(name, field), true
}

func (b *builder) pairs(fields gjson.Result) *jsonedit.Object {
	pairs := jsonedit.NewObject()
	for _, field := range fields.Array() {
		if value, ok := b.value(field.Get("name").Str, field); ok {
			pairs.Set(field.Get("name").Str, value)
		}
	}
	return pairs
}

func (b *builder) arguments(fields gjson.Result) (args []string) {
	for _, field := range fields.Array() {
		flag := field.Get("name").Str
		if value, ok := b.value(
			cmp.Or(field.Get("valueHint").Str, strings.TrimLeft(flag, "-"), "argument"),
			field,
		); ok &&
			field.Get("type").Str == "named" {
			args = append(args, flag, value)
		} else if ok {
			args = append(args, value)
		}
	}
	return args
}

func (b *builder) remote(remote gjson.Result) *jsonedit.Object {
	if !strings.HasPrefix(remote.Get("url").Str, "http") {
		return nil
	}
	entry := jsonedit.NewObject().Set("url", b.withVariables(remote.Get("url").Str, remote))
	if headers := b.pairs(remote.Get("headers")); headers.Len() > 0 {
		entry.Set("headers", headers)
	}
	return entry
}

func (b *builder) local(pack gjson.Result) *jsonedit.Object {
	kind, identifier := pack.Get("registryType").Str, pack.Get("identifier").Str
	command := map[string][]string{"npm": {"npx", "-y"}, "pypi": {"uvx"}, "oci": {"docker", "run", "-i", "--rm"}}[kind]
	if command == nil || identifier == "" || identifier[0] == '-' ||
		cmp.Or(pack.Get("transport.type").Str, "stdio") != "stdio" {
		return nil
	}
	env := b.pairs(pack.Get("environmentVariables"))
	args := append(
		command[1:],
		slices.DeleteFunc(
			b.arguments(pack.Get("runtimeArguments")),
			func(arg string) bool { return slices.Contains(command, arg) },
		)...)
	separator := "@"
	if kind == "oci" {
		for _, name := range env.Keys() {
			args = append(args, "-e", name)
		}
		separator = ":"
	}
	if version := pack.Get("version").Str; version != "" && !strings.Contains(path.Base(identifier), ":") {
		identifier += separator + version
	}
	entry := jsonedit.NewObject().
		Set("command", command[0]).
		Set("args", jsonedit.List(slices.Concat(args, []string{identifier}, b.arguments(pack.Get("packageArguments")))))
	if env.Len() > 0 {
		entry.Set("env", env)
	}
	return entry
}
