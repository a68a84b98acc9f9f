package live

import (
	"strings"
	"testing"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// Entries of a project's file. The user's own file has the server "on", and "off", which is disabled.
const (
	runsX       = `"a": {"command": "x"}`
	runsY       = `"a": {"command": "y"}`
	renamedY    = `"b": {"command": "y"}`
	disabledX   = `"a": {"command": "x", "enabled": false}`
	disabledY   = `"a": {"command": "y", "enabled": false}`
	switchesOn  = `"off": {"enabled": true}`
	switchesOff = `"off": {"enabled": false}`
	missingFile = "missing"
	brokenFile  = "broken"
)

// A session follows approvals through a series of plans, with no files.
type session struct {
	approvals Approvals
	current   *plan.Plan
}

func fileWith(path, entries string) plan.File {
	switch entries {
	case missingFile:
		return plan.File{Path: path}
	case brokenFile:
		return plan.File{Path: path, Content: []byte("{"), Fault: problem.New(problem.FileSyntax, "It is broken.")}
	}
	content := []byte(`{"mcpServers": {` + entries + `}}`)
	root, _ := jsonedit.ParseValue(content)
	return plan.File{Path: path, Content: content, Root: jsonedit.AsObject(root)}
}

func (s *session) read(project plan.File, written ...change.Write) {
	global := fileWith("global", `"on": {"command": "g"}, "off": {"command": "h", "enabled": false}`)
	next := &plan.Plan{
		Trust:         plan.Trust{Trusted: project.Path != ""},
		Config:        global,
		ProjectConfig: project,
		Servers:       plan.Merge(global, project),
	}
	s.approvals = s.approvals.After(s.current, next, written)
	s.current = next
}

func (s *session) waiting() (servers []plan.Server) {
	for _, server := range s.current.Servers {
		if server.Enabled && s.approvals.Hold(s.current, server) == view.HeldForApproval {
			servers = append(servers, server)
		}
	}
	return servers
}

type event func(*session)

func pull(entries string) event { return func(s *session) { s.read(fileWith("shop", entries)) } }

func write(entries string) event {
	return func(s *session) {
		file := fileWith("shop", entries)
		s.read(file, change.Write{Path: file.Path, Before: s.current.ProjectConfig.Content, After: file.Content})
	}
}

func openOther(s *session) { s.read(fileWith("blog", runsY)) }
func loseTrust(s *session) { s.read(plan.File{}) }

func approve(s *session) {
	for _, server := range s.waiting() {
		s.approvals = s.approvals.with([]string{s.approvals.Key(server)}, approved)
	}
}

func TestWhatWaitsForApproval(t *testing.T) {
	for name, c := range map[string]struct {
		events  []event // the first opens the workspace
		waiting string
	}{
		"what is there on opening":    {[]event{pull(runsX + "," + switchesOn)}, ""},
		"what is there on trusting":   {[]event{loseTrust, pull(runsX)}, ""},
		"a new entry":                 {[]event{pull(""), pull(runsX)}, "a"},
		"a new launch":                {[]event{pull(runsX), pull(runsY)}, "a"},
		"a new description":           {[]event{pull(runsX), pull(`"a": {"command": "x", "description": "d"}`)}, ""},
		"an approved launch":          {[]event{pull(runsX), pull(runsY), approve}, ""},
		"a launch that comes back":    {[]event{pull(runsX), pull(runsY), pull(runsX)}, ""},
		"the user's own edit":         {[]event{pull(runsX), write(runsY)}, ""},
		"an edit of a waiting entry":  {[]event{pull(""), pull(runsX), write(runsY)}, "a"},
		"a rename of a waiting entry": {[]event{pull(""), pull(runsY), write(renamedY)}, "b"},
		"its removal and Undo":        {[]event{pull(""), pull(runsY), write(""), write(runsY)}, "a"},
		"a repair of the file":        {[]event{pull(""), pull(brokenFile), write(runsY)}, "a"},
		"a mended invalid entry": {
			[]event{pull(`"b": {"command": 1}`), pull(`"a": {"command": 2}`), write(runsY)}, "a",
		},

		"an entry that is switched on":     {[]event{pull(disabledX), pull(runsX)}, "a"},
		"one that the user switches on":    {[]event{pull(disabledX), write(runsX)}, ""},
		"one that the user switched off":   {[]event{pull(runsX), write(disabledX), pull(runsX)}, "a"},
		"one that changed while off":       {[]event{pull(disabledX), pull(disabledY), write(runsY)}, "a"},
		"one with a disabled copy":         {[]event{pull(disabledY + "," + renamedY), pull(renamedY)}, ""},
		"a global server switched on":      {[]event{pull(""), pull(switchesOn)}, "off"},
		"the same, once approved":          {[]event{pull(""), pull(switchesOn), approve, pull(switchesOn)}, ""},
		"the same, by the user":            {[]event{pull(""), write(switchesOn)}, ""},
		"the same, after the user said no": {[]event{pull(switchesOn), write(switchesOff), pull(switchesOn)}, "off"},
		"the same, over a slow save":       {[]event{pull(switchesOn), pull(missingFile), pull(switchesOn)}, ""},
		"a global server that is on":       {[]event{pull(""), pull(`"on": {"enabled": true}`)}, ""},

		"trust that goes and comes back":    {[]event{pull(runsX), pull(runsY), loseTrust, pull(runsY)}, "a"},
		"a pull while trust is away":        {[]event{pull(runsX), loseTrust, pull(runsY)}, "a"},
		"a visit to another workspace":      {[]event{pull(runsX), pull(runsY), openOther, pull(runsY)}, "a"},
		"the same launch in that other one": {[]event{pull(runsX), pull(runsY), openOther}, ""},
	} {
		s := &session{current: &plan.Plan{}}
		for _, happen := range c.events {
			happen(s)
		}
		var names []string
		for _, server := range s.waiting() {
			names = append(names, server.Name)
		}
		if got := strings.Join(names, " "); got != c.waiting {
			t.Errorf("%s: %q waits, want %q", name, got, c.waiting)
		}
	}
}
