package entryform_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"patchbay/backend/entryform"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/tests/kit"
)

func parse(t *testing.T, text string) *jsonedit.Object {
	value, err := jsonedit.ParseValue([]byte(text))
	kit.OK(t, err)
	return jsonedit.AsObject(value)
}

func edit(entry *jsonedit.Object, changes entryform.Fields) (*jsonedit.Object, entryform.Fields) {
	fields := entryform.Read(entry)
	maps.Copy(fields, changes)
	written, faults := entryform.Write(entry, fields)
	entryform.Check(written, fields["transport"], faults)
	return written, faults
}

func TestOnlyWhatWasTouchedChanges(t *testing.T) {
	for _, c := range []struct {
		before  string
		changes entryform.Fields
		after   string
	}{
		{
			`{"x":1.0,"command":" a ","args":[],"exposure":"codemode-deferred","timeout":1e1}`,
			nil,
			`{"x":1.0,"command":" a ","args":[],"exposure":"codemode-deferred","timeout":1e1}`,
		},
		{
			`{"command":"a","exposure":"direct"}`,
			entryform.Fields{"exposure": "codemode", "env": "export A=b=c\r\n\nB="},
			`{"command":"a","env":{"A":"b=c","B":""}}`,
		},
		{
			`{"type":"stdio","command":"a","args":["b"],"timeout":5}`,
			entryform.Fields{"transport": "http", "url": "https://a.invalid", "bearerVar": "$T"},
			`{"timeout":5,"url":"https://a.invalid","headers":{"Authorization":"Bearer ${T}"}}`,
		},
		{
			`{"url":"https://a.invalid","headers":{"Authorization":"Bearer ${T}","A":"b"},"oauth":{"scope":"s"}}`,
			entryform.Fields{"bearerVar": "", "oauth.scope": ""},
			`{"url":"https://a.invalid","headers":{"A":"b"}}`,
		},
		{
			`{"command":"a","args":7,"env":{"PORT":80},"timeout":"5","cwd":null}`,
			nil,
			`{"command":"a","args":["7"],"env":{"PORT":"80"},"timeout":5}`,
		},
	} {
		written, faults := edit(parse(t, c.before), c.changes)
		kit.Equal(t, faults, entryform.Fields{})
		kit.Equal(t, jsonedit.Compact(written), c.after)
	}
}

func TestAFaultIsShownAtItsField(t *testing.T) {
	for entry, cases := range map[string]entryform.Fields{
		`{"command":"a"}`: {"command": " ", "env": "A=1\nA=2", "timeout": "0", "exposure": "loud"},
		`{"url":"https://a.invalid"}`: {
			"url":                "a.invalid",
			"headers":            "no colon",
			"bearerVar":          "a-token",
			"oauth.callbackPort": "NaN",
			"oauth.callbackUrl":  "https://a.invalid",
		},
	} {
		for field, text := range cases {
			if _, faults := edit(
				parse(t, entry),
				entryform.Fields{field: text},
			); len(faults) != 1 ||
				faults[field] == "" {
				t.Errorf("%s = %q gives the faults %v", field, text, faults)
			}
		}
	}
}

func TestAnyStringSurvivesItsLine(t *testing.T) {
	random, pieces := rand.New(
		rand.NewPCG(1, 1),
	), []string{
		"",
		" ",
		"My Notes",
		"\n",
		"\r",
		"\t",
		`"`,
		`\`,
		"=",
		": ",
		"\u00a0",
		"\u2028",
		"é",
		"export ", "'", "$",
	}
	text := func() (text string) {
		for range random.IntN(5) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 500 {
		entry := jsonedit.NewObject().
			Set("command", "a").
			Set("args", []any{text(), text()}).
			Set("env", jsonedit.NewObject().Set("A", text()).Set("export", text()))
		if random.IntN(2) == 0 {
			entry = jsonedit.NewObject().Set("url", "https://a.invalid").Set("headers", entry.Get("env"))
		}
		if written, _ := entryform.Write(nil, entryform.Read(entry)); !jsonedit.Equal(written, entry) {
			t.Fatalf("%s came back as %s", jsonedit.Compact(entry), jsonedit.Compact(written))
		}
	}
}

func TestHints(t *testing.T) {
	server, _ := pi.Validate("a", parse(t, `{"command":"npx -y a","args":["${A}"],"env":{"A":"!cmd","B":"$NOPE"}}`))
	hints := entryform.Hints(server, func(string) string { return "" })
	kit.Contains(t, hints["command"], "one program with this whole name")
	kit.Contains(t, hints["args"], "does not expand")
	kit.Contains(t, hints["env"], "B uses a variable that is not set")
}
