package live

import (
	"testing"

	"patchbay/backend/view"
	"patchbay/tests/kit"
)

func TestToolsAreFoundByNameAndServer(t *testing.T) {
	h := newHome(t)
	h.Global(
		"git", kit.Stdio(t, "-tools", "unread_files,read_file_lines,log"),
		"disk", kit.Stdio(t, "-tools", "read_file,git_status"),
	)
	w := h.Open()
	w.State("global:git", view.Connected)
	w.State("global:disk", view.Connected)
	for query, want := range map[string][]string{
		"Read File": {"disk read_file", "git read_file_lines", "git unread_files"},
		"git: read": {"git read_file_lines", "git unread_files"},
		"git":       {"disk git_status", "git unread_files", "git read_file_lines", "git log"},
		"nothing":   nil,
		" ":         nil,
	} {
		var got []string
		for _, tool := range w.Feed.FindTools(query) {
			got = append(got, tool.Server+" "+tool.Name)
		}
		kit.Equal(t, got, want)
	}
}
