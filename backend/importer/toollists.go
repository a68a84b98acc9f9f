package importer

import (
	"fmt"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/toolfilter"
)

// isNameList reports whether a value is a list that holds nothing but text.
func isNameList(value any) bool {
	items, isList := value.([]any)
	return isList && !slices.ContainsFunc(items, func(item any) bool { _, isText := item.(string); return !isText })
}

func (c *conversion) toolList(key string, value any) []string {
	if !isNameList(value) {
		c.Unusable = fmt.Sprintf("%q is not a list of names, so it is unclear which tools are allowed.", key)
	}
	return jsonedit.NewObject().Set(key, value).Texts(key)
}

func (c *conversion) allow(key string, value any) {
	if filter := c.denials.simplified(
		toolfilter.Only(c.denials.allowedTools(c.toolList(key, value))...),
	); len(
		filter,
	) > 0 {
		c.denials.filters = append(c.denials.filters, filter)
		c.note("%s became rules that hide every other tool.", key)
	}
}

func (c *conversion) deny(key string, value any) {
	if denied := c.toolList(key, value); len(denied) > 0 {
		c.denials.filters = append(c.denials.filters, c.denials.simplified(toolfilter.Deny(denied...)))
		c.note("Denied tools became hidden.")
	}
}

// tools converts a list of names, which is an allowlist, or settings by name, of which only "off" can be carried.
func (c *conversion) tools(key string, value any) {
	if isNameList(value) {
		c.allow(key, value)
		return
	}
	var denied []string
	settings := jsonedit.AsObject(value)
	for tool, setting := range settings.All() {
		if setting == false || jsonedit.AsObject(setting).Get("enabled") == false {
			denied = append(denied, tool)
		}
	}
	c.deny(key, jsonedit.List(denied))
	if settings == nil || len(denied) < settings.Len() {
		c.drop(key, WhyLost(key))
	}
}

func (c *conversion) directTools(key string, value any) {
	c.direct = c.Original.Texts(key)
	if value == true {
		c.set(c.Entry, "exposure", string(pi.Direct))
	}
	c.note("directTools became the exposure.")
}

// applyToolLists writes the lists as rules. An allowlist ends in a rule that hides the rest, so that a later change of
// the server's exposure reveals nothing.
func (c *conversion) applyToolLists() {
	if len(c.denials.filters)+len(c.direct) == 0 {
		return
	}
	server, _ := pi.Validate("name", c.Entry)
	decide := server.Decider()
	for _, tool := range c.direct {
		if decide(tool).Exposure == pi.Hidden {
			c.drop("directTools", tool+" is hidden, and stays so.")
		} else {
			server.Rules = append(server.Rules, pi.Rule{Pattern: tool, Exposure: pi.Direct})
		}
	}
	if !setRules(c.Entry, server.Policy, c.denials.filters...) {
		c.note(overlapNote)
	}
}

const overlapNote = "Two of its tool patterns overlap in a way that Pi's rules cannot state, so more may be hidden."

// setRules gives an entry the rules of a policy, restricted by some filters, and reports whether they are exact.
func setRules(entry *jsonedit.Object, policy pi.Policy, filters ...toolfilter.Filter) bool {
	allExact := true
	for _, filter := range filters {
		var isExact bool
		policy, isExact = filter.Restrict(policy)
		allExact = allExact && isExact
	}
	if len(policy.Rules) > 0 {
		entry.Set("toolExposure", change.RulesObject(policy.Rules))
	}
	return allExact
}
