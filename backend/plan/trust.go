package plan

import "patchbay/backend/pi"

// Trust is whether a workspace's own files are loaded, and why.
type Trust struct {
	Trusted bool
	Basis   Basis
	Folder  string   // the folder that a saved decision names
	Gated   []string // what the workspace holds that needs trust
}

// A Basis is what trust, or the lack of it, rests on.
type Basis string

// The bases of trust.
const (
	Undecided  Basis = "undecided"
	Saved      Basis = "saved"
	ThisWindow Basis = "window"
	ByDefault  Basis = "default" // defaultProjectTrust
	Unreadable Basis = "unreadable"
)

// TrustIn returns the trust in any workspace, without looking inside it.
// windowTrust holds the decisions that were not saved.
func (p *Plan) TrustIn(workspace string, windowTrust map[string]bool) Trust {
	if workspace == "" {
		return Trust{Basis: Undecided}
	}
	if trusted, ok := windowTrust[workspace]; ok {
		return Trust{Trusted: trusted, Basis: ThisWindow}
	}
	if p.TrustStore.Fault != nil {
		return Trust{Basis: Unreadable}
	}
	if decision, ok := pi.NearestDecision(pi.Decisions(p.TrustStore.Root), workspace); ok {
		return Trust{Trusted: decision.Trusted, Basis: Saved, Folder: decision.Folder}
	}
	if fallback := p.Settings.Loaded().Text("defaultProjectTrust"); fallback == "always" || fallback == "never" {
		return Trust{Trusted: fallback == "always", Basis: ByDefault}
	}
	return Trust{Basis: Undecided}
}
