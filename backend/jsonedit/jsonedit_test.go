package jsonedit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/problem"
	"patchbay/tests/property"
)

func mustParse(t rapid.TB, text string) *Document {
	t.Helper()
	document, err := Parse([]byte(text))
	if err != nil {
		t.Fatalf("parsing %q: %v", text, err)
	}
	return document
}

func TestEditsFollowTheFilesStyle(t *testing.T) {
	entry := NewObject().Set("command", "x").Set("args", []any{"<a>"})
	add := func(d *Document) { d.Set(entry, "s", "b") }
	for name, c := range map[string]struct {
		before string
		edit   func(*Document)
		after  string
	}{
		"tabs, CRLF and BOM": {
			"\ufeff{\r\n\t\"s\": {\r\n\t\t\"a\": {\"x-note\": 1.0}\r\n\t}\r\n}",
			add,
			"\ufeff{\r\n\t\"s\": {\r\n\t\t\"a\": {\"x-note\": 1.0},\r\n\t\t\"b\": {\r\n" +
				"\t\t\t\"command\": \"x\",\r\n\t\t\t\"args\": [\r\n\t\t\t\t\"<a>\"\r\n\t\t\t]\r\n\t\t}\r\n\t}\r\n}",
		},
		"minified": {`{"s":{"a":1}}`, add, `{"s":{"a":1,"b":{"command":"x","args":["<a>"]}}}`},
		"empty root": {
			"{}\n",
			func(d *Document) { d.Set(true, "s", "on") },
			"{\n  \"s\": {\n    \"on\": true\n  }\n}\n",
		},
		"one-line array": {
			"{\n \"a\": [1, 2]\n}",
			func(d *Document) { d.Set([]any{"x", "y"}, "a") },
			"{\n \"a\": [\"x\", \"y\"]\n}",
		},
		"repeated key": {
			`{"a": 1, "b": 2, "a": 3}`,
			func(d *Document) { d.Set(false, "a") },
			`{"a": 1, "b": 2, "a": false}`,
		},
		"new order": {
			"{\n  \"a\": {\"x\":1.0},\n  \"b\": [ 2 ]\n}",
			func(d *Document) { d.Set(mustParse(t, `{"b": [2], "c": 3, "a": {"x": 1.0}}`).Object()) },
			"{\n  \"b\": [ 2 ],\n  \"c\": 3,\n  \"a\": {\"x\":1.0}\n}",
		},
		"delete repeats":    {`{"a": 1, "b": 2 , "a": 3}`, func(d *Document) { d.Delete("a") }, `{"b": 2 }`},
		"rename in place":   {`{"a" : 1.50, "b": 2}`, func(d *Document) { d.Rename("c", "a") }, `{"c" : 1.50, "b": 2}`},
		"equal is verbatim": {`{"a": "\u0041"}`, func(d *Document) { d.Set("A", "a") }, `{"a": "\u0041"}`},
	} {
		document := mustParse(t, c.before)
		c.edit(document)
		if got := string(document.Bytes()); got != c.after {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.after)
		}
	}
}

func TestScriptOrderPutsIndexesFirst(t *testing.T) {
	var keys []string
	for key := range mustParse(t, `{"b":1,"10":1,"02":1,"2":1,"-1":1,"b":2,"4294967295":1}`).Object().ScriptOrder() {
		keys = append(keys, key)
	}
	if want := []string{"2", "10", "b", "02", "-1", "4294967295"}; !slices.Equal(keys, want) {
		t.Errorf("got %v, want %v", keys, want)
	}
}

