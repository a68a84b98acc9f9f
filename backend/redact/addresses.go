package redact

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

var (
	urlStart = lazyPattern(`^(?:jdbc:)?[A-Za-z][\w+.-]*://`)
	// A URL ends at a space or a quote, unless that is within its password.
	urlInText = lazyPattern(`[A-Za-z][\w+.-]*://(?:[\w.-]+:[^\d\s@][^@/\n]*@)?[^\s"']*`)
	parameter = lazyPattern(`[?&;#]([^?&;#=]*)(?:=([^&;#]*))?`)
	// Git names a commit by 40 hex digits, and a registry an image by its digest.
	revision = lazyPattern(`(?:^|@)(?:[0-9a-f]{40}|sha256:[0-9a-f]{64})(?:\.zip|\.tar\.gz)?$`)
)

func isURL(text string) bool { return strings.Contains(text, "://") && urlStart().MatchString(text) }

// inURLs finds the credentials in each URL within a text.
func inURLs(text string, depth int) (found []span) {
	if !strings.Contains(text, "://") {
		return nil
	}
	for _, at := range urlInText().FindAllStringIndex(text, -1) {
		found = append(found, shift(inURL(text[at[0]:at[1]], depth), at[0])...)
	}
	return found
}

// inURL reads a URL's user, path, query and fragment. net/url says what is well formed; the parts are cut from the
// text itself, because their places are needed and drivers accept passwords that no URL may hold.
func inURL(address string, depth int) (found []span) {
	scheme, rest, _ := strings.Cut(address, "://")
	offset := len(scheme) + len("://")
	if at := endOfUser(scheme, rest); at >= 0 {
		found = shift(inUser(rest[:at]), offset)
		offset += at + len("@")
		rest = rest[at+len("@"):]
	}
	location := rest[:strings.IndexAny(rest+"?", "?#;")]
	if scheme != "file" && !strings.HasPrefix(location, "/") { // with no host, it is a path on this machine
		found = append(found, shift(inPath(scheme, location), offset)...)
	}
	return append(found, shift(inParameters(rest[len(location):], depth), offset+len(location))...)
}

// endOfUser returns the place of the @ that ends the user and password in what follows a URL's scheme, or -1.
func endOfUser(scheme, rest string) int {
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	inAuthority := strings.LastIndexByte(authority, '@')
	hosts, _, _ := strings.Cut(authority[inAuthority+1:], ";")
	beforeQuery := rest
	if query := strings.IndexByte(rest, '?'); query >= 0 && strings.Contains(rest[query:], "=") {
		beforeQuery = rest[:query]
	}
	isWeb := strings.Contains(scheme, "http") || hasPrefix(scheme, "ws", "git")
	switch {
	case !strings.Contains(authority, ":"):
		return inAuthority
	case !areHosts(hosts) && strings.Contains(beforeQuery, "@"): // a /, ? or # in the password cut the authority short
		return strings.LastIndexByte(beforeQuery, '@')
	case !areHosts(hosts):
		return strings.LastIndexByte(rest, '@')
	case !isWeb: // a database's name has no @, so the last one ends the password
		return max(inAuthority, strings.LastIndexByte(beforeQuery, '@'))
	}
	return inAuthority
}

// areHosts reports whether text is a host and port, or several as a replica set lists them.
func areHosts(text string) bool {
	return !slices.ContainsFunc(strings.Split(text, ","), func(host string) bool {
		_, err := url.Parse("//" + host)
		return err != nil || strings.HasSuffix(host, ":")
	})
}

// inUser reads user:password. Some services take a token as the user, with any password or none.
func inUser(login string) (found []span) {
	user, password, _ := strings.Cut(login, ":")
	if isRandom(user) {
		found = whole("token", user, true)
	}
	return append(found, shift(asCredential("password", password), len(user)+len(":"))...)
}

// inPath finds the tokens among the segments of host/path. A webhook's last segment is one, whatever it looks like.
func inPath(scheme, location string) (found []span) {
	const shortestHook = 8
	segments := strings.Split(location, "/")
	isRepository := strings.HasPrefix(scheme, "git") || strings.Contains(segments[0], "git")
	hookAt := strings.Index(strings.ToLower(location), "hook")
	start := len(segments[0]) + len("/")
	for i, segment := range segments[1:] {
		decoded := unescape(segment)
		isLast := i == len(segments)-2
		isHook := isLast && !isRepository && hookAt >= 0 && hookAt < start && len(segment) >= shortestHook &&
			!isLowerCaseWords(segment) && !isReference(segment)
		isFile := isRepository && (revision().MatchString(decoded) || path.Ext(decoded) != "")
		if isHook || (isRandom(decoded) && !isFile) {
			found = append(found, span{start: start, end: start + len(segment), name: "token", certain: true})
		}
		start += len(segment) + len("/")
	}
	return found
}

// inParameters reads a query, a fragment or JDBC's properties. A value may be another URL, or JSON.
func inParameters(text string, depth int) (found []span) {
	if text == "" {
		return nil
	}
	for _, at := range parameter().FindAllStringSubmatchIndex(text, -1) {
		name := text[at[2]:at[3]]
		if hasValue := at[4] >= 0 && strings.Trim(text[at[4]:at[5]], "=") != ""; !hasValue {
			if isRandom(name) && !revision().MatchString(name) {
				found = append(found, span{start: at[2], end: at[3], name: "token", certain: true})
			}
			continue
		}
		raw := text[at[4]:at[5]]
		value := unescape(raw)
		spans := inValue(unescape(name), value, depth+1)
		if len(spans) == 0 && len(value) >= spells128Bits && isRandom(value) { // an ID may be all that admits one
			spans = whole(name, value, false)
		}
		found = append(found, shift(locate(merge(spans), value, raw), at[4])...)
	}
	return found
}

// unescape decodes percent escapes, and leaves text with a stray % as it is.
func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

func isLowerCaseWords(text string) bool { return isWords(text) && text == strings.ToLower(text) }
