package keychain

import (
	"regexp"
	"slices"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/plan"
)

// A User is a server that reads a key.
type User struct {
	Path   string // of its file
	Server string // "" if the file is too broken to tell
}

// Uses maps the name of each key that some files read to its users.
type Uses map[string][]User

var mention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` secret get (` + namePattern + `)`) })

// UsesIn returns the uses in some mcp.json files. It errs towards too many, since they keep keys from being
// deleted: a command within a longer one counts, and so does any mention in a file that does not parse.
func UsesIn(files ...plan.File) Uses {
	uses := Uses{}
	for _, file := range files {
		if file.Fault != nil {
			uses.add(User{Path: file.Path}, string(jsonedit.DecodeText(file.Content)))
			continue
		}
		for server, entry := range file.Entries().All() {
			jsonedit.MapStrings(entry, func(_, text string) string {
				uses.add(User{Path: file.Path, Server: server}, text)
				return text
			})
		}
	}
	return uses
}

// IsMentioned reports whether an entry reads any key.
func IsMentioned(entry any) bool { return mention().MatchString(jsonedit.Compact(entry)) }

func (u Uses) add(user User, text string) {
	for _, match := range mention().FindAllStringSubmatch(text, -1) {
		if name := match[1]; !slices.Contains(u[name], user) {
			u[name] = append(u[name], user)
		}
	}
}

// OnlyBy returns the names of the keys that some servers read and no other does, sorted.
func (u Uses) OnlyBy(some ...User) (names []string) {
	for name, users := range u {
		if !slices.ContainsFunc(users, func(user User) bool { return !slices.Contains(some, user) }) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
