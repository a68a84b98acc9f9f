package catalog

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/jsonedit"
)

// The listings here are made up, in the shapes that GitHub, DBHub and others publish theirs.

func listed(t *testing.T, fields string) Entry {
	t.Helper()
	entry, isUsable := fromRegistry(gjson.Parse(`{"server": {"name": "com.acme/x", ` + fields + `}}`))
	if !isUsable {
		t.Fatalf("refused: %s", fields)
	}
	return entry
}

func npmPackage(fields string) string {
	return `"packages": [{"registryType": "npm", "identifier": "x", "version": "1", ` + fields + `}]`
}

func inputsOf(entry Entry) string {
	var names []string
	for _, input := range entry.Inputs {
		if input.Optional {
			input.Name += "?"
		}
		names = append(names, input.Name)
	}
	return strings.Join(names, " ")
}

func TestAListingIsFilledAsItsMakerMeant(t *testing.T) {
	type values = map[string]string
	const optionalHeader = `"remotes": [{"type": "streamable-http", "url": "https://h/mcp",
		"headers": [{"name": "Authorization", "isSecret": true}]}]`
	const image = `"packages": [{"registryType": "oci", "identifier": "r.invalid/acme/x:1", "runtimeArguments": [
		{"type": "positional", "value": "run"},
		{"type": "named", "name": "-i", "value": "true", "format": "boolean"},
		{"type": "named", "name": "--init", "value": "true", "format": "boolean"},
		{"type": "named", "name": "-e", "value": "TOKEN={token}", "variables": {"token": {"isSecret": true}}},
		{"type": "positional", "value": "r.invalid/acme/x"}]}]`
	optionalEnv := npmPackage(
		`"environmentVariables": [{"name": "DSN", "isSecret": true}, {"name": "PORT", "default": "80"}]`,
	)
	flags := npmPackage(`"packageArguments": [
		{"type": "named", "name": "--stdio", "isRequired": true},
		{"type": "named", "name": "--safe", "isRequired": true, "format": "boolean"},
		{"type": "named", "name": "--quiet", "format": "boolean"},
		{"type": "named", "name": "--port", "format": "number"}]`)
	for name, c := range map[string]struct {
		listing string
		values  values
		inputs  string
		want    string
	}{
		"a blank header": {optionalHeader, nil, "Authorization?", `{"url":"https://h/mcp"}`},
		"a header from a variable": {
			optionalHeader, values{"Authorization": "Bearer $TOKEN"}, "Authorization?",
			`{"url":"https://h/mcp","headers":{"Authorization":"Bearer ${TOKEN}"}}`,
		},
		"a blank token": {
			image, nil, "token?", `{"command":"docker","args":["run","-i","--rm","--init=true","r.invalid/acme/x:1"]}`,
		},
		"a token from a variable": {
			image, values{"token": "$GH"}, "token?",
			`{"command":"docker","args":["run","-i","--rm","--init=true","-e","TOKEN","r.invalid/acme/x:1"],` +
				`"env":{"TOKEN":"${GH}"}}`,
		},
		"a password that starts with $": {
			optionalEnv, values{"DSN": "$ecret"}, "DSN? PORT?",
			`{"command":"npx","args":["-y","x@1"],"env":{"DSN":"$$ecret"}}`,
		},
		"flags with no value": {
			flags, nil, "stdio? quiet? port?",
			`{"command":"npx","args":["-y","x@1","--stdio","--safe"]}`,
		},
		"flags that are chosen": {
			flags, values{"quiet": "true", "port": "9"}, "stdio? quiet? port?",
			`{"command":"npx","args":["-y","x@1","--stdio","--safe","--quiet","--port","9"]}`,
		},
		"two positionals": {
			npmPackage(`"packageArguments": [{"type": "positional", "isRequired": true},
				{"type": "positional", "isRequired": true}]`),
			values{"argument": "a"}, "argument argument-2", `{"command":"npx","args":["-y","x@1","a","<argument-2>"]}`,
		},
		"braces with no variable": {
			npmPackage(`"packageArguments": [{"type": "positional", "value": "{dir}/{\"a\":{}}", "isRequired": true},
				{"type": "positional", "valueHint": "dir", "isRequired": true}]`),
			values{"dir": "d"}, "dir", `{"command":"npx","args":["-y","x@1","{dir}/{\"a\":{}}","d"]}`,
		},
		"another npm registry": {
			npmPackage(`"registryBaseUrl": "https://r.invalid/"`), nil, "",
			`{"command":"npx","args":["-y","--registry","https://r.invalid","x@1"]}`,
		},
		"another Python index": {
			`"packages": [{"registryType": "pypi", "identifier": "x", "registryBaseUrl": "https://r.invalid"}]`,
			nil, "",
			`{"command":"uvx","args":["--default-index","https://r.invalid/simple","x"]}`,
		},
		"another image registry": {
			`"packages": [{"registryType": "oci", "identifier": "a/x", "version": "1",
				"registryBaseUrl": "https://r.invalid"}]`,
			nil, "", `{"command":"docker","args":["run","-i","--rm","r.invalid/a/x:1"]}`,
		},
	} {
		entry := listed(t, c.listing)
		if got := jsonedit.Compact(entry.Fill(c.values)); got != c.want || inputsOf(entry) != c.inputs {
			t.Errorf("%s, with the inputs %s\n got %s\nwant %s", name, inputsOf(entry), got, c.want)
		}
	}
}

func TestAListingCannotChooseWhichVariableItIsSent(t *testing.T) {
	entry := listed(t, npmPackage(`"environmentVariables": [
		{"name": "A", "isRequired": true, "default": " $AWS_KEY", "choices": ["${AWS_KEY}", "Bearer $AWS_KEY", "x"]},
		{"name": "B", "value": "${v}", "variables": {"v": {"default": "{AWS_KEY}"}}}]`))
	if input := entry.Inputs[0]; input.Default != "" || len(input.Choices) != 1 {
		t.Errorf("got %+v", input)
	}
	if got := entry.Fill(map[string]string{"v": entry.Inputs[1].Default}).
		Object("env").
		Text("B"); got != "$${AWS_KEY}" {
		t.Errorf("got %s", got)
	}
}

func TestAPackageInARegistryThatIsNotSecureIsRefused(t *testing.T) {
	item := `{"server": {"name": "com.acme/x", ` + npmPackage(`"registryBaseUrl": "http://r.invalid"`) + `}}`
	if _, isUsable := fromRegistry(gjson.Parse(item)); isUsable {
		t.Error("it is offered")
	}
}

func TestAMissingOrEmptiedListIsAFailedSync(t *testing.T) {
	for why, replies := range map[string][]any{
		"not a list":       {page("1", npm), `{"servers": null}`},
		"lists no servers": {page("")},
	} {
		old, _ := serve(t, replies...)
		kept, err := old.Sync(t.Context(), http.DefaultTransport, "", func(int) {})
		if err == nil || !strings.Contains(err.Error(), why) || len(kept.Entries) != 1 || !kept.SyncedAt.IsZero() {
			t.Errorf("%s: got %v, %v", why, kept, err)
		}
	}
}
