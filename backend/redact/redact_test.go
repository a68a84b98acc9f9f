package redact_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/tests/kit"
	"patchbay/tests/property"
)

func parse(t *testing.T, text string) *jsonedit.Object {
	t.Helper()
	value, err := jsonedit.ParseValue([]byte(text))
	kit.OK(t, err)
	return jsonedit.AsObject(value)
}

// starred writes masks as *, to keep the expected text readable.
func starred(text string) string { return strings.ReplaceAll(text, redact.Mask, "*") }

func TestAnOrdinaryPasswordRewritesNothingElse(t *testing.T) {
	for _, password := range []string{"test", "pg", "latest", "pg-mcp", "analytics", "postgres", "5432"} {
		const others = `"args":["pg-mcp@latest","--db","analytics","postgres://db:5432"],"description":"A test"}`
		entry := parse(t, `{"env":{"PGPASSWORD":"`+password+`"},`+others)
		var r redact.Redactor
		r.AddFound(redact.InEntry(entry))
		kit.Equal(t, starred(jsonedit.Compact(r.Entry(entry))), `{"env":{"PGPASSWORD":"*"},`+others)
		kit.Equal(t, starred(jsonedit.Compact(r.Veil(entry))), `{"env":{"PGPASSWORD":"*[1]"},`+others)
		shared := redact.WithPlaceholders("pg", entry, redact.InEntry(entry))
		kit.Equal(t, jsonedit.Compact(shared), `{"env":{"PGPASSWORD":"${PGPASSWORD}"},`+others)
	}
}

func TestAnOrdinaryPasswordIsMaskedInALogWhereItIsPlainlyOne(t *testing.T) {
	var r redact.Redactor
	r.AddFound(redact.InEntry(parse(t, `{"env": {"PGPASSWORD": "test", "A_PW": "sunflower", "B_PW": "password"}}`)))
	kit.Equal(t,
		starred(r.Output(`latest test: PGPASSWORD=test pg://me:test@db {"PGPASSWORD":"test"}`)),
		`latest test: PGPASSWORD=* pg://me:*@db {"PGPASSWORD":"*"}`)
	kit.Equal(t, starred(r.Output("wrong password sunflower for sunflowers")), "wrong password * for sunflowers")
}

func TestADefaultPasswordIsMaskedButMayBeCommitted(t *testing.T) {
	entry := parse(t, `{"args":["postgres://postgres:postgres@db/x"]}`)
	kit.Equal(
		t,
		starred(jsonedit.Compact(new(redact.Redactor).Entry(entry))),
		`{"args":["postgres://postgres:*@db/x"]}`,
	)
	kit.Equal(t, len(redact.Literals(entry)), 0)
}

func TestACopyOfADistinctiveSecretIsMaskedToo(t *testing.T) {
	entry := parse(t, `{"env":{"ANYTHING":"fake-Hunter2x"},"args":["fake-Hunter2x"]}`)
	veiled := new(redact.Redactor).Veil(entry)
	kit.Equal(t, starred(jsonedit.Compact(veiled)), `{"env":{"ANYTHING":"*[1]"},"args":["*[1]"]}`)
}

func TestALaunchIsMaskedByPosition(t *testing.T) {
	launch := pi.Launch{Command: "mysql", Args: []string{"-ptest", "test"}}
	kit.Equal(t, starred(new(redact.Redactor).Launch(launch).Transport()), "mysql -p* test")
}

func TestEachSecretGetsAVariableOfItsOwn(t *testing.T) {
	variables := redact.VariablesIn(parse(t, `{"old": {"env": {"API_KEY": "${API_KEY}"}}}`))
	entry := parse(t, `{
		"env": {"API_KEY": "aaaa1111", "DB": "pg://same:same@db/same", "TOKEN": "!fetch --token bbbb2222"},
		"headers": {"Authorization": "Bearer cccc3333"}}`)
	replaced, assignments := variables.Replace("new", entry, redact.Literals(entry))
	kit.Equal(t, jsonedit.Compact(replaced),
		`{"env":{"API_KEY":"${NEW_API_KEY}","DB":"${DB}","TOKEN":"!fetch --token bbbb2222"},`+
			`"headers":{"Authorization":"Bearer ${NEW_TOKEN}"}}`)
	kit.Equal(t, len(assignments), 3)
}

