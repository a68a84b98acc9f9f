package redact

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"patchbay/backend/pi"
)

// maxNesting bounds how many layers of quoting are opened, such as JSON in a script in an argument.
const maxNesting = 8

// lazyPattern compiles a pattern at its first use, which keeps it out of every command's start-up.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// The prefixes by which issuers mark their tokens.
	knownToken = lazyPattern(`\b(?:(?:sk|rk)[-_]|gh[pousr]_|github_pat_|glpat-|xox[abcdeprs]-|xapp-|AKIA|ASIA|AIza|` +
		`hf_|ntn_|lin_api_|sbp_|tvly-|pplx-|gsk_|dop_v1_|shpat_|figd_|eyJ)[\w.\-]{16,}`)
	privateKey = lazyPattern(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)`)

	// A variable as a shell, cmd or a template spells it.
	reference = lazyPattern(`\$\{[^}]+\}|^\$\(.*\)$|^\$[A-Z_][A-Z_\d]*$|^%\w+%$|^\{\{.*\}\}$`)
	// What a README prints where the user's key belongs.
	standIn = lazyPattern(`(?i)^(?:<[a-z_ -]+>|\[[a-z_ -]+\]|\{[a-z_ -]+\}|your[a-z_ -]+|[a-z_ -]+[_ -]here)$`)
	// A $ in the middle of a word is more likely part of a password than a variable.
	strayDollar = lazyPattern(`^[^$]*(?:[^\s$:_/=-]\$|[^\s$]\$[A-Z_\d]*[a-z])|^\$[a-z]+\d\w*$`)
	windowsPath = lazyPattern(`^[A-Za-z]:[\\/]`)

	schemes = strings.Fields("bearer basic token bot apikey")

	// These choose a way of signing in, or none.
	settingWords = strings.Fields("true false yes no on off 0 1 none null auto default required optional enabled " +
		"disabled oauth oauth2 oidc basic bearer token jwt apikey api-key api_key env header keychain")

	// Images ship with these, so they are masked but may be committed.
	defaultPasswords = strings.Fields("postgres mysql mongo redis neo4j root admin guest")

	credentialFiles = strings.Fields(".json .pem .key .p8 .p12 .pfx .crt .txt .env id_rsa id_ecdsa id_ed25519")
)

// inTemplate reads a value of env, headers or the client secret, in which Pi expands variables.
func inTemplate(name, value string) []span {
	isPassword := IsSecretName(name) && !strings.Contains(value, "${") && strayDollar().MatchString(value)
	if pi.IsLiteral(value) || isPassword {
		return inValue(name, value, 0)
	}
	return inText(value, 0)
}

// inCommandValue reads what follows the ! of a value. One word that looks like a password is a password
// whose ! was not escaped.
func inCommandValue(name, command string) []span {
	if IsSecretName(name) && !strings.ContainsAny(command, " /\\") && looksLikePassword(command) {
		return whole(name, command, true)
	}
	return inWord(command, 0)
}

// inValue reads the value of a variable, header, flag or parameter, by what its name says of it.
func inValue(name, value string, depth int) []span {
	if scheme, token, ok := CutScheme(value); ok && (IsSecretName(name) || !isWords(token)) {
		return shift(asCredential(name, token), len(scheme)+strings.Index(value[len(scheme):], token))
	}
	kind := kindOf(name)
	if kind == passwordName && !isPath(name, value) && !isJSON(value) && !isURL(value) {
		return asCredential(name, value)
	}
	found := inWord(value, depth+1)
	switch {
	case kind == credentialName && !isPath(name, value) && !isURL(value) && (!isJSON(value) || len(found) == 0):
		return asCredential(name, value)
	case kind == harmlessName && isBareToken(value): // a revision or an ID is random too
		found = knownTokens(value)
	case kind == neutralName && len(found) == 0 && looksLikePassword(value) && !isPath(name, value):
		return whole(name, value, false)
	}
	for i := range found {
		if found[i].name == "" {
			found[i].name = name
		}
	}
	return found
}

// asCredential reads text that stands where a credential does. It is one, unless it only points to one.
func asCredential(name, text string) []span {
	trimmed := strings.TrimSpace(text)
	isSetting := slices.Contains(settingWords, strings.ToLower(trimmed))
	if trimmed == "" || isSetting || isReference(trimmed) || isStandIn(trimmed) {
		return nil
	}
	return shift(whole(name, trimmed, !slices.Contains(defaultPasswords, trimmed)), strings.Index(text, trimmed))
}

// inText finds the secrets that show by their shape or by the structure around them, in text of any kind.
func inText(text string, depth int) []span {
	const shortest = len("pw=x")
	if len(text) < shortest || depth > maxNesting {
		return nil
	}
	if isJSON(text) {
		return inJSON(text, depth+1)
	}
	return slices.Concat(knownTokens(text), inURLs(text, depth+1), inSettings(text), inLogin(text))
}

// knownTokens finds private keys, and the tokens that their issuers mark.
func knownTokens(text string) (found []span) {
	const shortest = 19
	if len(text) < shortest {
		return nil
	}
	for _, at := range knownToken().FindAllStringIndex(text, -1) {
		if token := text[at[0]:at[1]]; !isHyphenatedWords(token) {
			found = append(found, span{start: at[0], end: at[1], certain: true})
		}
	}
	for _, at := range privateKey().FindAllStringIndex(text, -1) {
		found = append(found, span{start: at[0], end: at[1], certain: true})
	}
	return found
}

// CutScheme splits a header's value such as "Bearer TOKEN".
func CutScheme(value string) (scheme, token string, ok bool) {
	scheme, token, ok = strings.Cut(value, " ")
	return scheme, strings.TrimSpace(token), ok && slices.Contains(schemes, strings.ToLower(scheme))
}

// isReference reports whether text names a variable. Pi expands none in arguments, so $ummer2024 there is
// a password; $TOKEN and $token are taken for variables that the user or a wrapper means to expand.
func isReference(text string) bool {
	if !strings.ContainsAny(text, "$%{") {
		return false
	}
	name, hasDollar := strings.CutPrefix(text, "$")
	return reference().MatchString(text) || (hasDollar && isWords(name) && IsSecretName(name))
}

// isStandIn reports whether text is a blank such as <API_KEY>, which a mask would pass off as filled in.
func isStandIn(text string) bool {
	return standIn().MatchString(text) && slices.ContainsFunc(wordsOf(text), IsSecretName)
}

// isPath reports whether a value names a file, which may hold a credential but is not one.
func isPath(name, value string) bool {
	if strings.HasPrefix(value, "/") {
		isBase64 := isRandom(value) && path.Ext(value) == ""
		return !isBase64 && (!IsSecretName(name) || strings.Count(value, "/") > 1 || path.Ext(value) != "")
	}
	if hasPrefix(value, "~/", "./", "../") || windowsPath().MatchString(value) {
		return true
	}
	return hasSuffix(value, credentialFiles...) && kindOf(name) != passwordName && !isRandom(value)
}

// isWords reports whether text has nothing but letters and what parts words.
func isWords(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool {
		return !unicode.IsLetter(char) && !strings.ContainsRune(" -_.", char)
	})
}

// isHyphenatedWords reports whether text is a name such as sk-learn-model-server.
func isHyphenatedWords(text string) bool {
	const fewestParts = 4
	return isWords(text) && len(wordsOf(text)) >= fewestParts && text == strings.ToLower(text) && !isRandom(text)
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
