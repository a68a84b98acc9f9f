package edit

import (
	"slices"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/rules"
)

// An Exception is a known workspace in which a change to a global server does not hold, or may not.
type Exception struct {
	Workspace string
	Name      string // of the server
	Reason    Reason
	Tools     []string // with OwnRules, those that differ
	Only      string   // with OwnValue, the one that differs, if the change also set the other and that holds
}

// A Reason is why a workspace is an exception.
type Reason int

// The reasons. With the last two Pi follows the change for now, but the project's file could not be brought into line.
const (
	OwnEntry Reason = iota
	OwnValue        // its switch or its exposure
	OwnRules
	Untrusted
	Skipped // Pi cannot read its file, or skips its entry
)

// A goal is what a change means to hold for a global server in every workspace.
type goal struct {
	server        *plan.Server // as it is globally, afterwards
	switches      bool
	setsExposure  bool
	tools         []string
	takesAwayTool bool // it disables or hides, so a workspace that could not be checked matters
}

// Exceptions compares each known workspace with what a change has made of the global servers.
func (o Outcome) Exceptions() (exceptions []Exception) {
	goals := o.goals()
	if len(goals) == 0 {
		return nil
	}
	for _, there := range o.After.Known {
		loaded := Loaded(there)
		for _, goal := range goals {
			if exception, found := goal.exceptionIn(there, loaded[goal.server.Name]); found {
				exceptions = append(exceptions, exception)
			}
		}
	}
	return exceptions
}

// goals come from what changed outside any project, and from what was asked for even if it already held there.
func (o Outcome) goals() []*goal {
	var goals []*goal
	byName := map[string]*goal{}
	goalFor := func(server *plan.Server) *goal {
		if byName[server.Name] == nil {
			byName[server.Name] = &goal{server: server}
			goals = append(goals, byName[server.Name])
		}
		return byName[server.Name]
	}
	for _, effect := range o.Servers {
		if effect.Workspace == "" && effect.Before != nil && effect.After != nil {
			goalFor(effect.After).addEffect(effect)
		}
	}
	global := Loaded(o.After.Global)
	for _, adjusted := range o.Adjusted {
		if server := global[adjusted.Name]; adjusted.Workspace == "" && server != nil {
			goalFor(server).addRequest(adjusted)
		}
	}
	for _, goal := range goals {
		goal.settle()
	}
	return slices.DeleteFunc(goals, func(g *goal) bool { return !g.switches && !g.setsExposure && g.tools == nil })
}

func (g *goal) addEffect(effect Effect) {
	g.switches = effect.Before.Enabled != effect.After.Enabled
	g.setsExposure = effect.Before.Exposure != effect.After.Exposure
	for _, tool := range effect.Tools {
		if tool.Before == pi.Hidden || tool.After == pi.Hidden {
			g.tools = append(g.tools, tool.Name)
		}
	}
}

func (g *goal) addRequest(adjusted Adjusted) {
	g.switches = g.switches || adjusted.Enabled != nil
	g.setsExposure = g.setsExposure || adjusted.Exposure != ""
	g.takesAwayTool = g.takesAwayTool || adjusted.HideDestructive
	g.tools = append(g.tools, adjusted.Targets()...)
}

func (g *goal) settle() {
	slices.Sort(g.tools)
	g.tools = slices.Compact(g.tools)
	decide := g.server.Decider()
	isHidden := func(tool string) bool { return decide(tool).Exposure == pi.Hidden }
	disables := g.switches && !g.server.Enabled
	hidesServer := g.setsExposure && g.server.Exposure == pi.Hidden
	g.takesAwayTool = g.takesAwayTool || disables || hidesServer || slices.ContainsFunc(g.tools, isHidden)
}

func (g *goal) exceptionIn(there *plan.Plan, server *plan.Server) (exception Exception, found bool) {
	exception = Exception{Workspace: there.Workspace, Name: g.server.Name}
	if server == nil {
		return exception, false
	}
	isSkipped := server.Override == nil && there.ProjectConfig.MayOverride(server.Name)
	keepsSwitch := g.switches && server.Enabled != g.server.Enabled
	keepsExposure := g.setsExposure && server.Exposure != g.server.Exposure
	switch {
	case there.IgnoresProjectConfig():
		exception.Reason = Untrusted
		return exception, g.takesAwayTool
	case server.Scope == plan.Project:
		exception.Reason = OwnEntry
	case isSkipped:
		exception.Reason = Skipped
	case keepsSwitch || keepsExposure:
		exception.Reason = OwnValue
		if g.switches && !keepsSwitch {
			exception.Only = "exposure"
		}
		if g.setsExposure && !keepsExposure {
			exception.Only = "switch"
		}
	default:
		exception.Reason = OwnRules
		exception.Tools = g.differingTools(server)
		return exception, exception.Tools != nil
	}
	return exception, true
}

// differingTools returns those that a rule exposes otherwise in a project, or that are hidden on one side only.
func (g *goal) differingTools(server *plan.Server) (differing []string) {
	globally, here := g.server.Decider(), server.Decider()
	for _, tool := range g.tools {
		global, own := globally(tool), here(tool)
		isHiddenOnce := global.Exposure == pi.Hidden || own.Exposure == pi.Hidden
		if global.Exposure != own.Exposure && (isHiddenOnce || own.Pattern != "") {
			differing = append(differing, strings.ReplaceAll(tool, rules.AnyText, "*"))
		}
	}
	return differing
}
