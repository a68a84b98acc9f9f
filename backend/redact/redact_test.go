package redact_test

import (
	"strings"
	"testing"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/tests/kit"
)

func parse(t *testing.T, text string) any {
	value, err := jsonedit.ParseValue([]byte(text))
	kit.OK(t, err)
	return value
}

func TestSecretsAreMaskedAndComeBack(t *testing.T) {
	const secret = "fake-Hunter2x"
	for _, entry := range []string{
		`{"env":{"API_KEY":"@@"}}`, `{"env":{"ANYTHING":"@@"}}`, `{"env":{"DB":"postgres://me:@@@db/x"}}`, `{"env":{"A":"!fetch --token @@"}}`,
		`{"env":{"CONFIG":"{\"apiKey\":\"@@\"}"}}`, `{"env":["API_KEY=@@"]}`, `{"headers":{"Authorization":"Bearer @@"}}`, `{"oauth":{"clientSecret":"@@"}}`,
		`{"url":"https://a.invalid/mcp?x=1&api_key=@@"}`, `{"url":"https://me:@@@a.invalid"}`, `{"apiKey":"@@"}`,
		`{"args":["--token","@@"]}`, `{"args":["--api-key=@@"]}`, `{"args":["-e","GITHUB_TOKEN=@@"]}`, `{"args":["--header","Authorization: Bearer @@"]}`,
		`{"args":["--header=Authorization: Bearer @@"]}`, `{"args":["--env=API_KEY=@@"]}`, `{"args":["--header","X-Api-Key: @@"]}`,
		`{"args":["Server=db;User Id=sa;Password=@@;"]}`, `{"args":["jdbc:sqlserver://db;user=sa;pwd=@@"]}`, `{"env":{"DB":"AccountName=x;AccountKey=@@;Endpoint=x"}}`,
		`{"env":{"DB":"host=db password=@@ user=me"}}`, `{"args":["root:@@@tcp(db:3306)/x"]}`, `{"args":["-u","me:@@"]}`,
		`{"command":"server --password @@"}`, `{"args":["-c","API_KEY=@@ exec server"]}`, `{"args":["--config","{\"apiKey\": \"@@\"}"]}`,
	} {
		t.Run(entry, func(t *testing.T) {
			entry := strings.Replace(entry, "@@", secret, 1)
			var r redact.Redactor
			r.AddFound(redact.InEntry(parse(t, entry)))
			veiled := r.Veil(parse(t, entry))
			kit.Lacks(t, r.Text("the server printed "+secret)+jsonedit.Compact(veiled), secret)
			plain, err := r.Unveil(veiled)
			kit.OK(t, err)
			kit.Equal(t, jsonedit.Compact(plain), entry)
		})
	}
}

func TestAPasswordWithPunctuationIsFoundWhole(t *testing.T) {
	for password, entry := range map[string]string{
		"Ab3/x?yz": `{"args":["postgresql://me:@@@db/x"]}`, "Xk9$Lm2x": `{"env":{"DB_PASSWORD":"@@"}}`, "/abcdefghijk": `{"env":{"A_TOKEN":"@@"}}`,
		"Summer2024.key": `{"env":{"DB_PASSWORD":"@@"}}`, "wRtYpLkJhGfDsAzX": `{"env":{"PROJECT_KEY":"@@"}}`, "a1b2c3d4e5f6g7h8i9j0": `{"env":{"SESSION_ID":"@@"}}`,
		"hunter22": `{"args":["postgresql://a:5432,b:5433/db?user=app@srv&password=@@"]}`,
		"a;b c":    `{"args":["Server=db;Password='@@';x=y"]}`,
	} {
		found := redact.Literals(parse(t, strings.Replace(entry, "@@", password, 1)))
		kit.Equal(t, len(found) > 0 && found[0].Text == password, true)
	}
}

func TestEachSecretGetsAVariableOfItsOwn(t *testing.T) {
	variables := redact.VariablesIn(jsonedit.AsObject(parse(t, `{"old": {"env": {"API_KEY": "${API_KEY}"}}}`)))
	entry := jsonedit.AsObject(
		parse(
			t,
			`{"env": {"API_KEY": "aaaa1111", "DB": "pg://same:same@db/same", "TOKEN": "!fetch --token bbbb2222"}, "headers": {"Authorization": "Bearer cccc3333"}}`,
		),
	)
	replaced, notes := variables.Replace("new", entry, redact.Literals(entry))
	kit.Equal(
		t,
		jsonedit.Compact(replaced),
		`{"env":{"API_KEY":"${NEW_API_KEY}","DB":"${DB}","TOKEN":"!fetch --token bbbb2222"},"headers":{"Authorization":"Bearer ${NEW_TOKEN}"}}`,
	)
	kit.Equal(t, len(notes), 3)
}

func TestOrdinaryValuesStayReadable(t *testing.T) {
	kit.Equal(
		t,
		redact.InEntry(
			parse(
				t,
				`{"command": "npx", "args": ["-y", "@scope/server-files@2026.8.31", "/home/me/notes", "--max-tokens", "4096", "--token", "${TOKEN}",
			"npm:tool@1.2.3", "-u", "1000:1000", "--user", "nobody:nogroup", "http://a.invalid:8080/@me", "postgres://postgres:postgres@db/x"],
		"env": {"SORT_KEY": "name", "TOKEN_LIMIT": "4000", "SSH_KEY": "keys/id_rsa", "A_TOKEN": "Bearer $token", "B_TOKEN": "$A$B", "NODE_ENV": "production", "PORT": "8080", "KEY_FILE": "/etc/key.pem", "API_KEY": "${API_KEY}", "USE_AUTH": "true", "BASE": "https://a.invalid/v1"},
		"headers": {"Authorization": "Bearer ${TOKEN}"}, "toolExposure": {"get_token": "hidden"}}`,
			),
		),
		nil,
	)
}

func TestASecretIsMaskedInOtherSpellings(t *testing.T) {
	var r redact.Redactor
	r.Add(`p@ss "word"`, "abcd", "abcd-longer")
	r.AddEnviron([]string{"SOME_TOKEN=from-the-shell", "EDITOR=some-editor"})
	kit.Equal(
		t,
		r.Text(`p%40ss+%22word%22 p@ss \"word\" abcd-longer from-the-shell some-editor`),
		strings.Repeat(redact.Mask+" ", 4)+"some-editor",
	)
	kit.Equal(t, r.Output("got ghp_"+strings.Repeat("x", 20)), "got "+redact.Mask)
}

func TestAStandInIsNotMaskedAsIfFilledIn(t *testing.T) {
	veiled := new(
		redact.Redactor,
	).Veil(parse(t, `{"env": {"A_KEY": "<A_KEY>", "B_KEY": "<key7x9>", "C_KEY": "<horse>"}}`))
	kit.Equal(
		t,
		jsonedit.Compact(veiled),
		`{"env":{"A_KEY":"<A_KEY>","B_KEY":"`+redact.Mask+`[1]","C_KEY":"`+redact.Mask+`[2]"}}`,
	)
}

func TestAnEditedMaskIsNeverSaved(t *testing.T) {
	for _, text := range []string{"••••[1]", redact.Mask, redact.Mask + "[9]"} {
		_, err := new(redact.Redactor).Unveil(text)
		kit.Problem(t, err, problem.BadInput)
	}
}

func TestInert(t *testing.T) {
	kit.Equal(t, redact.Inert("é\x1b[2J\u202e\u009b\r\n\t"), `é\u001b[2J\u202e\u009b`+"\n\t")
}
