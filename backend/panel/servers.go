package panel

import (
	"patchbay/backend/edit"
	"patchbay/backend/live"
	"patchbay/backend/present"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// Servers holds the actions on a card, and what its side pane shows.
type Servers struct {
	screens     screens
	files       *live.Files
	connections *live.Connections
}

// Reconnect starts a server afresh.
func (s *Servers) Reconnect(id string) error { return s.connections.Reconnect(id) }

// Disconnect stops a server in this window only.
func (s *Servers) Disconnect(id string) error {
	server, err := s.screens.board.Server(id)
	if err != nil {
		return err
	}
	err = s.connections.Disconnect(id)
	s.files.Note("Disconnected "+server.Name+".", s.connections.DisconnectStep(id))
	return err
}

// Waiting shows what the servers that wait for approval would run.
func (s *Servers) Waiting() []view.Waiting { return s.screens.mask.Review(s.connections.Waiting()) }

// Approve lets waiting servers run, if they are still as Waiting showed them.
func (s *Servers) Approve(keys []string) (view.Done, error) {
	return present.Done(s.files.Apply(s.connections.Approve(keys)))
}

// Acknowledge clears the marks on a server's tools, if they are still as the card with that stamp showed them.
func (s *Servers) Acknowledge(id string, detailStamp int) error {
	return s.connections.Acknowledge(id, detailStamp)
}

// Adjust switches a server on or off, or changes how its tools are exposed.
func (s *Servers) Adjust(id string, wanted view.Adjustment) (view.Done, error) {
	return present.Done(s.files.Apply(edit.Adjust(id, wanted)))
}

// AdjustAll is Adjust for several servers, as one change with one Undo.
func (s *Servers) AdjustAll(ids []string, wanted view.Adjustment) (view.Done, error) {
	return present.Done(s.files.Apply(edit.AdjustAll(ids, wanted)))
}

// Duplicate copies a server under a free name in the same file.
func (s *Servers) Duplicate(id string) (view.Done, error) {
	return present.Done(s.files.Apply(edit.Duplicate(id)))
}

// Rename renames a server and its overrides.
func (s *Servers) Rename(id, name string) (view.Done, error) {
	return present.Done(s.files.Apply(edit.Rename(id, name)))
}

// Remove deletes servers, their overrides and, if asked, their sign-ins, as one change with one Undo.
func (s *Servers) Remove(ids []string, withSignIns bool) (view.Done, error) {
	return present.Done(s.files.Apply(edit.RemoveAll(ids, withSignIns)))
}

// Impact says what else renaming or removing some servers would change.
func (s *Servers) Impact(ids []string) (view.Impact, error) {
	return present.Impact(s.files.Plans(), ids)
}

// Details returns a server's tools and configuration, with the rules that a change in some place would edit.
func (s *Servers) Details(id string, where view.Where) (view.Details, error) {
	screen, version := s.screens.withVersion()
	server, err := screen.Server(id)
	if err != nil {
		return view.Details{}, err
	}
	details := screen.Details(server, where, version)
	if where == view.Everywhere {
		plans := s.files.Plans()
		details.OtherFiles = plans.OverridesInForce(server.Server)
		details.CanHideDestructive = present.CanHideDestructive(server.Tools(), plans.Policies(server.Server)...)
	}
	return details, nil
}

// PreviewRule says what setting a rule would do.
func (s *Servers) PreviewRule(id string, where view.Where, rule view.Rule) (view.RulePreview, error) {
	wanted := view.Adjustment{Where: where, Rules: []view.Rule{rule}}
	return present.RulePreview(s.files.Preview(edit.Adjust(id, wanted)))
}

// Share returns a server as JSON or as a pi command, with placeholders for its secrets.
func (s *Servers) Share(id string, asCommand bool) (view.Shared, error) {
	server, err := s.screens.board.Server(id)
	if err != nil {
		return view.Shared{}, err
	}
	return s.screens.mask.Share(s.screens.board.Plan(), server.Server, asCommand)
}

// Log returns a server's log lines after a sequence number.
func (s *Servers) Log(id string, after int) ([]view.LogLine, error) {
	server, err := s.screens.board.Server(id)
	if err != nil {
		return nil, err
	}
	lines := []view.LogLine{}
	for _, entry := range server.Log.Since(after) {
		lines = append(lines, s.screens.mask.LogLine(entry))
	}
	return lines, nil
}

// PiLog returns the newest of a server's lines in Pi's own mcp.log.
func (s *Servers) PiLog(id string) ([]view.LogLine, error) {
	screen := s.screens.now()
	server, err := screen.Server(id)
	if err != nil {
		return nil, err
	}
	content, err := safefile.Read(screen.Plan.Agent.Log(), safefile.MaxSize)
	return screen.Mask.PiLog(string(content), server.Name), err
}
