package panel

import (
	"slices"

	"patchbay/backend/view"
)

// Context says what the model is given.
type Context struct{ screens screens }

// Heaviest returns what Pi's first request would give the model, with only the costliest of the declared tools.
func (c *Context) Heaviest(count int) view.Context {
	screen, version := c.screens.withVersion()
	context := screen.Context(version)
	slices.SortStableFunc(context.Declared, func(a, b view.Declared) int { return b.Tokens - a.Tokens })
	context.Declared = context.Declared[:min(max(count, 0), len(context.Declared))]
	return context
}

// Savings returns the tokens that each exposure would save, for a server or for one of its tools.
func (c *Context) Savings(id, tool string) map[string]int {
	screen, version := c.screens.withVersion()
	return screen.Savings(id, tool, version)
}
