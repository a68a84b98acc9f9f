package sessions

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

const (
	usualHeader   = 512
	maxHeader     = 64 << 10
	byteOrderMark = "\uFEFF"
)

// ErrNotSession means that a file does not start with a session's header.
var ErrNotSession = errors.New("not a session file")

// A Header is the first line of a session file.
type Header struct {
	ID        string
	Version   int
	Started   time.Time
	Workspace string // the folder that Pi ran in
	IsFork    bool   // it may repeat entries of another session
}

func parseHeader(line string) (Header, error) {
	line = strings.TrimPrefix(line, byteOrderMark)
	if !gjson.Valid(line) || gjson.Get(line, "type").Str != "session" {
		return Header{}, ErrNotSession
	}
	fields := gjson.Parse(strings.Clone(line)) // the line may be in a buffer that is used again
	return Header{
		ID:        fields.Get("id").Str,
		Version:   max(1, int(fields.Get("version").Int())), // the first version named none
		Started:   fields.Get("timestamp").Time(),
		Workspace: fields.Get("cwd").Str,
		IsFork:    fields.Get("parentSession").Str != "",
	}, nil
}

// readHeader reads little more of a file than its first line.
func readHeader(path string) (Header, error) {
	file, _, err := open(path)
	if err != nil {
		return Header{}, err
	}
	defer file.Close()
	line, _ := bufio.NewReaderSize(io.LimitReader(file, maxHeader), usualHeader).ReadString('\n')
	return parseHeader(line)
}

// open opens a regular file for reading.
func open(path string) (*os.File, fs.FileInfo, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a FIFO would block the open
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil, errors.Join(ErrNotSession, err, file.Close())
	}
	return file, info, nil
}

// folderName returns the name of the folder for a workspace under a nested root.
// Several workspaces can share one, since a separator and a hyphen come out the same.
func folderName(workspace string) string {
	flat := strings.NewReplacer("/", "-", `\`, "-", ":", "-").Replace(strings.TrimPrefix(workspace, "/"))
	return "--" + flat + "--"
}

// UsualFolder returns where Pi saves a workspace's sessions unless the user has chosen a folder.
func UsualFolder(agentDir, workspace string) string {
	return filepath.Join(agentDir, "sessions", folderName(workspace))
}
