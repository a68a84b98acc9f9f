package redact

import (
	"strings"
	"unicode"
)

const (
	shortestRandom = 16 // characters; fewer say too little either way
	spells128Bits  = 21 // characters, at the least
	separators     = "-_.+/=~:"
)

// followers lists, for each letter from a to z, those that commonly follow it in English and in programs' names.
var followers = [26]string{
	"bcdgiklmnprstuvwy", "aeiloruy", "acehiklortu", "abdeiorsu", "abcdefglmnpqrstvwx", "aefilortu", "aeghilnoprsu",
	"aeiotu", "abcdefglmnoprstvz", "aeosu", "aeisu", "adeilostuy", "abcdeimopu", "acdefgiknopstuv",
	"abcdfgjklmnoprstuvwx", "adehiloprstuy", "lu", "acdegikmnorstuvy", "acehiklopqstuy", "acehioprstuy",
	"abcdeilmnprst", "aeio", "aehinorsw", "aeipt", "ensp", "aeo",
}

var (
	hexadecimal = lazyPattern(`^(?:[0-9a-f]+|[0-9A-F]+)$`)
	uuid        = lazyPattern(`(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	// Parts such as 72B, v2.5 and Q4_K_M make a model's or a release's name look mixed.
	versioned = lazyPattern(`\d\.\d|[-_.].*[-_.]`)
)

// isRandom reports whether text is more likely a generated token than a name that a person made up.
func isRandom(text string) bool {
	if len(text) < shortestRandom || strings.ContainsFunc(text, isForeignToTokens) {
		return false
	}
	if randomness(text) > threshold(text) || uuid().MatchString(text) {
		return true
	}
	// A prefix of words, as in prod_service_token_..., would outweigh the random part.
	for part := range strings.FieldsFuncSeq(text, isSeparator) {
		if len(part) >= shortestRandom && (isRandomHex(part) || randomness(part) > threshold(part)) {
			return true
		}
	}
	return false
}

func isForeignToTokens(char rune) bool {
	isAlphanumeric := char <= unicode.MaxASCII && (unicode.IsLetter(char) || unicode.IsDigit(char))
	return !isAlphanumeric && !isSeparator(char)
}

func isSeparator(char rune) bool { return strings.ContainsRune(separators, char) }

// isRandomHex stands apart because long runs of digits, which hex has, count against randomness elsewhere.
func isRandomHex(text string) bool {
	const longestNumber = 24 // IDs and timestamps are shorter
	return hexadecimal().MatchString(text) && (!isNumber(text) || len(text) > longestNumber)
}

// threshold is the randomness above which text counts as a token. Text of one case is more often a terse name,
// such as k8s-gke-euw4-pg01, and text that is shorter than 128 bits can be spelt is less often a token.
func threshold(text string) int {
	isMixedCase := text != strings.ToLower(text) && text != strings.ToUpper(text)
	switch {
	case isMixedCase && len(text) >= spells128Bits && !strings.ContainsAny(text, "./:"):
		return -2
	case !isMixedCase && strings.ContainsAny(text, separators):
		return len(text)
	}
	return 8
}

// randomness weighs the evidence that text was drawn evenly from the base64 alphabet rather than written as a name.
// Each pair of neighbours adds about the base-2 logarithm of how much likelier it is in the first than in the second.
func randomness(text string) int {
	bits := 0
	for i := 1; i < len(text); i++ {
		bits += evidence(text[i-1], text[i])
	}
	return bits
}

func evidence(first, second byte) int {
	const toLower = 'a' - 'A'
	switch {
	case isSeparator(rune(second)):
		return -2
	case isSeparator(rune(first)):
		return 0
	case isDigit(first) && isDigit(second):
		return -1
	case isDigit(first) || isDigit(second), isLower(first) && isUpper(second):
		return 3
	case strings.IndexByte(followers[(first|toLower)-'a'], second|toLower) < 0:
		return 3
	case isUpper(second):
		return -1
	}
	return -2
}

// looksLikePassword reports whether text mixes kinds of character as people do when a form makes them.
func looksLikePassword(text string) bool {
	const shortest = 8
	if len(text) < shortest || strings.ContainsAny(text, " /\\:,;=<>{}[]()|") {
		return false
	}
	hasDigit := strings.ContainsFunc(text, unicode.IsDigit)
	isMixedCase := strings.ContainsFunc(text, unicode.IsUpper) && strings.ContainsFunc(text, unicode.IsLower)
	if strings.ContainsAny(text, "!#%&^") {
		return hasDigit || isMixedCase
	}
	return hasDigit && isMixedCase && !versioned().MatchString(text)
}