func TestParseNamesTheCauseAndPlace(t *testing.T) {
	for text, want := range map[string][2]string{
		" \n":                      {problem.FileEmpty, "empty"},
		"\xff\xfe{\x00}\x00":       {problem.FileUTF16, "UTF-16"},
		"{\n  // note\n}":          {problem.FileNotStrictJSON, "comment at line 2, column 3"},
		"{\"a\": [1,\n]}":          {problem.FileNotStrictJSON, "trailing comma at line 1, column 9"},
		`{"a": 1 "b": 2}`:          {problem.FileSyntax, "comma seems to be missing before line 1, column 9"},
		`{"a" "b"}`:                {problem.FileSyntax, `unexpected '"' at line 1, column 6`},
		`{} "b"`:                   {problem.FileSyntax, `unexpected '"' at line 1, column 4`},
		`{"a": tru`:                {problem.FileSyntax, "ends too early"},
		`{"mcpServers":{"a":`:      {problem.FileSyntax, "line 1, column 20"},
		"{\"é\": “x”}":             {problem.FileSyntax, "'“' at line 1, column 7"},
		strings.Repeat("[", 1<<20): {problem.OverLimit, "200 levels"},
	} {
		_, err := Parse([]byte(text))
		if !problem.Is(err, want[0]) || !strings.Contains(err.Error(), want[1]) {
			t.Errorf("%.20q: got %v, want %v", text, err, want)
		}
	}
}

func TestStandardizeKeepsOtherLines(t *testing.T) {
	got, err := Standardize([]byte("{\r\n\t// note\r\n\t\"a\": \"http://x\", /* why */\r\n\r\n\t\"b\": 1,\r\n}\r\n"))
	if want := "{\r\n\t\"a\": \"http://x\",\r\n\r\n\t\"b\": 1\r\n}\r\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func spacedObject(t *rapid.T, depth int) string {
	gap := func() string {
		return rapid.SampledFrom([]string{"", "", " ", "\n", "\n  ", "\r\n\t", "\n\n    "}).Draw(t, "gap")
	}
	var members []string
	for range rapid.IntRange(0, 3).Draw(t, "members") {
		value := rapid.SampledFrom([]string{"1.0", `"\u00e9"`, "null", "[ 1,2 ]", "1e400"}).Draw(t, "value")
		if depth > 0 && rapid.Bool().Draw(t, "nest") {
			value = spacedObject(t, depth-1)
		}
		key := rapid.StringMatching("[ab1]").Draw(t, "key")
		members = append(members, fmt.Sprintf(`%s"%s"%s:%s%s%s`, gap(), key, gap(), gap(), value, gap()))
	}
	return "{" + strings.Join(members, ",") + gap() + "}"
}

func checkAddThenRemove(t rapid.TB, original, text string, parent ...string) {
	path := append(parent, "added-by-the-test")
	document := mustParse(t, original)
	entry := NewObject().Set("text", text)
	document.Set(entry, path...)
	document = mustParse(t, string(document.Bytes()))
	if got := document.Object(path...); !Equal(got, entry) {
		t.Fatalf("read back %s", Compact(got))
	}
	document.Delete(path...)
	if got := string(document.Bytes()); got != original {
		t.Fatalf("got %q, want %q", got, original)
	}
}

func TestAddThenRemoveGivesBackTheBytes(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		lead := rapid.SampledFrom([]string{"", "\n  ", "\r\n\t"}).Draw(t, "lead")
		checkAddThenRemove(t, "{"+lead+`"s": `+spacedObject(t, 2)+"}\n", rapid.String().Draw(t, "text"), "s")
	})
}

func TestSetReachesAnyValue(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		document, wanted := mustParse(t, spacedObject(t, 2)), mustParse(t, spacedObject(t, 2)).Object()
		document.Set(wanted)
		if got := mustParse(t, string(document.Bytes())).Object(); !Equal(got, wanted) {
			t.Fatalf("got %s, want %s", Compact(got), Compact(wanted))
		}
	})
}

func FuzzEdit(f *testing.F) {
	f.Add(`{"a": [1, {"b": null}]}`, "x")
	f.Add("{ // c\n}", "\n")
	f.Fuzz(func(t *testing.T, original, text string) {
		if strict, err := Standardize([]byte(original)); err == nil && !json.Valid(strict) {
			t.Fatalf("standardized to %q", strict)
		}
		document, err := Parse([]byte(original))
		if err == nil && document.Object() != nil && !document.Object().Has("added-by-the-test") {
			checkAddThenRemove(t, original, strings.ToValidUTF8(text, "?"))
		}
	})
}
