package proc

import (
	"errors"
	"strings"
)

// BatchCommandLine returns the cmd.exe command line that runs a Windows .cmd or
// .bat launcher with its arguments intact.
func BatchCommandLine(script string, args []string) (string, error) {
	words := make([]string, 0, 1+len(args))
	for _, word := range append([]string{script}, args...) {
		if strings.ContainsAny(word, "\r\n") {
			return "", errors.New("a .cmd launcher cannot take an argument with a line break")
		}
		words = append(words, quoteForBatch(word))
	}
	return `cmd.exe /e:on /v:off /d /s /c "` + strings.Join(words, " ") + `"`, nil
}

// quoteForBatch keeps the whole word inside quotes, where & | < > ^ are plain, through both cmd.exe's reading and the
// launcher's %*.
func quoteForBatch(word string) string {
	// An empty expansion before each % keeps cmd.exe from reading %NAME% as a variable.
	parts := strings.Split(strings.ReplaceAll(word, "%", "%%cd:~,%"), `"`)
	for i, part := range parts {
		// A quote follows each part, and backslashes before a quote must be doubled.
		backslashes := part[len(strings.TrimRight(part, `\`)):]
		parts[i] = part + backslashes
	}
	return `"` + strings.Join(parts, `""`) + `"`
}
