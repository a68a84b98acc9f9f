package usage

import (
	"fmt"
	"strings"
	"time"

	"patchbay/backend/forecast"
	"patchbay/backend/pi"
	"patchbay/backend/view"
	"patchbay/backend/words"
)

// Adjustment returns the change that a proposal asks for.
func (p Proposal) Adjustment(where view.Where) view.Adjustment {
	adjustment := view.Adjustment{Where: where}
	if p.Kind == view.SwitchOff {
		adjustment.Enabled = new(false)
	}
	for _, tool := range p.tools {
		adjustment.Rules = append(adjustment.Rules, view.Rule{Pattern: tool, Exposure: p.exposure()})
	}
	return adjustment
}

func (p Proposal) exposure() pi.Exposure {
	if p.Kind == view.MakeDirect {
		return pi.Direct
	}
	return pi.Codemode
}

// predict returns the forecast after some proposals.
func (s Setup) predict(proposals []Proposal) forecast.Forecast {
	var servers []forecast.Server
	for _, subject := range s.Subjects {
		server, isOn := subject.Server, true
		for _, p := range proposals {
			if p.ServerID != server.ID {
				continue
			}
			isOn = isOn && p.Kind != view.SwitchOff
			for _, tool := range p.tools {
				server.Policy = server.WithRule(pi.Rule{Pattern: tool, Exposure: p.exposure()})
			}
		}
		if isOn {
			servers = append(servers, server)
		}
	}
	return forecast.Predict(servers, s.Conditions)
}

// appraise fills in a proposal's saving, and reports whether it would do what it is for: moving a tool to codemode
// must save tokens, a tool made direct must be declared, and nothing that stays may go out of reach.
func (s Setup) appraise(p *Proposal, before forecast.Forecast) bool {
	after := s.predict([]Proposal{*p})
	if after.Count(forecast.Unreachable) > before.Count(forecast.Unreachable) {
		return false
	}
	p.Saving = saving([]Proposal{*p}, before, after)
	switch p.Kind {
	case view.MakeCodemode:
		return p.Saving.Tokens > 0
	case view.MakeDirect:
		return after.Count(forecast.Declared) > before.Count(forecast.Declared)
	}
	return true
}

// Saving returns what some proposals save together. That is not the sum of each one's, since Pi's own tools
// go only with the last server that needs them.
func (s Setup) Saving(proposals []Proposal) view.Saving {
	return saving(proposals, s.predict(nil), s.predict(proposals))
}

// A burden is what some proposals do to the machine.
type burden struct {
	spared, awaited time.Duration // of starting servers
	memory          int64
	unmeasured      []string // the servers that are not running
}

func burdenOf(proposals []Proposal) (b burden) {
	for _, p := range proposals {
		delaysPrompt := p.Kind == view.MakeDirect && !p.subject.Uses(pi.Direct) // Pi waits for such servers
		if p.Kind != view.SwitchOff && !delaysPrompt {
			continue
		}
		measured := p.subject.Footprint()
		switch {
		case measured.Start == 0:
			b.unmeasured = append(b.unmeasured, p.Server)
		case delaysPrompt:
			b.awaited = max(b.awaited, measured.Start)
		default:
			b.spared += measured.Start
			b.memory += measured.Memory
		}
	}
	return b
}

func saving(proposals []Proposal, before, after forecast.Forecast) view.Saving {
	b := burdenOf(proposals)
	tokens := before.Total.Sum() - after.Total.Sum()
	return view.Saving{
		Tokens:      tokens,
		StartMs:     int((b.spared - b.awaited).Milliseconds()),
		MemoryBytes: b.memory,
		Text:        strings.Join(append([]string{describeTokens(tokens)}, b.describe()...), " · "),
	}
}

func describeTokens(saved int) string {
	switch {
	case saved > 0:
		return "Saves about " + words.Counted(saved, "token") + " a request"
	case saved < 0:
		return "Adds about " + words.Counted(-saved, "token") + " a request"
	}
	return "Same tokens"
}

func (b burden) describe() (parts []string) {
	if b.spared > 0 {
		parts = append(parts, shortDuration(b.spared)+" less starting")
	}
	if b.memory > 0 {
		parts = append(parts, fmt.Sprintf("%d MiB less memory", max(1, b.memory>>20)))
	}
	if b.awaited > 0 {
		parts = append(parts, "the first prompt waits "+shortDuration(b.awaited))
	}
	switch {
	case len(b.unmeasured) > 0:
		return append(parts, "start time and memory not measured for "+words.SomeOf(b.unmeasured)+" (not running)")
	case len(parts) == 0:
		return []string{"same start time and memory"}
	case b.memory == 0:
		return append(parts, "same memory")
	}
	return parts
}

func shortDuration(length time.Duration) string {
	if length < time.Second {
		return fmt.Sprintf("%d ms", max(1, length.Milliseconds()))
	}
	return fmt.Sprintf("%.1f s", length.Seconds())
}
