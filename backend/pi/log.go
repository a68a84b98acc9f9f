package pi

import (
	"path/filepath"
	"strings"
	"time"
)

// Log returns the path of the file in which Pi keeps servers' log notifications.
func (a Agent) Log() string { return filepath.Join(a.Dir, "mcp.log") }

// A LogEntry is one message in that file.
type LogEntry struct {
	Time time.Time
	Text string
}

// LogEntries returns one server's messages from the file's content.
// Each starts "TIME [server] ", and its further lines are indented.
func LogEntries(content, server string) []LogEntry {
	var entries []LogEntry
	var at time.Time
	ours := false
	for line := range strings.Lines(content) {
		text := strings.TrimRight(line, "\r\n")
		if !strings.HasPrefix(line, " ") {
			stamp, rest, _ := strings.Cut(text, " ")
			text, ours = strings.CutPrefix(rest, "["+server+"] ")
			if ours {
				at, _ = time.Parse(time.RFC3339, stamp)
			}
		}
		if ours {
			entries = append(entries, LogEntry{at.Local(), text})
		}
	}
	return entries
}
