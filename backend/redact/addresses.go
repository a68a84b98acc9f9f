package redact

import (
	"regexp"
	"strings"
	"sync"
)

var (
	secretSetting = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)(?:^|[;\s])(\w*(?:password|pwd|key|secret|token|signature))\s*=\s*(?:"([^"]+)"|'([^']+)'|\{([^}]+)\}|([^;]+))`,
		)
	})
	// The address after the @ tells it from a package such as npm:name@1.0.
	bareLogin = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|=)[\w.-]+:([^/\s]\S*)@(?:tcp\(|unix\(|[\w.-]+:\d{2,5}(?:/|$))`)
	})
)

// part returns a piece of an address as a secret, if it can be one.
func part(name, text string, certain bool) []Secret {
	if len(text) < minNamedLength || !isBareValue(text) {
		return nil
	}
	return []Secret{{Name: name, Text: text, Certain: certain}}
}

// inConnectionString reads settings parted by semicolons or spaces, and user:password@host.
func inConnectionString(text string) (secrets []Secret) {
	if strings.Contains(text, "=") && strings.ContainsAny(text, "; ") {
		for _, match := range secretSetting().FindAllStringSubmatch(text, -1) {
			bare := strings.TrimSpace(match[5])
			if !strings.Contains(text, ";") {
				if match[1] == "key" { // prose, more likely
					continue
				}
				bare, _, _ = strings.Cut(bare, " ")
			}
			if name := match[1]; IsSecretName(name) || strings.EqualFold(name, "pwd") {
				secrets = append(secrets, part(name, match[2]+match[3]+match[4]+bare, true)...)
			}
		}
	}
	if strings.Contains(text, "@") && strings.Contains(text, ":") {
		if match := bareLogin().FindStringSubmatch(text); match != nil {
			secrets = append(secrets, part("password", match[1], true)...)
		}
	}
	return secrets
}

// inURL reads a URL after its scheme by hand, to get each part as written and
// to cope with one that does not parse.
func inURL(rest string) (secrets []Secret) {
	end := strings.IndexAny(rest+"/", "/?")
	lastHost := rest[strings.LastIndexByte(rest[:end], ',')+1 : end]
	if _, port, _ := strings.Cut(lastHost, ":"); !isNumber(port) && !strings.ContainsAny(rest[:end], "@[") {
		end = max(end, strings.LastIndexByte(rest, '@')+1) // no port, but a password with a / or ? in it
	}
	if at := strings.LastIndexByte(rest[:end], '@'); at >= 0 {
		if user, password, ok := strings.Cut(rest[:at], ":"); ok {
			secrets = part("password", password, true)
		} else if len(user) > 12 {
			secrets = part("token", user, false)
		}
	}
	path, _, _ := strings.Cut(rest[end:], "?")
	_, query, _ := strings.Cut(rest, "?")
	for segment := range strings.SplitSeq(path, "/") {
		if looksRandom(segment) {
			secrets = append(secrets, part("token", segment, false)...)
		}
	}
	for parameter := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(parameter, "="); IsSecretName(name) || looksRandom(value) {
			secrets = append(secrets, part(name, value, IsSecretName(name))...)
		}
	}
	return secrets
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }
