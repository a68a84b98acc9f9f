//go:build unix

package faults

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

// capped runs a command with 512 MiB of memory and 10 s of processor time, which a loaded machine does not use up.
func capped(h *kit.Home, args ...string) (output string, status int) {
	result := h.Run(
		"sh",
		append([]string{"-c", `ulimit -d 524288 && ulimit -t 10 && exec "$0" "$@"`, kit.CLI(h.T)}, args...)...)
	return result.Stdout + result.Stderr, result.Status
}

func refuses(h *kit.Home, says string, args ...string) {
	h.T.Helper()
	if output, status := capped(h, args...); status != 1 || !strings.Contains(output, says) {
		h.T.Errorf("%v: want status 1 and %q, got %d: %.400s", args, says, status, output)
	}
}

func accepts(h *kit.Home, args ...string) {
	h.T.Helper()
	if output, status := capped(h, args...); status != 0 {
		h.T.Errorf("%v: status %d: %.400s", args, status, output)
	}
}

func manyServers(count int) string {
	var entries []any
	for i := range count {
		entries = append(entries, fmt.Sprint("s", i), off)
	}
	return kit.Servers(entries...)
}

func nested(depth int) string {
	return `{"x":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
}

func broad(values int) string {
	return `{"mcpServers":{"a":{"command":"x","enabled":false,"x":[0` + strings.Repeat(",0", values-6) + "]}}}"
}

func padded(size int) string { return "{}" + strings.Repeat(" ", size-2) }

func TestAFilePastALimitIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]struct {
		make func(t *testing.T, path string)
		says string
	}{
		"size": {func(t *testing.T, path string) { kit.Write(t, path, padded(16<<20+1)) }, "limit of 16 MiB"},
		"huge": {
			func(t *testing.T, path string) {
				kit.Write(t, path, "")
				kit.OK(t, os.Truncate(path, 8<<30))
			},
			"limit of 16 MiB",
		},
		"nesting":    {func(t *testing.T, path string) { kit.Write(t, path, nested(201)) }, "200 levels"},
		"bottomless": {func(t *testing.T, path string) { kit.Write(t, path, nested(4<<20)) }, "200 levels"},
		"servers":    {func(t *testing.T, path string) { kit.Write(t, path, manyServers(2001)) }, "limit is 2000"},
		"values": {
			func(t *testing.T, path string) {
				kit.Write(t, path, broad(8_000_000))
			},
			"limit of 250000 values",
		},
		"FIFO": {
			func(t *testing.T, path string) {
				kit.OK(t, syscall.Mkfifo(path, 0o600))
			},
			"not a regular file",
		},
		"device": {
			func(t *testing.T, path string) {
				kit.OK(t, os.Symlink("/dev/zero", path))
			},
			"not a regular file",
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := kit.NewHome(t)
			fault.make(t, h.Path("other.json"))
			refuses(h, fault.says, "import", h.Path("other.json"), "--yes")
			kit.Equal(t, kit.Exists(h.Config), false)

			h.Project("a", off)
			h.Trust(true)
			kit.OK(t, os.Rename(h.Path("other.json"), h.Config))
			before := must(os.Lstat(h.Config))
			refuses(h, fault.says, "list")
			refuses(h, fault.says, "add", "b", "--", "x")
			refuses(h, fault.says, "doctor", "--fix", "--yes")
			s := h.Open().Current()
			kit.Contains(t, kit.JSON(s.Notices), fault.says)
			kit.Equal(t, []any{s.Order, os.SameFile(before, must(os.Lstat(h.Config)))}, []any{[]string{projectA}, true})
		})
	}
}

func TestAFileAtALimitIsReadAndCannotGrowPastIt(t *testing.T) {
	h := newHome(t)
	for says, content := range map[string]string{
		"limit of 16 MiB":        padded(16 << 20),
		"limit is 2000":          manyServers(2000),
		"limit of 250000 values": broad(250_000),
		"":                       nested(200),
	} {
		kit.Write(t, h.Config, content)
		accepts(h, "list")
		if says != "" {
			refuses(h, says, "add", "one-more", "--", "x")
			kit.Equal(t, kit.Read(t, h.Config) == content, true)
		}
	}
}

func TestClaudeCodesFileHasALargerLimit(t *testing.T) {
	h := newHome(t)
	path := h.Path(".claude.json")
	kit.Write(t, path, padded(64<<20))
	accepts(h, "import", path)
	kit.OK(t, os.Truncate(path, 64<<20+1))
	refuses(h, "limit of 64 MiB", "import", path)
}

func TestTOMLCannotHideItsNesting(t *testing.T) {
	h := newHome(t)
	const depth = 4 << 20
	for _, content := range []string{
		"x = " + strings.Repeat("[", depth),
		"# 5\" disk\nx = " + strings.Repeat("[", depth),
		"y = '\"'\nx = " + strings.Repeat("{a=", depth),
		"[mcp_servers" + strings.Repeat(".a", depth) + "]",
		"mcp_servers" + strings.Repeat(`."a"`, depth/2) + " = 1",
	} {
		kit.Write(t, h.Path("config.toml"), content)
		refuses(h, "200 levels", "import", h.Path("config.toml"))
	}
}

func TestTOMLHasALimitOnItsKeys(t *testing.T) {
	h := newHome(t)
	var keys strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&keys, "k%d = '[.,'\n", i)
	}
	kit.Write(t, h.Path("config.toml"), keys.String())
	accepts(h, "import", h.Path("config.toml"))
	kit.Write(t, h.Path("config.toml"), keys.String()+"more = 1")
	refuses(h, "limit of 40000 keys", "import", h.Path("config.toml"))
}

func TestALongPasteIsRefused(t *testing.T) {
	editor, command := newHome(t).Open().Editor, "x"+strings.Repeat(" ", 1<<20-1)
	kit.Equal(t, len(must(editor.Paste(command))), 1)
	kit.Problem(t, errorOf(editor.Paste(command+" ")), problem.OverLimit, "1 MiB")
}

func TestAListHasALimitOnItsBytes(t *testing.T) {
	h := newHome(t)
	h.Global("a", kit.Stdio(t, "-count", "1000", "-page", "1", "-list-bytes", "4000000"))
	refuses(h, "64 MiB", "list")
}

func TestAServerPastALimitIsRefused(t *testing.T) {
	t.Parallel()
	const message = 16 << 20
	for name, limit := range map[string]struct {
		flag  string
		most  int
		flags []string
		says  string
	}{
		"message":       {"-list-bytes", message, nil, "limit of 16 MiB"},
		"HTTP message":  {"-list-bytes", message, []string{"-http"}, "limit of 16 MiB"},
		"event message": {"-list-bytes", message, []string{"-http", "-sse"}, "limit of 16 MiB"},
		"tools":         {"-count", 20000, nil, "limit of 20000 entries"},
		"pages":         {"-count", 1000, []string{"-page", "1"}, "1000 pages"},
	} {
		t.Run(name, func(t *testing.T) {
			h := kit.NewHome(t)
			serve := func(amount int) {
				flags := append([]string{limit.flag, fmt.Sprint(amount)}, limit.flags...)
				if strings.Contains(strings.Join(flags, " "), "-http") {
					h.Global("a", object{"url": kit.ServeHTTP(t, flags...).URL})
				} else {
					h.Global("a", kit.Stdio(t, flags...))
				}
			}
			serve(limit.most)
			accepts(h, "list")
			serve(limit.most + 1)
			refuses(h, limit.says, "list")
		})
	}
}
