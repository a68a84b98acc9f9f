package redact

import (
	"slices"
	"strings"
	"unicode"
)

// A nameKind is what the name of a variable, header, flag or parameter says of its value.
type nameKind int

const (
	neutralName    nameKind = iota // nothing: the value's shape decides
	harmlessName                   // an ID, a revision or a setting, however random it looks
	credentialName                 // a key or token, or a path or address that leads to one
	passwordName                   // chosen by a person, so it can look like anything
)

var (
	// Endings match within a word too, since PGPASSWORD and apikey have nothing to split at.
	passwordEndings   = strings.Fields("password passwd passphrase passcode pass pwd pw")
	credentialEndings = strings.Fields("key keys token secret secrets credential credentials creds authorization " +
		"cookie cookies signature bearer sessionid")
	credentialWords = strings.Fields("pat auth sig jwt psk pin totp hmac mnemonic")
	lookalikes      = strings.Fields("bypass compass overpass surpass multipass monkey turkey hotkey hockey donkey " +
		"valkey hotkeys")

	// A name that ends so is about something else than a credential's value.
	harmlessLastWords = strings.Fields(
		"file path dir directory folder url uri endpoint host domain server sock socket var " +
			"env type mode method provider scheme scope scopes name header prefix format limit count length size ttl " +
			"timeout expiry enabled required stdin command cmd id ids ref rev revision sha sha256 commit hash digest " +
			"checksum fingerprint version model region tenant project bucket arn agent user username email audience " +
			"port vault manager store storage backend cache budget source org organization",
	)

	// A name that starts so is a switch or a bound.
	harmlessFirstWords = strings.Fields("no use skip disable enable allow require ask prompt max min")

	// Before "key", these name a column or a project.
	keyQualifiers = strings.Fields("sort project space partition primary foreign cache issue idempotency routing")
	publicWords   = strings.Fields("public publishable")
)

// IsSecretName reports whether a variable, header or flag is named like a credential.
func IsSecretName(name string) bool { return kindOf(name) >= credentialName }

func kindOf(name string) nameKind {
	words := wordsOf(name)
	if len(words) == 0 || name == "PWD" || name == "OLDPWD" { // the shell's working directories
		return neutralName
	}
	last := words[len(words)-1]
	kind := kindOfWords(words)
	switch {
	case last == "id" && slices.Contains(words, "session"):
		return credentialName
	case len(words) > 1 && slices.Contains(harmlessFirstWords, words[0]):
		return harmlessName
	case !slices.Contains(harmlessLastWords, last):
		return kind
	case kind == neutralName, last == "id" && !slices.Contains(words, "secret"):
		return harmlessName
	}
	return neutralName // KEY_FILE holds no key, but KEY_FOR_PROJECT does
}

// kindOfWords returns what the words of a name say, in whatever order.
func kindOfWords(words []string) nameKind {
	kind := neutralName
	for i, word := range words {
		previous := words[max(i-1, 0)]
		switch {
		case slices.Contains(lookalikes, word), word == "key" && slices.Contains(keyQualifiers, previous):
		case word == "key" && slices.Contains(publicWords, previous):
			return harmlessName
		case hasSuffix(word, passwordEndings...):
			return passwordName
		case hasSuffix(word, credentialEndings...), slices.Contains(credentialWords, word):
			kind = credentialName
		}
	}
	return kind
}

// wordsOf splits a name at everything but letters and at changes of case: dbPass, DB_PASS and DBPass are alike.
func wordsOf(name string) []string {
	var words []string
	for run := range strings.FieldsFuncSeq(name, func(char rune) bool { return !unicode.IsLetter(char) }) {
		start := 0
		for i := 1; i < len(run); i++ {
			endsAcronym := isUpper(run[i-1]) && i+1 < len(run) && isLower(run[i+1])
			if isUpper(run[i]) && (isLower(run[i-1]) || endsAcronym) {
				words = append(words, strings.ToLower(run[start:i]))
				start = i
			}
		}
		words = append(words, strings.ToLower(run[start:]))
	}
	return words
}

func isUpper(char byte) bool { return 'A' <= char && char <= 'Z' }
func isLower(char byte) bool { return 'a' <= char && char <= 'z' }
func isDigit(char byte) bool { return '0' <= char && char <= '9' }
