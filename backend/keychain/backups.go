package keychain

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
)

// member matches "name": "value".
var member = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`("([^"\\\n]*)"\s*:\s*)("(?:[^"\\\n]|\\.)*")`)
})

// Scrub takes moved keys out of the copies of Pi's files in a folder. Where a key is a whole value, its command takes
// its place, so that the copy still works if it is restored. Any other mention is masked.
func Scrub(folder string, moved map[Command]string) error {
	if len(moved) == 0 {
		return nil
	}
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		text := string(jsonedit.DecodeText(content))
		if scrubbed := withoutKeys(text, moved); scrubbed != text {
			return safefile.WritePrivate(path, []byte(scrubbed))
		}
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// withoutKeys works on text, since a copy is often of a file that did not parse.
func withoutKeys(text string, moved map[Command]string) string {
	var mentions redact.Redactor
	commands := map[string]string{}
	for command, key := range moved {
		commands[command.Literal(key)] = command.Value()
		mentions.Add(key, pi.EscapeValue(key))
	}
	text = member().ReplaceAllStringFunc(text, func(source string) string {
		parts := member().FindStringSubmatch(source)
		var value string
		_ = json.Unmarshal([]byte(parts[3]), &value) // a broken string is no key
		// A password such as "test" may be the value of other members too.
		if command, ok := commands[value]; ok && len(redact.InValue(parts[2], value)) > 0 {
			return parts[1] + jsonedit.Quote(command)
		}
		return source
	})
	var scrubbed strings.Builder
	for line := range strings.Lines(text) { // so that only a line that holds a key can change
		scrubbed.WriteString(mentions.Text(line))
	}
	return scrubbed.String()
}
