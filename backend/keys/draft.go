package keys

import (
	"context"
	"slices"

	"patchbay/backend/doctor"
	"patchbay/backend/jsonedit"
	"patchbay/backend/keychain"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/safefile"
	"patchbay/backend/teamfile"
	"patchbay/backend/view"
)

// A form is a draft and what decides where its keys go.
type form struct {
	choices view.KeyChoices
	entry   *jsonedit.Object
	saved   *jsonedit.Object // what the same file has for the server now, if anything
	// A project's file that a team shares, or that has no keychain to turn to, prefers variables.
	prefersVariables bool
}

func idOf(slot keychain.Slot) string { return slot.Field + "." + slot.Key }

// placeOf decides where a key that is written out goes. One that the file already holds stays unless the user
// says otherwise, since an edit changes only what it must.
func (f form) placeOf(key keychain.Key) view.KeyPlace {
	if chosen := f.choices.Places[idOf(key.Slot)]; chosen != "" {
		return chosen
	}
	isNew := key.In(f.saved) != key.In(f.entry)
	if f.choices.All || (f.choices.ByDefault && isNew && !f.prefersVariables && key.Check() == nil) {
		return view.InKeychain
	}
	return view.InFile
}

// incoming returns the keys that go to the keychain.
func (f form) incoming() []keychain.Key {
	stays := func(key keychain.Key) bool { return f.placeOf(key) != view.InKeychain }
	return slices.DeleteFunc(keychain.Literals(f.entry), stays)
}

// outgoing returns the commands whose keys go back to the file.
func (f form) outgoing() map[keychain.Slot]keychain.Command {
	commands := map[keychain.Slot]keychain.Command{}
	for slot, command := range keychain.Commands(f.entry) {
		if f.choices.Places[idOf(slot)] == view.InFile {
			commands[slot] = command
		}
	}
	return commands
}

func (v *Vault) formOf(draft view.Draft, entry *jsonedit.Object) form {
	f := form{choices: draft.Keys, entry: entry}
	if server, ok := v.needs.Snapshot().Plan.Entry(draft.ID); ok && server.Scope == draft.Scope {
		f.saved = jsonedit.AsObject(server.Entry)
	}
	if draft.Scope == plan.Project && draft.Keys.ByDefault && keychain.Literals(entry) != nil {
		f.prefersVariables = v.TeamFile().IsShared() || v.Absent() != nil
	}
	return f
}

// TeamFile asks git about the open workspace's mcp.json.
func (v *Vault) TeamFile() teamfile.File {
	current := v.needs.Snapshot().Plan
	if current.Workspace == "" {
		return teamfile.File{}
	}
	return teamfile.File{
		Sharing:   teamfile.Ask(context.Background(), pi.ProjectConfig(current.Workspace), v.needs.Env()),
		Home:      current.Agent.Home,
		Workspace: current.Workspace,
	}
}

// Surroundings returns what the doctor needs to know of git and the keychain.
func (v *Vault) Surroundings() doctor.Surroundings {
	chain := v.Keychain()
	surroundings := doctor.Surroundings{CheckKey: chain.Checker(), Helper: chain.Helper}
	if workspace := v.needs.Snapshot().Plan.Workspace; safefile.Exists(pi.ProjectConfig(workspace)) {
		surroundings.Team = v.TeamFile()
	}
	return surroundings
}

// Absent says why there is no keychain, or is nil if there is one, even a locked one.
func (v *Vault) Absent() *problem.Problem {
	if _, err := v.Keychain().Names(); problem.Is(err, problem.KeychainAbsent) {
		return problem.From(err)
	}
	return nil
}

// Review says what saving a draft would do with the secrets in its entry.
func (v *Vault) Review(draft view.Draft, entry *jsonedit.Object) view.KeyReview {
	f := v.formOf(draft, entry)
	review := view.KeyReview{Keys: v.draftKeys(draft, f)}
	if review.Keys != nil {
		review.Absent = v.Absent()
	}
	if inline, ok := redact.Inline(redact.Literals(entry)); ok {
		review.Inline = "The secret in \"" + inline.Field + "\" stays in the file. " + redact.WhyInline
	}
	if draft.Scope != plan.Project || pi.IsOverride(entry) { // a blank form reads as an override
		return review
	}
	entry = keychain.AsIfMoved(entry, f.incoming())
	for slot := range f.outgoing() {
		entry = slot.With(entry, "")
	}
	for _, finding := range v.TeamFile().Added(draft.Name, f.saved, entry) {
		review.Personal = append(review.Personal, *v.needs.Mask.Problem(finding.Problem))
	}
	return review
}

func (v *Vault) draftKeys(draft view.Draft, f form) (keys []view.DraftKey) {
	for _, key := range keychain.Literals(f.entry) {
		keys = append(keys, view.DraftKey{
			ID:      idOf(key.Slot),
			Label:   redact.Inert(key.Key),
			Place:   f.placeOf(key),
			Problem: v.needs.Mask.Secrets.Problem(key.Check()),
		})
	}
	if !keychain.IsMentioned(f.entry) {
		return keys
	}
	current := v.needs.Snapshot().Plan
	edited, _ := current.Entry(draft.ID)
	isEdited := func(user keychain.User) bool { return user.Path == edited.Source && user.Server == edited.Name }
	uses, check, outgoing := v.usesReader()(), v.Keychain().Checker(), f.outgoing()
	for slot, command := range keychain.Commands(f.entry) {
		key := view.DraftKey{
			ID:         idOf(slot),
			Label:      redact.Inert(slot.Key),
			Place:      view.InKeychain,
			StoredAs:   command.Name,
			SharedWith: namesOf(slices.DeleteFunc(slices.Clone(uses[command.Name]), isEdited)),
			Problem:    v.needs.Mask.Problem(check(command)),
		}
		if _, leaves := outgoing[slot]; leaves {
			key.Place = view.InFile
		}
		keys = append(keys, key)
	}
	return keys
}

// A Placement carries out the choices for a draft's keys.
type Placement struct {
	Transfer *keychain.Transfer // nil if the keychain is not needed

	server   string
	incoming []keychain.Key
	outgoing map[keychain.Slot]keychain.Command
}

// Place prepares to save a draft. It fails if a key is to go to a keychain that is absent or stays locked.
func (v *Vault) Place(draft view.Draft, entry *jsonedit.Object) (placement Placement, err error) {
	f := v.formOf(draft, entry)
	placement = Placement{server: draft.Name, incoming: f.incoming(), outgoing: f.outgoing()}
	if len(placement.incoming) > 0 || len(placement.outgoing) > 0 {
		placement.Transfer, err = v.Begin()
	}
	return placement, err
}

// Entry returns an entry with its keys in their places. A value that someone else has changed since the form was
// read is left as they wrote it.
func (p Placement) Entry(entry *jsonedit.Object) (_ *jsonedit.Object, err error) {
	if p.Transfer == nil {
		return entry, nil
	}
	wasNotChosen := func(key keychain.Key) bool { return !slices.Contains(p.incoming, key) }
	incoming := slices.DeleteFunc(keychain.Literals(entry), wasNotChosen)
	for slot, command := range p.outgoing {
		if now, _ := keychain.Parse(slot.In(entry)); now == command {
			if entry, err = p.Transfer.MoveOut(entry, slot, command); err != nil {
				return nil, err
			}
		}
	}
	return p.Transfer.MoveIn(p.server, entry, incoming)
}
