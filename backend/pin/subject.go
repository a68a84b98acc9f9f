package pin

import (
	"cmp"
	"reflect"
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/conn"
	"patchbay/backend/edit"
	"patchbay/backend/footprint"
	"patchbay/backend/installs"
	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/origins"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/present"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// A subject is a server that a job works on.
type subject struct {
	pins   *Pins
	work   *job
	server *status.Server
	spec   conn.Spec
	pkg    launcher.Package
}

// A move is a new command line for a server, which has been connected to.
type move struct {
	server  plan.Server
	pkg     launcher.Package // as the entry has it now
	line    launcher.Line
	version string
	found   conn.Status

	origin      origins.Origin // to give back on unpinning
	isReinstall bool
	release     func() // lets go of its install
}

func (p *Pins) subject(work *job, id string) (subject, error) {
	// A server that was just added is still being fetched, and a second npx would get in the way of the first.
	if _, err := p.needs.Connections.Settled(work.ctx, id); err != nil || work.ctx.Err() != nil {
		return subject{}, work.explain(err)
	}
	server, spec, err := p.needs.Connections.Spec(id)
	if err != nil {
		return subject{}, err
	}
	pkg, whyNot := present.PackageOf(server.Server)
	if whyNot != nil {
		return subject{}, whyNot
	}
	safefile.EnsureFolder(spec.Dir)
	return subject{pins: p, work: work, server: server, spec: spec, pkg: pkg}, nil
}

func (s subject) step(step view.PinStep) { s.work.step(s.server.ID(), step) }

// NoticeMissing restarts the servers whose install has gone from under them, so that they fail as they would in Pi.
func NoticeMissing(pins *Pins) {
	now := pins.needs.Snapshot()
	for _, server := range now.Servers {
		if server.IsConnected() && installs.IsMissing(now.Plan.Agent, server.Launch) {
			_ = pins.needs.Connections.Reconnect(server.ID()) // it fails only if the server has gone
		}
	}
}

func (s subject) origin() (origins.Origin, error) {
	return origins.Of(s.pins.needs.Snapshot().Plan).Find(s.server.Server, s.pkg)
}

// needsReinstall reports whether the server's install is missing, or may be damaged since it exits at its start,
// or is from before an install's name showed that npx had options.
func (s subject) needsReinstall() bool {
	origin, err := s.origin()
	lacksMark := err == nil && origin.Mark != s.pkg.Mark
	if lacksMark || installs.IsMissing(s.spec.Agent, s.server.Launch) {
		return true
	}
	if !s.server.Enabled {
		return false
	}
	_, _, err = s.observe()
	return problem.Is(err, problem.Exited)
}

// source returns how the server's runner gets packages. For a pinned server, that is as it did before.
func (s subject) source() (installs.Source, error) {
	pkg := s.pkg
	if pkg.Pinning != view.Floating {
		origin, err := s.origin()
		if err != nil {
			return installs.Source{}, err
		}
		pkg, _ = launcher.ReadLine(origin.Unpinned(s.pkg)) // it is made of words that have been read
		pkg.Program = s.pkg.Program
	}
	process, err := s.spec.Process(s.work.ctx)
	return installs.Source{Package: pkg, Server: process, Expand: s.spec.Agent.ExpandHome}, err
}

// observe returns the tools and the version of the server as it is now. It starts one only if none is running.
func (s subject) observe() (tools []pi.Tool, version string, err error) {
	versionOf := func(info conn.Info) string {
		return cmp.Or(s.pkg.Version(), installs.RunningVersion(s.pkg, footprint.NewMeter().Descendants(info.PID)))
	}
	if running := s.server.Status; running.Session != nil {
		if version := versionOf(running.Info); version != "" {
			return running.Tools, version, nil
		}
	}
	s.step(view.PinStarting)
	found := conn.Inspect(s.work.ctx, s.spec, func(info conn.Info) { version = versionOf(info) })
	if found.State != conn.Connected {
		return nil, "", because("It does not start as it is.", found.Problem)
	}
	return found.Tools, version, nil
}

// moveTo gets a version of the package, as an install or through the runner, and connects to it.
func (s subject) moveTo(version string, asInstall bool) (*move, error) {
	made := &move{server: s.server.Server, pkg: s.pkg, version: version, release: func() {}}
	return made, s.prepare(made, asInstall)
}

func (s subject) reinstall() (*move, error) {
	made := &move{server: s.server.Server, pkg: s.pkg, version: s.pkg.Version(), release: func() {}, isReinstall: true}
	return made, s.prepare(made, true)
}

func (s subject) prepare(made *move, asInstall bool) (err error) {
	defer func() {
		if err != nil {
			s.pins.drop(made)
		}
	}()
	if s.pkg.Pinning != view.Floating {
		if made.origin, err = s.origin(); err != nil {
			return err
		}
	}
	if !asInstall {
		made.line = s.pkg.At(made.version)
	} else if err := s.install(made); err != nil {
		return err
	}
	if made.isReinstall && !s.server.Enabled {
		return nil // the doctor reinstalls unasked with --yes, and must not start what the user has switched off
	}
	s.step(view.PinTesting)
	spec := s.spec
	spec.Launch = made.line.In(spec.Launch)
	made.found = conn.Try(s.work.ctx, spec)
	if made.found.State == conn.Failed && made.found.Problem.Code == problem.Exited && s.server.Status.Session != nil {
		// Some servers cannot run twice, as when they listen on a port.
		back := s.pins.needs.Aside(s.server.ID())
		made.found = conn.Try(s.work.ctx, spec)
		back()
	}
	switch {
	case made.found.State == conn.Connected:
		return nil
	case made.isReinstall:
		return because("Version "+made.version+" was installed again, and still does not start.", made.found.Problem)
	}
	return because("Version "+made.version+" failed its test, so the entry is as it was.", made.found.Problem)
}

func (s subject) install(made *move) error {
	source, err := s.source()
	if err != nil {
		return err
	}
	folder := launcher.Folder(s.spec.Agent, source.Package, made.version)
	release, err := installs.Hold(folder)
	if err != nil {
		return err
	}
	made.release = release
	unlock, err := installs.Lock(s.work.ctx, folder, func() { s.step(view.PinQueued) })
	if err != nil {
		return err
	}
	defer unlock()
	s.step(view.PinInstalling)
	if err := source.Install(s.work.ctx, folder, made.version, made.isReinstall); err != nil {
		return err
	}
	program, err := source.Program(folder)
	made.line = slices.Concat(launcher.Line{launcher.Command(s.spec.Agent, folder, program)}, s.pkg.Args())
	return err
}

// because returns a failure with a sentence before its cause.
func because(sentence string, failure *problem.Problem) error {
	explained := *failure
	explained.Cause = sentence + " " + failure.Cause
	return &explained
}

// request returns the request to write the move, unless the server has been changed since it was tested.
func (m *move) request() edit.Request {
	return edit.On(m.server.ID(), func(plans edit.Plans, now plan.Server) (edit.Change, error) {
		if now.Source != m.server.Source || !reflect.DeepEqual(now.Launch, m.server.Launch) {
			return edit.Change{}, problem.New(problem.EditConflict,
				"%s was changed while it was being tested, so nothing was written.", now.Name).Try("Try again.")
		}
		edits := []change.Edit{setLine(now, m.line, "")}
		origin := m.origin
		if m.pkg.Pinning != view.Installed {
			origin.Spacing = spacingOf(plans.Current, now)
		}
		if origin.IsRecorded {
			edits = append(edits, origins.Of(plans.Current).Keep(now, origin, m.version))
		}
		return edit.Change{Edits: edits}, nil
	})
}

func argsPath(server plan.Server) []string { return []string{"mcpServers", server.Name, "args"} }

// spacingOf returns how a server's arguments are laid out, which an array that has lost items no longer shows.
func spacingOf(current *plan.Plan, server plan.Server) string {
	config, err := jsonedit.Parse(current.ConfigOf(server.Scope).Content)
	if err != nil {
		return "" // writing to the file fails too, and says why
	}
	return config.Spacing(argsPath(server)...)
}

// setLine returns the edit that gives a server a command line and, unless it is "", a spacing of its arguments.
func setLine(server plan.Server, line launcher.Line, spacing string) change.Edit {
	return change.Config(server.Source, func(config *jsonedit.Document) error {
		if err := change.Revise(config, server.Name, server.Entry, line.InEntry(server.Entry)); err != nil {
			return err
		}
		config.SetSpacing(spacing, argsPath(server)...)
		return nil
	})
}
