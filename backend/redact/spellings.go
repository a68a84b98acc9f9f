package redact

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// commonWords are long, yet so usual in a server's output that no secret is hidden by masking them.
var commonWords = strings.Fields("password postgres postgresql changeme database username localhost production " +
	"development administrator readonly internal anonymous")

// isOrdinary reports whether a secret could well turn up in text that has nothing to do with it: it is very short,
// a short number or a plain word. Masking it there would garble that text, and give the secret away.
func isOrdinary(secret string) bool {
	const shortest, shortestNumber, shortestWords = 6, 8, 14
	switch {
	case len(secret) < shortest:
		return true
	case isNumber(secret):
		return len(secret) < shortestNumber
	}
	isOneCase := secret[1:] == strings.ToLower(secret[1:]) || secret == strings.ToUpper(secret)
	return len(secret) < shortestWords && isOneCase && word().FindString(secret) == secret && isWords(secret)
}

// isRareWord reports whether an ordinary secret is still worth masking where a program prints it as a whole word.
func isRareWord(secret string) bool {
	const shortest = 8
	return len(secret) >= shortest && isOrdinary(secret) && !slices.Contains(commonWords, strings.ToLower(secret))
}

// masksFor maps each form in which a secret may come back from a server to what is shown instead.
// An ordinary secret is masked only beside its name, or as the password in an address.
func masksFor(secret Secret) map[string]string {
	masks := map[string]string{}
	for _, form := range spellings(secret.Text) {
		if !isOrdinary(form) {
			masks[form] = Mask
		}
	}
	if secret.Text == "" || !isOrdinary(secret.Text) {
		return masks
	}
	for _, context := range []string{":*@", "Bearer *"} {
		masks[strings.Replace(context, "*", secret.Text, 1)] = strings.Replace(context, "*", Mask, 1)
	}
	if secret.Name == "" {
		return masks
	}
	forms := []string{"NAME=", "NAME: ", "-NAME ", `NAME":"`, `NAME": "`, `-NAME","`, "NAME: '", "NAME': '"}
	for _, form := range forms {
		before := strings.Replace(form, "NAME", secret.Name, 1)
		masks[before+secret.Text] = before + Mask
	}
	return masks
}

// spellings returns a secret as written, and as it reads once encoded or decoded for a URL, JSON or Pi.
func spellings(secret string) []string {
	const shortestLine = 16
	decoded, _ := url.QueryUnescape(secret)
	forms := []string{secret, url.QueryEscape(secret), decoded, unescape(secret)}
	if pi.IsLiteral(secret) {
		expanded, _ := pi.ExpandValue(secret, func(string) string { return "" })
		forms = append(forms, expanded)
	}
	var unquoted string
	if json.Unmarshal([]byte(`"`+secret+`"`), &unquoted) == nil {
		forms = append(forms, unquoted)
	}
	for _, form := range forms {
		forms = append(forms, inQuotes(form), inQuotes(inQuotes(form))) // a log may hold JSON within JSON
	}
	for line := range strings.Lines(secret) { // logs are handled a line at a time
		if line = strings.TrimSpace(line); len(line) >= shortestLine {
			forms = append(forms, line)
		}
	}
	return forms
}

// inQuotes returns text as it stands between the quotes of a JSON string.
func inQuotes(text string) string {
	quoted := jsonedit.Quote(text)
	return quoted[1 : len(quoted)-1]
}

var (
	word           = lazyPattern(`[\w-]+`)
	jsonEscapes    = lazyPattern(`(?:\\+(?:u[0-9A-Fa-f]{4}|/))+`)
	percentEscapes = lazyPattern(`(?:%[0-9A-Fa-f]{2})+`)
	backslashes    = lazyPattern(`\\+`)
)

// withoutJSONEscapes returns text with the escapes that JSON allows but does not need, such as \u0026, written out.
// Encoders differ in which characters they escape, so no list of spellings could hold them all.
func withoutJSONEscapes(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return jsonEscapes().ReplaceAllStringFunc(text, func(escapes string) string {
		var plain string
		_ = json.Unmarshal([]byte(`"`+backslashes().ReplaceAllString(escapes, `\`)+`"`), &plain) // the pattern is valid
		return inQuotes(plain)
	})
}

// withoutPercentEscapes is withoutJSONEscapes for URLs.
func withoutPercentEscapes(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	return percentEscapes().ReplaceAllStringFunc(text, func(escapes string) string {
		return strings.ReplaceAll(unescape(escapes), "\n", "%0A") // a line stays one line
	})
}

// longestFirstReplacer returns a replacer in which a secret wins over another that it starts with.
func longestFirstReplacer(replacements map[string]string) *strings.Replacer {
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Compare(len(b), len(a)) }
	for _, text := range slices.SortedFunc(maps.Keys(replacements), longestFirst) {
		pairs = append(pairs, text, replacements[text])
	}
	return strings.NewReplacer(pairs...)
}
