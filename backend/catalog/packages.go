package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// runners are the command lines that run each kind of package.
var runners = map[string][]string{
	"npm":  {"npx", "-y"},
	"pypi": {"uvx"},
	"oci":  {"docker", "run", "-i", "--rm"},
}

// local returns the template that runs a package, or nil if Pi cannot start it as the listing says.
func (b *builder) local(pack gjson.Result) *jsonedit.Object {
	kind := pack.Get("registryType").Str
	runner := runners[kind]
	identifier := pack.Get("identifier").Str
	base := strings.TrimSuffix(pack.Get("registryBaseUrl").Str, "/")
	isStdio := cmp.Or(pack.Get("transport.type").Str, "stdio") == "stdio"
	if runner == nil || !isStdio || identifier == "" || identifier[0] == '-' || (base != "" && !pi.IsSecureURL(base)) {
		return nil
	}
	env := b.pairs(pack.Get("environmentVariables"))
	args := jsonedit.List(runner[1:])
	for _, field := range pack.Get("runtimeArguments").Array() {
		if repeatsRunner(field, runner, identifier) || (kind == "oci" && b.moveToEnv(field, env)) {
			continue
		}
		args = append(args, b.argument(field, true)...)
	}
	if kind == "oci" { // a container sees only the variables that are named to it
		for _, name := range env.Keys() {
			args = append(args, group(env.Text(name), "-e", name))
		}
	}
	args = append(args, jsonedit.List(packageWords(kind, identifier, pack.Get("version").Str, base))...)
	for _, field := range pack.Get("packageArguments").Array() {
		args = append(args, b.argument(field, false)...)
	}
	return jsonedit.NewObject().Set("command", runner[0]).Set("args", args).Set("env", env)
}

// packageWords returns the arguments that name a version of a package, in the registry at base if there is one.
// Without that, the runner would fetch whatever has the same name in its usual registry.
func packageWords(kind, identifier, version, base string) []string {
	if kind == "oci" {
		return []string{imageName(identifier, version, base)}
	}
	if version != "" {
		identifier += "@" + version
	}
	switch {
	case base == "":
		return []string{identifier}
	case kind == "pypi":
		return []string{"--default-index", strings.TrimSuffix(base, "/simple") + "/simple", identifier}
	}
	return []string{"--registry", base, identifier}
}

func imageName(identifier, version, base string) string {
	if version != "" && !strings.Contains(path.Base(identifier), ":") {
		identifier += ":" + version
	}
	first, _, hasFolder := strings.Cut(identifier, "/")
	namesHost := hasFolder && strings.ContainsAny(first, ".:")
	if _, host, hasBase := strings.Cut(base, "://"); hasBase && !namesHost {
		return host + "/" + identifier
	}
	return identifier
}

// repeatsRunner reports whether an argument for the runner is one that it gets anyway, as many listings spell out.
func repeatsRunner(field gjson.Result, runner []string, identifier string) bool {
	word := field.Get("value").String()
	if isNamed(field) {
		word = field.Get("name").Str
	}
	unversioned, _, _ := strings.Cut(identifier, ":")
	return slices.Contains(runner, word) || (!isNamed(field) && (word == identifier || word == unversioned))
}

// moveToEnv takes Docker's -e NAME=VALUE into env, and reports whether the argument was one. There a secret stays out
// of the list of processes, and can be a variable.
func (b *builder) moveToEnv(field gjson.Result, env *jsonedit.Object) bool {
	flag := field.Get("name").Str
	name, value, hasValue := strings.Cut(field.Get("value").String(), "=")
	if flag != "-e" && flag != "--env" {
		return false
	}
	if hasValue && !env.Has(name) {
		env.Set(name, b.withVariables(value, field, field.Get("isRequired").Bool()))
	}
	return env.Has(name)
}

func isNamed(field gjson.Result) bool { return field.Get("type").Str == "named" }

// group returns arguments that are left out together if an optional input in needs is blank.
func group(needs string, words ...string) any {
	return jsonedit.NewObject().Set("needs", needs).Set("words", jsonedit.List(words))
}

// argument returns the items of the template for one argument.
func (b *builder) argument(field gjson.Result, isForRunner bool) []any {
	if !isNamed(field) {
		value := b.value(cmp.Or(field.Get("valueHint").Str, field.Get("name").Str, "argument"), field)
		return []any{group(value, value)}
	}
	flag := field.Get("name").Str
	label := cmp.Or(field.Get("valueHint").Str, strings.TrimLeft(flag, "-"), "argument")
	isBoolean := field.Get("format").Str == "boolean"
	switch fixed := field.Get("value").String(); {
	case isBoolean && isForRunner && fixed != "": // a runner's switches take no value
		return []any{group("", flag+"="+fixed)}
	case fixed == "" && (isBoolean || !describesValue(field)):
		return b.flagWithoutValue(flag, inputFor(label, field), isBoolean)
	}
	value := b.value(label, field)
	return []any{group(value, flag, value)}
}

// describesValue reports whether a listing says anything about a flag's value, and so that it has one.
func describesValue(field gjson.Result) bool {
	hasKey := func(key string) bool { return field.Get(key).Exists() }
	return field.Get("isSecret").Bool() ||
		slices.ContainsFunc([]string{"valueHint", "format", "default", "choices", "placeholder"}, hasKey)
}

// flagWithoutValue returns the items for a flag that is a switch, or that may be one. It gets a value only if the user
// gives one.
func (b *builder) flagWithoutValue(flag string, input Input, isSwitch bool) []any {
	isRequired := !input.Optional
	input.Optional = true
	input.MayBeFlag = true
	switch {
	case isSwitch && isRequired:
		return []any{flag}
	case isRequired:
		input.Hint = hintWith(input.Hint, "Leave it blank if "+short(flag)+" takes no value.")
		value := b.askFor(input)
		return []any{flag, group(value, value)}
	case isSwitch:
		input.Choices = []string{"true"}
	default:
		input.Hint = hintWith(input.Hint, "Enter true if "+short(flag)+" takes no value.")
	}
	value := b.askFor(input)
	return []any{group(value, flag, value)}
}
