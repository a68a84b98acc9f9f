package redact

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

var (
	secretWords   = strings.Fields("pat pass pwd auth sig dsn jwt")
	secretEndings = strings.Fields(
		"key token secret password passwd passphrase credential credentials authorization cookie signature bearer",
	)

	// A name that ends so is about a credential, and does not hold one.
	harmlessLastWords = strings.Fields(
		"file path dir url uri sock var type mode method tokens limit count length size ttl timeout enabled",
	)

	// With a short value, these name a column or a project.
	shortKeys = strings.Fields("SORT_KEY PROJECT_KEY SPACE_KEY")

	// Masking these words wherever they stand would garble commands, and give the password away.
	defaultPasswords = strings.Fields("postgres mysql mongo redis neo4j root admin guest")

	credentialFiles = strings.Fields(".json .pem .key .p12 .pfx .crt id_rsa id_ecdsa id_ed25519")
)

// IsSecretName reports whether a variable, header or flag is named like a credential.
func IsSecretName(name string) bool {
	lower := strings.ToLower(name)
	words := strings.FieldsFunc(lower, func(char rune) bool { return !unicode.IsLetter(char) })
	last := len(words) - 1
	if last < 0 || lower == "pwd" || slices.Contains(harmlessLastWords, words[last]) {
		return false
	}
	return slices.ContainsFunc(
		words,
		func(word string) bool { return slices.Contains(secretWords, word) || endsInAny(word, secretEndings) },
	)
}

func isPath(name, value string) bool {
	if strings.HasPrefix(value, "/") && !looksRandom(value) {
		return !IsSecretName(name) || strings.Count(value, "/") > 1 || filepath.Ext(value) != ""
	}
	return strings.HasPrefix(value, "~/") || strings.HasPrefix(value, "./") || (len(value) > 3 && value[1:3] == `:\`) ||
		(endsInAny(value, credentialFiles) && !looksRandom(value) && !strings.Contains(strings.ToLower(name), "pass"))
}

// isIdentifier reports whether a value only names something, though it may look like a key.
func isIdentifier(name, value string) bool {
	const short, uuid = 12, 36
	return (endsInAny(name, shortKeys) && len(value) <= short) ||
		(strings.HasSuffix(name, "_ID") && !strings.Contains(name, "SESSION") && len(value) == uuid && strings.Count(value, "-") == 4)
}

func endsInAny(text string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}
