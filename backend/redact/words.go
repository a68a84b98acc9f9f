package redact

import (
	"path"
	"slices"
	"strings"
)

var (
	flagShape = lazyPattern(`^(?:--[A-Za-z][\w.-]*|-[a-z][a-z-]*|-[A-Z])(?:=.*)?$`)
	// NAME=value or Name: value, where the name may be a flag or a Java property.
	assignment = lazyPattern(`^([-/]{0,2}[A-Za-z_][\w.-]*)(?:=|:\s*)`)
	// What else follows -p: a port, a mapping of ports, a version or a package.
	notAPassword = lazyPattern(`^[\d.:-]+(?:/\w+)?$|^@|@(?:latest|[\d^~][\w.-]*)$|^python[\d.]*$`)
)

// inWords finds the secrets in each word of a command line.
func inWords(program string, words []string, depth int) [][]span {
	found := make([][]span, len(words))
	login := takesLogin(program, words)
	previous := ""
	for i, word := range words {
		found[i] = inArgument(previous, word, login, depth)
		previous = word
	}
	return found
}

// takesLogin reports whether a command line signs in as database clients do, where -p or -a gives the password.
func takesLogin(program string, words []string) bool {
	isClient := func(word string) bool {
		name := strings.TrimSuffix(path.Base(word), ".exe")
		return slices.Contains([]string{"mysql", "mariadb", "mongosh", "redis-cli", "sshpass"}, name)
	}
	namesUser := func(word string) bool { return word == "-u" || word == "--user" || word == "-uroot" }
	return isClient(program) || slices.ContainsFunc(words, isClient) || slices.ContainsFunc(words, namesUser)
}

// inArgument reads one word in the light of the word before it.
func inArgument(previous, word string, login bool, depth int) []span {
	name := nameGivenBy(previous)
	kind := kindOf(name)
	attached, hasShortFlag := strings.CutPrefix(word, "-p")
	isFlag := strings.HasPrefix(word, "-") && flagShape().MatchString(word)
	switch {
	case kind == passwordName && isFlag && len(word) > len("-x") && !strings.HasPrefix(word, "--"):
		return asCredential(name, word)
	case kind != neutralName && !isFlag:
		return inValue(name, word, depth)
	case hasShortFlag && (!isFlag || (login && !IsSecretName(word))) && canBeShortFlagPassword(attached, login):
		return shift(asCredential("password", attached), len("-p"))
	case isFlag:
		return inWord(word, depth)
	}
	switch previous {
	case "Bearer":
		if !isWords(word) {
			return asCredential("token", word)
		}
	case "-p", "-P", "-a":
		if (login || looksLikePassword(word)) && canBeShortFlagPassword(word, login) {
			return asCredential("password", word)
		}
	case "-e", "--env":
		if variable, start, ok := cutAssignment(word); ok {
			return inAssignment(variable, word, start, depth)
		}
	case "-u", "--user":
		return append(inUserAndPassword(word), inWord(word, depth)...)
	}
	return inWord(word, depth)
}

// nameGivenBy returns the name that a word gives to the next: a flag's, or a header's as in --headers X-Key VALUE.
func nameGivenBy(word string) string {
	if !hasPrefix(word, "-", "X-", "x-", "Authorization") || strings.ContainsAny(word, "=: ") {
		return ""
	}
	if strings.HasPrefix(word, "-p") && !flagShape().MatchString(word) { // -p with its value attached
		return ""
	}
	return strings.TrimLeft(word, "-")
}

// canBeShortFlagPassword reports whether what follows -p is none of that flag's other uses.
func canBeShortFlagPassword(text string, login bool) bool {
	if text == "" || hasPrefix(text, "=", "-") || isPath("", text) || notAPassword().MatchString(text) {
		return false
	}
	return login || !strings.ContainsAny(text, "= ")
}

// inUserAndPassword reads curl's user:password, which Docker's user:group resembles.
func inUserAndPassword(word string) []span {
	user, password, _ := strings.Cut(word, ":")
	isGroup := user == password || isNumber(password) ||
		slices.Contains([]string{"nogroup", "users", "staff"}, password)
	if isGroup || strings.HasPrefix(password, "//") || windowsPath().MatchString(word) {
		return nil
	}
	return shift(asCredential("password", password), len(user)+len(":"))
}

// inWord reads an argument on its own. It may be an assignment, a header, a whole script or a bare token.
func inWord(word string, depth int) []span {
	if depth > maxNesting {
		return nil
	}
	if name, start, ok := cutAssignment(word); ok && isOneValue(name, word, start) {
		return inAssignment(name, word, start, depth)
	}
	found := inText(word, depth)
	if strings.ContainsAny(word, " \t\n") && !isJSON(word) {
		return append(found, inScript(word, depth+1)...)
	}
	if len(found) == 0 && isBareToken(word) {
		return whole("", word, true)
	}
	return found
}

// inAssignment reads the value that starts at some place in a word. Unlike a variable's, it is not masked
// merely for looking like a password.
func inAssignment(name, word string, start, depth int) []span {
	if kindOf(name) == neutralName {
		return shift(inWord(word[start:], depth+1), start)
	}
	return shift(inValue(name, word[start:], depth+1), start)
}

// cutAssignment returns the name that a word assigns to, and where its value starts.
func cutAssignment(word string) (name string, start int, ok bool) {
	if !strings.ContainsAny(word, "=:") || isURL(word) {
		return "", 0, false
	}
	match := assignment().FindStringSubmatch(word)
	if match == nil || strings.Trim(word[len(match[0]):], "=") == "" { // base64 ends in =
		return "", 0, false
	}
	return strings.TrimLeft(match[1], "-/"), len(match[0]), true
}

// isOneValue reports whether all that follows a name is its value. An assignment may instead be the start of
// a script or of a list of settings, and a colon may be that of user:password@host.
func isOneValue(name, word string, start int) bool {
	lead, value := word[:start], word[start:]
	switch {
	case strings.HasPrefix(lead, "-"), strings.HasSuffix(lead, " "):
		return true
	case strings.HasSuffix(lead, ":"):
		return IsSecretName(name)
	}
	return !strings.ContainsAny(value, " \t\n") && !nextSetting().MatchString(value) && !strings.HasSuffix(value, ";")
}

// isBareToken reports whether a word is random, and is not a file or a package that happens to be so.
func isBareToken(word string) bool {
	if !isRandom(word) {
		return false
	}
	const longestExtension = len(".json")
	extension := path.Ext(word)
	if extension != "" && len(extension) <= longestExtension {
		return false
	}
	// Base64 has slashes too, but no part of it reads as a folder's name.
	return !strings.Contains(word, "/") || (!isURL(word) && randomness(word) > len(word))
}
