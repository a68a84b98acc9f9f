package plan

import (
	"bytes"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
)

// A File is one of Pi's files as last read. The zero File was not read at all.
type File struct {
	Path    string
	Target  string           // Path with its links resolved
	Content []byte           // nil if it is missing
	Root    *jsonedit.Object // with a Fault, the last good content, if any
	Fault   *problem.Problem // why Pi cannot use it
}

// ReadFile reads a file. If previous is the same file, unchanged content is not
// parsed again, and broken content keeps the last good Root.
func ReadFile(path string, format pi.Format, previous File) File {
	if previous.Path != path {
		previous = File{Path: path}
	}
	previous.Target = safefile.RealPath(path)
	content, err := safefile.ReadJSON(path)
	if err != nil {
		previous.Content = nil
		previous.Fault = problem.From(err)
		return previous
	}
	return previous.holding(content, format)
}

// holding returns the file as it would be read if it had some content.
func (f File) holding(content []byte, format pi.Format) File {
	if content != nil && safefile.Same(content, f.Content) {
		return f
	}
	_, root, err := format.Open(content)
	f.Content = content
	f.Fault = problem.From(err)
	if err == nil {
		f.Root = root
	}
	return f
}

// Entries returns the file's servers by name, as last read without a fault.
func (f File) Entries() *jsonedit.Object { return f.Root.Object("mcpServers") }

// MayOverride reports whether a project file overrides a global server, or is broken and mentions it.
func (f File) MayOverride(name string) bool {
	if f.Fault != nil {
		return bytes.Contains(f.Content, []byte(jsonedit.Quote(name)))
	}
	return pi.IsOverride(f.Entries().Get(name))
}

// Loaded returns what Pi reads from the file, which is nothing if it is broken.
func (f File) Loaded() *jsonedit.Object {
	if f.Fault != nil {
		return nil
	}
	return f.Root
}
