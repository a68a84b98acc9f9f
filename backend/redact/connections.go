package redact

import "strings"

var (
	// The start of name=value, or of name: value within braces, in a list of settings.
	settingStart = lazyPattern(`(?:^|[;,&\s{]|\$env:)([A-Za-z][\w.-]*)\s*=\s*|` +
		`[{,]\s*['"]?([A-Za-z][\w.-]*)['"]?\s*:\s*`)
	// ADO.NET and libpq quote a value, and ODBC puts it in braces.
	// A closing mark within it is doubled, or follows a backslash.
	quotedSetting    = lazyPattern(`^(?:"((?:[^"\\]|\\.|"")+)"|'((?:[^'\\]|\\.|'')+)'|\{((?:[^}]|\}\})+)\})`)
	startsAsSettings = lazyPattern(`^[A-Z][a-z][\w ]*=[^;]*;`)
	nextSetting      = lazyPattern(`[;,&]\s*[A-Za-z][\w. -]*=`)

	// Go's MySQL driver and others take user:password@host:port. What follows the @ tells it from npm:name@1.0.
	colonLogin = lazyPattern(`(?:^|=)[\w.-]+:([^/\s]\S*|/[^/\s]\S*)@(?:tcp\(|unix\(|/\w|[\w.-]+:\d{2,5}(?:[/?]|$)|` +
		`[A-Za-z][\w.-]*/\w)`)
	// Oracle takes user/password@host:port/service. What follows the @ tells it from owner/name@version.
	slashLogin = lazyPattern(`(?:^|=|:thin:|:oci:)\w+/(\S+)@(?://|\(|[\w.-]+:\d{2,5}(?:[/:]|$)|[A-Za-z][\w.-]*/\w+$)`)
)

// inSettings reads connection strings: name=value parted by semicolons (ADO.NET, ODBC), spaces (libpq) or commas.
func inSettings(text string) (found []span) {
	hasSemicolons := strings.Contains(text, ";")
	isList := hasSemicolons || (strings.ContainsAny(text, ", &{") && !isURL(text))
	if !isList || !strings.ContainsAny(text, "={") {
		return nil
	}
	// With semicolons a value may hold spaces. A script has a space after each.
	partedBySemicolons := hasSemicolons && (!strings.Contains(text, "; ") || startsAsSettings().MatchString(text))
	read := 0
	for _, at := range settingStart().FindAllStringSubmatchIndex(text, -1) {
		name := string(settingStart().ExpandString(nil, "$1$2", text, at))
		rest := text[at[1]:]
		isMember := !strings.Contains(text[at[0]:at[1]], "=")
		if at[0] < read || !isSecretSetting(name, partedBySemicolons) || (isMember && strings.HasPrefix(rest, "{")) {
			continue
		}
		ends := "; \t\n"
		if isMember {
			ends = ",}\n"
		} else if partedBySemicolons {
			ends = ";\n"
		}
		start, end := settingValue(rest, ends)
		if value := rest[start:end]; !isPath(name, value) && !isURL(value) && !strings.HasPrefix(value, "$(") {
			found = append(found, shift(asCredential(name, value), at[1]+start)...)
		}
		read = at[1] + end
	}
	return found
}

// isSecretSetting is IsSecretName, but for two names: outside a connection string, PWD is the shell's folder
// and key is more likely prose.
func isSecretSetting(name string, inConnectionString bool) bool {
	if name == "PWD" || name == "key" {
		return inConnectionString
	}
	return IsSecretName(name)
}

// settingValue returns the place of the value that text starts with, inside any quotes.
func settingValue(text, ends string) (start, end int) {
	if quoted := quotedSetting().FindStringIndex(text); quoted != nil {
		return len(`"`), quoted[1] - len(`"`)
	}
	if end = strings.IndexAny(text, ends); end < 0 {
		end = len(text)
	}
	if next := nextSetting().FindStringIndex(text[:end]); next != nil {
		end = next[0]
	}
	return 0, len(strings.TrimRight(text[:end], ` "'`))
}

// inLogin reads an address that has a user and a password but no scheme.
func inLogin(text string) []span {
	if !strings.Contains(text, "@") || strings.Contains(text, "://") {
		return nil
	}
	at := slashLogin().FindStringSubmatchIndex(text)
	if at == nil {
		at = colonLogin().FindStringSubmatchIndex(text)
	}
	if at == nil {
		return nil
	}
	return shift(asCredential("password", text[at[2]:at[3]]), at[2])
}
