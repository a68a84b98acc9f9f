package importer

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/problem"
	"patchbay/backend/toolfilter"
	"patchbay/backend/words"
)

// Many clients switch servers and tools off outside the entry, and in several files. Each file is applied on its own,
// so it can only hide: no file can allow what another denies. That is why an untrusted project's may be read too.

// denials collects what a client keeps from one server, in its entry and outside it.
type denials struct {
	*Server
	source  *source
	filters []toolfilter.Filter // a tool is reachable only if all of them allow it
}

// A settingsFile is one of a client's files, as far as it bears on servers.
type settingsFile struct {
	root  *jsonedit.Object
	label string // its path, for the user
	fault error
}

// settingsFiles returns the source itself, and then the other files at some places.
func (d *denials) settingsFiles(places ...string) []settingsFile {
	own := settingsFile{root: d.source.root, label: d.source.label(d.source.path)}
	return append([]settingsFile{own}, d.otherFiles(places...)...)
}

// otherFiles returns the files that exist at some places, but for the source. A file that cannot be read may deny
// anything, so it switches the server off.
func (d *denials) otherFiles(places ...string) (files []settingsFile) {
	for _, place := range places {
		for _, file := range d.source.filesAt(place) {
			if file.fault == nil {
				files = append(files, file)
				continue
			}
			d.Entry.Set("enabled", false)
			cause := problem.From(file.fault).Cause
			d.warn("It arrives switched off, since %s may deny it and cannot be read. %s", file.label, cause)
		}
	}
	return files
}

// filesAt reads the files at a place once for all of a source's servers. {source} is the source's own folder.
func (s *source) filesAt(place string) []settingsFile {
	if files, isRead := s.settings[place]; isRead || s.path == "" {
		return files
	}
	paths := s.machine.paths(place, s.workspace())
	if name, isBeside := strings.CutPrefix(place, "{source}/"); isBeside {
		paths = []string{under(filepath.Dir(s.path), name)}
	}
	var files []settingsFile
	for _, path := range paths {
		if path == s.path {
			continue
		}
		if root, err := s.load(path); root != nil || err != nil {
			files = append(files, settingsFile{root: root, label: s.label(path), fault: err})
		}
	}
	if s.settings == nil {
		s.settings = map[string][]settingsFile{}
	}
	s.settings[place] = files
	return files
}

func (s *source) label(path string) string {
	if path == "" {
		return "The snippet"
	}
	if rest, isInHome := strings.CutPrefix(path, s.machine.Home+string(filepath.Separator)); isInHome {
		return filepath.Join("~", rest)
	}
	return path
}

// switchOff makes the server arrive switched off, as a file of settings has it.
func (d *denials) switchOff(file settingsFile) {
	if d.Entry.Get("enabled") != false {
		d.Entry.Set("enabled", false)
		d.note("%s switches it off, and it stays off.", file.label)
	}
}

// restrict hides the tools that a filter denies, and says where that comes from.
func (d *denials) restrict(origin string, filter toolfilter.Filter) {
	filter = d.simplified(filter)
	if len(filter) == 0 {
		return
	}
	d.filters = append(d.filters, filter)
	if filter[0].Pattern == "*" {
		d.warn("%s denies all of its tools, and they stay hidden.", origin)
	} else {
		d.note("%s denies some of its tools, and they stay hidden.", origin)
	}
}

// prefixedRules returns the rules for a pattern over names that a client makes of a prefix and a tool's name.
func prefixedRules(pattern, prefix string, allows bool) (filter toolfilter.Filter) {
	for _, tool := range toolfilter.AfterPrefix(pattern, prefix) {
		filter = append(filter, toolfilter.Rule{Pattern: tool, Allows: allows})
	}
	return filter
}

// notInName matches what Claude Code and OpenCode replace by _ in the names that their rules use.
var notInName = lazyPattern(`[^\w-]`)

// widened returns a filter over such names as one over the tools' own. A _ may stand for a dot, and a ? for any one
// character. Pi has only *, so a denial gets that for both, and an allowance with a ? is left out.
func (d *denials) widened(filter toolfilter.Filter) (wide toolfilter.Filter) {
	var widened, leftOut []string
	for _, rule := range d.simplified(filter) {
		pattern := toolfilter.Tidy(anyCharacter.Replace(rule.Pattern))
		switch {
		case rule.Allows && strings.Contains(rule.Pattern, "?"):
			leftOut = append(leftOut, rule.Pattern)
			continue
		case !rule.Allows && pattern != rule.Pattern:
			widened = append(widened, rule.Pattern+" became "+pattern)
			rule.Pattern = pattern
		}
		wide = append(wide, rule)
	}
	if widened != nil {
		const note = "%s lets _ stand for a dot and Pi's only wildcard is *, so these may hide more: %s."
		d.note(note, d.source.client.Name, words.SomeOf(widened))
	}
	if leftOut != nil {
		d.note("Pi has no ? in a rule, so the tools that only %s allows are hidden.", words.SomeOf(leftOut))
	}
	return wide
}

var anyCharacter = strings.NewReplacer("_", "*", "?", "*")

// maxPatterns limits the wildcard rules in one list, since each must be compared with every other.
const maxPatterns = 500

// simplified returns a filter without the rules that change nothing. One past the limit denies every tool.
func (d *denials) simplified(filter toolfilter.Filter) toolfilter.Filter {
	patterns := 0
	for _, rule := range filter {
		if rule.IsPattern() {
			patterns++
		}
	}
	if patterns > maxPatterns {
		d.warn("A list for it has more than the limit of %d wildcard rules, so all its tools are hidden.", maxPatterns)
		return toolfilter.Deny("*")
	}
	return filter.Simplified()
}

// allowedTools returns the patterns for an allowlist, in which search(query) means search.
func (d *denials) allowedTools(names []string) (patterns []string) {
	for _, name := range names {
		if d.source.client.exactTools && strings.Contains(name, "*") {
			d.warn("%s reads no wildcard in a list of tools, so %q allows nothing.", d.source.client.Name, name)
			continue
		}
		tool, _, _ := strings.Cut(name, "(")
		patterns = append(patterns, tool)
	}
	return patterns
}

// lazyPattern compiles an expression on first use, which keeps it out of the program's start-up.
func lazyPattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// objectsIn returns the objects in a JSON array.
func objectsIn(list any) (objects []*jsonedit.Object) {
	items, _ := list.([]any)
	for _, item := range items {
		if object := jsonedit.AsObject(item); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}
