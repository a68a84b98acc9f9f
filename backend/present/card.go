package present

import (
	"cmp"
	"strings"

	"patchbay/backend/conn"
	"patchbay/backend/edit"
	"patchbay/backend/logring"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

const (
	maxChips      = 10
	maxChipLength = 200
)

// Card returns one server's card.
func (s Screen) Card(server *status.Server) view.Card {
	state, fault := s.stateOf(server)
	info, tools := server.Status.Info, server.Tools()
	masked := s.Mask.Secrets.Launch(server.Launch)
	card := view.Card{
		ID:           server.ID(),
		Name:         redact.Inert(server.Name),
		Scope:        server.Scope,
		Source:       server.Source,
		HTTP:         server.IsHTTP(),
		Target:       Target(masked, s.Mask.Short),
		Subject:      Subject(masked, s.Mask.Short),
		Title:        s.Mask.Short(cmp.Or(info.Title, info.Name)),
		Description:  s.Mask.Short(server.Description),
		Enabled:      server.Enabled,
		Exposure:     server.Exposure,
		Overridden:   server.Override.Keys(),
		Shadowed:     server.Shadowed,
		LastGood:     server.LastGood,
		Invalid:      server.Fault != nil,
		State:        state,
		Hold:         server.Hold,
		Retrying:     server.Status.Retrying,
		Problem:      s.Mask.Problem(fault),
		Places:       edit.PlacesOf(server.Server),
		ToolCount:    len(tools),
		LastSeen:     !server.IsConnected() && len(tools) > 0,
		HasResources: info.HasResources,
		HasPrompts:   info.HasPrompts,
		CanWatch:     info.CanWatch,
		ChangeCount:  len(server.Changes),
		DetailStamp:  server.Stamp,
	}
	if server.Replaces {
		card.Replaces = plan.ID(plan.Global, server.Name)
	}
	if server.Scope == plan.Extension {
		card.Extension = redact.Inert(piprobe.ExtensionName(server.Source))
	}
	if server.UsesOAuth() && server.Fault == nil {
		card.Account = accountOf(status.CredentialOf(s.Plan, server.Server))
	}
	findings := s.diagnose(server)
	if !server.RestedAt.IsZero() {
		card.RestingSince = server.RestedAt.UnixMilli()
	}
	s.addFindings(&card, server, findings)
	card.Chips, card.ExposedCount = chipsOf(tools, server.Policy)
	card.Actions = actionsOf(card, findings, edit.CanChooseWhere(s.Plan, server.Server))
	card.NextStep = nextStepOf(card, s.Plan.Workspace != "")
	s.addPackage(&card, server)
	return card
}

// chipsOf returns the first few tools, with those that reach the model ahead of the hidden, and counts the former.
func chipsOf(tools []pi.Tool, policy pi.Policy) (chips []view.Chip, exposedCount int) {
	var hidden []view.Chip
	decide := policy.Decider()
	for _, tool := range tools {
		exposure := decide(tool.Name).Exposure
		group := &hidden
		if exposure != pi.Hidden {
			exposedCount++
			group = &chips
		}
		if len(*group) < maxChips {
			*group = append(*group, chipOf(tool, exposure))
		}
	}
	chips = append(chips, hidden...)
	return chips[:min(len(chips), maxChips)], exposedCount
}

// addFindings gives a failed card its fix, and any card its warnings. The first finding of
// a server with a problem is that problem, which the card already shows.
func (s Screen) addFindings(card *view.Card, server *status.Server, findings []Diagnosis) {
	hasProblem := server.Fault != nil || server.Status.Problem != nil
	for i, diagnosis := range findings {
		mayMendFailure := card.State == view.Failed && (i == 0 || card.Invalid)
		if mayMendFailure && diagnosis.Fix != nil && card.FixID == "" {
			card.FixID = diagnosis.ID()
		}
		if !diagnosis.IsAdvice && (i > 0 || !hasProblem) {
			card.Warnings = append(card.Warnings, s.Mask.Text(diagnosis.Cause))
		}
	}
}

func chipOf(tool pi.Tool, exposure pi.Exposure) view.Chip {
	return view.Chip{Name: logring.Shorten(redact.Inert(tool.Name), maxChipLength), Exposure: exposure}
}

func accountOf(credential oauth.Credential) *view.Account {
	account := &view.Account{
		SignedIn: credential.AccessToken() != "",
		Scopes:   strings.Fields(redact.Inert(credential.Scope())),
		Renews:   credential.RefreshToken() != "",
	}
	if !credential.Expiry().IsZero() {
		account.ExpiresAt = credential.Expiry().UnixMilli()
	}
	return account
}

// stateOf returns how a server stands, and the problem behind that, not yet masked.
func (s Screen) stateOf(server *status.Server) (view.State, *problem.Problem) {
	switch {
	case server.Fault != nil:
		return view.Failed, server.Fault
	case !server.Enabled:
		return view.Disabled, nil
	case server.Hold == view.HeldForApproval:
		return view.Disconnected, awaitingApproval(server)
	case server.Hold == view.HeldForTrust:
		return view.Disconnected, status.ErrNeedsWorkspace
	case server.Hold == view.HeldByUser:
		return view.Disconnected, nil
	}
	return view.State(cmp.Or(server.Status.State, conn.Connecting)), failureOf(server)
}

// Trial returns the outcome of connecting once.
func (m Mask) Trial(found conn.Status, milliseconds int64) view.Trial {
	trial := view.Trial{State: view.State(found.State), Problem: m.Problem(found.Problem), Milliseconds: milliseconds}
	for _, tool := range found.Tools {
		trial.Tools = append(trial.Tools, redact.Inert(tool.Name))
	}
	return trial
}