func TestASecretIsMaskedInOtherSpellings(t *testing.T) {
	var r redact.Redactor
	r.Add(`p@ss "word"`, "a&b<c>/d+1", "pässwörd😀", "abcd12", "abcd12-longer")
	r.AddEnviron([]string{"SOME_TOKEN=from-the-shell", "EDITOR=some-editor", "DB=pg://me:inherited1@db"})
	for _, spelling := range []string{
		`p%40ss+%22word%22`, `p%40ss%20%22word%22`, `p@ss \"word\"`, `p@ss \\\"word\\\"`, `p@ss \u0022word\u0022`,
		`a\u0026b\u003cc\u003e/d+1`, `a\u0026b\u003Cc\u003E\/d\u002B1`, `a\\u0026b\\u003cc\\u003e/d+1`,
		`a%26b%3cc%3e%2fd%2b1`, `p\u00e4ssw\u00f6rd\ud83d\ude00`, "abcd12-longer", "from-the-shell", "inherited1",
	} {
		kit.Equal(t, starred(r.Text("got "+spelling+".")), "got *.")
	}
	const unrelated = `some-editor \u0026 %20 \/`
	kit.Equal(t, r.Text(unrelated), unrelated)
	kit.Equal(t, starred(r.Output("got ghp_"+strings.Repeat("x", 20))), "got *")
}

func TestAStandInIsNotMaskedAsIfFilledIn(t *testing.T) {
	veiled := new(
		redact.Redactor,
	).Veil(parse(t, `{"env": {"A_KEY": "<A_KEY>", "B_KEY": "<key7x9>", "C_KEY": "<horse>"}}`))
	kit.Equal(t, starred(jsonedit.Compact(veiled)), `{"env":{"A_KEY":"<A_KEY>","B_KEY":"*[1]","C_KEY":"*[2]"}}`)
}

func TestAnEditedMaskIsNeverSaved(t *testing.T) {
	for _, text := range []string{"••••[1]", redact.Mask, redact.Mask + "[9]"} {
		_, err := new(redact.Redactor).Unveil(text)
		kit.Problem(t, err, problem.BadInput)
	}
}

// The pieces are the marks at which the readers cut, so that their places are tried in every order.
func TestVeilingAnyTextIsUndoneExactly(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"--token", "password", "PWD", "-p", "-u", "-e", "pg://", "https://", "Bearer ", "fake-Hunter2x", "me", "1521",
		" ", "=", ":", "@", "/", "?", "#", "&", ";", ",", "'", `"`, `\`, "{", "}", "[", "]", "$", "%41", "!",
		"é", "\n", `{"key":"`, `"}`, `["`, `"]`, "$(", ")",
	})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 12), func(pieces []string) string { return strings.Join(pieces, "") })
	property.Check(t, func(t *rapid.T) {
		entry := jsonedit.NewObject().
			Set("args", jsonedit.List(rapid.SliceOfN(text, 0, 3).Draw(t, "args"))).
			Set("env", jsonedit.NewObject().Set("A", text.Draw(t, "plain")).Set("A_KEY", text.Draw(t, "named")))
		var r redact.Redactor
		if plain, err := r.Unveil(r.Veil(entry)); err != nil || !jsonedit.Equal(plain, entry) {
			t.Fatalf("%s came back as %s: %v", jsonedit.Compact(entry), jsonedit.Compact(plain), err)
		}
	})
}

func TestInert(t *testing.T) {
	kit.Equal(t, redact.Inert("é\x1b[2J\u202e\u009b\r\n\t"), `é\u001b[2J\u202e\u009b`+"\n\t")
}

func TestSourceIsMaskedByPositionThoughItDoesNotParse(t *testing.T) {
	const source = `{"a": {"args": ["pg@latest", "--password",
		"«test»", "test"], // was «c4n4ry7x9remark0k1q2w3»
		"env": {"A_KEY": "«a\u0026b»", "MODEL": "gpt-4o-mini", "A_KEY": "«again»",`
	plain := strings.NewReplacer("«", "", "»", "").Replace(source)
	kit.Equal(t, redact.MaskSource(plain), marked.ReplaceAllString(source, redact.Mask))
}
