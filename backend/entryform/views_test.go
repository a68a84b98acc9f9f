package entryform_test

import (
	"maps"
	"strings"
	"testing"

	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/tests/kit"
)

func typedOver(entry *jsonedit.Object, typed entryform.Fields) entryform.Form {
	fields := entryform.Read(entry)
	maps.Copy(fields, typed)
	return entryform.Form{Entry: entry, Fields: fields}
}

func TestTheJSONViewKeepsWhatItCannotShow(t *testing.T) {
	for name, c := range map[string]struct {
		typed entryform.Fields
		json  string
		want  entryform.Fields
	}{
		"a bad line and a bad number": {
			typed: entryform.Fields{"env": "oops\nA=1", "timeout": "soon"},
			json:  `{"command":"y","env":{"A":"1"}}`,
			want:  entryform.Fields{"command": "y", "env": "oops\nA=1", "timeout": "soon"},
		},
		"a bad line in a field that the JSON changes": {
			typed: entryform.Fields{"env": "oops\nA=1\nA=3"},
			json:  `{"command":"x","env":{"A":"2"}}`,
			want:  entryform.Fields{"env": "A=2\noops\nA=3"},
		},
		"the other transport's fields": {
			typed: entryform.Fields{"transport": "http", "args": "-v"},
			json:  `{"description":"new"}`,
			want:  entryform.Fields{"transport": "http", "command": "x", "args": "-v", "description": "new"},
		},
		"not those of a transport that the JSON chooses": {
			typed: entryform.Fields{"transport": "http", "args": "-v"},
			json:  `{"command":"y"}`,
			want:  entryform.Fields{"transport": "stdio", "command": "y", "args": ""},
		},
		"a bearer header only once": {
			typed: entryform.Fields{"transport": "http", "url": "u", "headers": "Authorization: Bearer ${A}"},
			json:  `{"url":"u","headers":{"Authorization":"Bearer ${A}","X":"1"}}`,
			want:  entryform.Fields{"headers": "X: 1", "bearerVar": "A"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			form := typedOver(parse(t, `{"command":"x"}`), c.typed).Showing(parse(t, c.json))
			for field, want := range c.want {
				kit.Equal(t, form.Fields[field], want)
			}
			written, _ := entryform.Write(form.Entry, form.Fields)
			kit.Equal(t, jsonedit.Compact(written), c.json)
		})
	}
}

func TestMapReachesBothTransportsAndKeepsBadLines(t *testing.T) {
	reveal := func(entry *jsonedit.Object) *jsonedit.Object {
		replace := func(_, text string) string { return strings.ReplaceAll(text, "MASK", "two\nlines") }
		return jsonedit.AsObject(jsonedit.MapStrings(entry, replace))
	}
	entry := parse(t, `{"type":"stdio","command":"x","env":{"KEY":"MASK"},"description":"d"}`)
	form := typedOver(entry, entryform.Fields{
		"transport": "http",
		"env":       "KEY=MASK\noops",
		"headers":   "X-Key: MASK",
		"bearerVar": "not a name",
	}).Map(reveal)
	kit.Equal(t, form.Fields["transport"], "http")
	kit.Equal(t, form.Fields["headers"], `X-Key: "two\nlines"`)
	kit.Equal(t, form.Fields["bearerVar"], "not a name")
	kit.Equal(t, form.Fields["env"], `KEY="two\nlines"`+"\noops")

	form.Fields["transport"] = "stdio"
	written, _ := entryform.Write(form.Entry, form.Fields)
	kit.Equal(t, jsonedit.Compact(written), jsonedit.Compact(reveal(entry)))
}
