package teamfile

import (
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// checkPaths finds the absolute paths into this user's home or checkout. They make one finding, with one fix,
// because what a relative command or argument means depends on cwd.
func (f File) checkPaths(entry *jsonedit.Object) Finding {
	before := f.personalValues(entry)
	if len(before) == 0 {
		return Finding{}
	}
	cause := problem.New(problem.TeamPath, "%s, and it holds a path that exists only on this machine.", f.Reason()).
		Seen(strings.Join(before, "\n"))
	mended := f.withPortablePaths(entry)
	if len(f.personalValues(mended)) == len(before) {
		return Finding{Problem: cause.Try("Pi expands ~ only at the start of command, cwd and each argument. " +
			"Pass the path in env as ${NAME}, or move the server to the global file.")}
	}
	return Finding{Problem: cause.Try("Write it from ~, or relative to the workspace."), Mended: mended}
}

// personalValues returns the values that name a place in this user's home or checkout.
func (f File) personalValues(entry *jsonedit.Object) []string {
	values := append([]string{entry.Text("command"), entry.Text("cwd")}, entry.Texts("args")...)
	for _, value := range keychain.Slots(entry) {
		if _, isKey := keychain.Parse(value); !isKey { // which has a finding of its own
			values = append(values, value)
		}
	}
	return slices.DeleteFunc(values, func(value string) bool {
		return !mentions(value, f.Home) && !mentions(value, f.Checkout)
	})
}

// mentions reports whether text holds a path that starts at a folder.
func mentions(text, folder string) bool {
	if folder == "" || folder == filepath.Dir(folder) { // a container's user may have / for a home
		return false
	}
	// Padding gives a path at either end a neighbour to check.
	pieces := strings.Split(" "+filepath.ToSlash(text)+" ", filepath.ToSlash(folder))
	for i := 1; i < len(pieces); i++ {
		before, after := pieces[i-1], pieces[i]
		before = strings.TrimRight(before, "/") // as in file:// and sqlite:///
		if before != "" && isAny(before[len(before)-1], ` ="',;:!`) && after != "" && isAny(after[0], `/ "',;:`) {
			return true
		}
	}
	return false
}

func isAny(char byte, chars string) bool { return strings.IndexByte(chars, char) >= 0 }

// withPortablePaths rewrites the paths for which Pi has a form that means the same for everyone.
func (f File) withPortablePaths(entry *jsonedit.Object) *jsonedit.Object {
	mended := entry.Clone()
	folder := pi.Agent{Home: f.Home}.ExpandHome(entry.Text("cwd")) // where the server runs
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(f.Workspace, folder)
	}
	for field, from := range map[string]string{"cwd": f.Workspace, "command": folder, "args": folder} {
		if entry.Has(field) {
			mended.Set(field, jsonedit.MapStrings(entry.Get(field), func(_, text string) string {
				return f.portable(text, from)
			}))
		}
	}
	// A server may resolve a relative path in a variable against any folder, so only the home's is rewritten.
	for slot, value := range keychain.Slots(entry) {
		_, inCheckout := within(f.Checkout, value)
		if rest, inHome := within(f.Home, value); inHome && !inCheckout {
			mended = slot.With(mended, "${HOME}"+rest)
		}
	}
	return mended
}

// portable returns a path, alone or after --flag=, as seen from a folder. Other text comes back as it is.
func (f File) portable(text, from string) string {
	flag, path := "", text
	if name, value, ok := strings.Cut(text, "="); ok && strings.HasPrefix(name, "-") {
		flag, path = name+"=", value
	}
	if mentions(path, f.Checkout) {
		rest, isPath := within(f.Checkout, path)
		_, runsInCheckout := within(f.Checkout, from)
		relative, err := filepath.Rel(from, path)
		isList := strings.ContainsAny(rest, ":,;") // as Docker's mounts, which must be absolute
		if !isPath || isList || !runsInCheckout || err != nil {
			return text
		}
		relative = filepath.ToSlash(relative)
		if first, _, _ := strings.Cut(relative, "/"); first != "." && first != ".." {
			relative = "./" + relative // a bare name would be looked up on PATH
		}
		return flag + relative
	}
	if rest, inHome := within(f.Home, path); inHome && flag == "" {
		return "~" + rest
	}
	return text
}

// within returns what follows a folder in a path that starts at it.
func within(folder, path string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(filepath.ToSlash(path), filepath.ToSlash(folder))
	return rest, ok && folder != "" && (rest == "" || rest[0] == '/')
}
