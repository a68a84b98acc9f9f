package panel

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/conn"
	"patchbay/backend/doctor"
	"patchbay/backend/forecast"
	"patchbay/backend/logring"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/version"
	"patchbay/backend/view"
)

// Doctor lists problems and mends them.
type Doctor struct{ p *Panel }

// Doctor returns that facet.
func (p *Panel) Doctor() *Doctor { return &Doctor{p} }

// A diagnosis is a finding and the server, if any, that it is about.
type diagnosis struct {
	doctor.Finding
	server plan.Server
}

func (d diagnosis) id() string {
	return digestOf(d.server.ID(), d.Code, d.Path, d.Cause)
}

func digestOf(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return fmt.Sprintf("%x", sum[:8])
}

// examiner returns the doctor for the current plan. The caller holds p.mu.
func (p *Panel) examiner() doctor.Doctor {
	env := p.options.Env
	if isClosed(p.ready) { // the login shell's, which servers get
		env = p.env
	}
	return doctor.Doctor{Plan: p.plan, Handler: p.handler, Getenv: env.Get}
}

func (l *link) observed() doctor.Observed {
	info := l.status.Info
	return doctor.Observed{
		Connected:    l.status.State == conn.Connected,
		Tools:        l.status.Tools,
		OffersOthers: info.HasResources || info.HasPrompts,
		Problem:      l.status.Problem,
	}
}

// diagnoses returns the findings for one server or, with no ID, all that come from files and connections.
func (p *Panel) diagnoses(id string) (all []diagnosis) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if id == "" {
		for _, finding := range p.examiner().Files() {
			all = append(all, diagnosis{Finding: finding})
		}
		for _, fault := range []*problem.Problem{p.shellFault, p.extensions.in(p.plan).fault} {
			if fault != nil {
				all = append(all, diagnosis{Finding: doctor.Finding{Problem: fault}})
			}
		}
	}
	for _, server := range p.plan.Servers {
		if id == "" || id == server.ID() {
			for _, finding := range p.examiner().Server(server, p.links[server.ID()].observed()) {
				all = append(all, diagnosis{finding, server})
			}
		}
	}
	return all
}

func (p *Panel) findingOf(d diagnosis) view.Finding {
	shown := p.shown(d.Problem)
	finding := view.Finding{
		ID:       d.id(),
		Code:     d.Code,
		Severity: "warning",
		Cause:    shown.Cause,
		Evidence: shown.Evidence,
		Remedy:   shown.Remedy,
		Path:     d.Path,
	}
	if d.IsError {
		finding.Severity = "error"
	}
	if d.server.Scope != "" {
		finding.Server, finding.CardID = redact.Inert(d.server.Name), d.server.ID()
	}
	if d.Fix != nil {
		finding.Fix = d.Fix.Label
	}
	return finding
}

// Findings returns one server's problems or, with no ID, all of them, errors first.
func (d *Doctor) Findings(id string) []view.Finding {
	d.p.survey()
	diagnoses := d.p.diagnoses(id)
	if id == "" {
		conditions := d.p.conditions()
		servers, _ := d.p.offers()
		for _, warning := range forecast.Predict(servers, conditions).Warnings(conditions.Settings) {
			diagnoses = append(diagnoses, diagnosis{Finding: doctor.Finding{Problem: warning}})
		}
	}
	findings := []view.Finding{}
	for _, diagnosis := range diagnoses {
		findings = append(findings, d.p.findingOf(diagnosis))
	}
	slices.SortStableFunc(findings, func(a, b view.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return findings
}

// choices returns what the user has chosen that keeps servers from the model. The window has these as banners.
func (p *Panel) choices() []*problem.Problem {
	current := p.Plan()
	choices := []*problem.Problem{forecast.SwitchedOff(current.Preferences("")), p.replacement()}
	if ignored := ignoredNote(current); ignored != "" {
		choices = append(choices, problem.New(problem.Untrusted, "%s", ignored))
	}
	return slices.DeleteFunc(choices, func(choice *problem.Problem) bool { return choice == nil })
}

// Notes returns those choices in words, for a command.
func (d *Doctor) Notes() []string {
	notes := []string{}
	for _, choice := range d.p.choices() {
		notes = append(notes, d.p.shown(choice).Cause)
	}
	return notes
}

// PreviewFix returns what the fixes of some findings, all in one file, would change.
func (d *Doctor) PreviewFix(findingIDs []string) (view.FixPreview, error) {
	_, unlock := d.p.lockFiles()
	defer unlock()
	preview, _, err := d.p.fixing(findingIDs)
	return preview, err
}

func (p *Panel) fixing(findingIDs []string) (view.FixPreview, doctor.Fix, error) {
	fixable := map[string]diagnosis{}
	for _, d := range slices.Backward(p.diagnoses("")) {
		if d.Fix != nil {
			fixable[d.id()] = d
		}
	}
	var edits []change.Edit
	for _, id := range findingIDs {
		if d, ok := fixable[id]; ok {
			edits = append(edits, d.Fix.Edit)
		}
	}
	if edits == nil || len(edits) < len(findingIDs) {
		return view.FixPreview{}, doctor.Fix{}, problem.New(problem.NotFound, "That problem is no longer there.")
	}
	first := fixable[findingIDs[0]]
	fix, preview := doctor.Fix{
		Mode: first.Fix.Mode,
		Edit: change.Together(edits),
	}, view.FixPreview{
		Finding: p.findingOf(first),
	}
	if len(edits) > 1 {
		preview.Finding.Server = Counted(len(edits), "server")
	}
	if fix.Mode != 0 {
		preview.Diff = fmt.Sprintf("-mode %04o\n+mode %04o\n", p.Plan().ConfigMode, fix.Mode)
		return preview, fix, nil
	}
	receipt, err := change.Preview(fix.Edit)
	preview.Diff, preview.Digest = p.diffOf(receipt), digestOf(receipt)
	return preview, fix, err
}

// Fix mends the findings, if the preview with that digest still holds. The file's old text is kept in a private backup.
func (d *Doctor) Fix(findingIDs []string, digest string) (view.Done, error) {
	return d.p.perform(func(current *plan.Plan) (deed, error) {
		preview, fix, err := d.p.fixing(findingIDs)
		if err == nil && preview.Digest != digest {
			err = problem.New(problem.EditConflict, "The file has changed since the preview, so nothing was written.")
		}
		if err != nil {
			return deed{}, err
		}
		path := preview.Finding.Path
		if fix.Mode != 0 {
			chmod := func(mode os.FileMode) func(func() error) error {
				return func(func() error) error { return os.Chmod(path, mode) }
			}
			return deed{
				message:    "Made " + path + " private.",
				around:     chmod(fix.Mode),
				aroundUndo: chmod(current.ConfigMode),
			}, nil
		}
		return deed{
			message: fmt.Sprintf("Fixed %s.", cmp.Or(preview.Finding.Server, path)),
			edits:   []change.Edit{fix.Edit},
			backUp:  path,
		}, nil
	})
}

// TestMinimal connects once with only the basic variables and the entry's own.
func (d *Doctor) TestMinimal(id string) (view.Trial, error) {
	l, _, err := d.p.connectable(id)
	if err != nil {
		return view.Trial{}, err
	}
	return d.p.try(l.server, true)
}

// Diagnostics returns a report on one server or, with no ID, on all, with secrets masked.
func (d *Doctor) Diagnostics(id string) string {
	const logLines = 30
	p, current := d.p, d.p.Plan()
	var report strings.Builder
	fmt.Fprintf(
		&report,
		"Patchbay %s on %s/%s, Pi %s\nAgent folder: %s\nWorkspace: %s (trusted: %t)\n",
		version.Number,
		runtime.GOOS,
		runtime.GOARCH,
		cmp.Or(p.conditions().Version, "not found"),
		current.Agent.Dir,
		current.Workspace,
		current.Trust.Trusted,
	)
	for _, finding := range d.Findings(id) {
		fmt.Fprintf(
			&report,
			"\n%s %s %s: %s\n%s\n",
			finding.Severity,
			finding.Code,
			finding.Server,
			finding.Cause,
			finding.Evidence,
		)
	}
	for _, server := range current.Servers {
		if l, err := p.inspect(server.ID()); err == nil && (id == "" || id == server.ID()) {
			state, _ := p.stateOf(&l)
			fmt.Fprintf(
				&report,
				"\n## %s: %s, %d tools\n%s\n",
				redact.Inert(server.ID()),
				state,
				len(l.status.Tools),
				p.entryText(server.Entry),
			)
			output := slices.DeleteFunc(
				l.log.Since(0),
				func(entry logring.Entry) bool { return entry.Kind == logring.Sent || entry.Kind == logring.Received },
			)
			for _, entry := range output[max(0, len(output)-logLines):] {
				fmt.Fprintf(&report, "%s: %s\n", entry.Kind, p.logLine(entry).Text)
			}
		}
	}
	separator := string(os.PathSeparator)
	return strings.ReplaceAll(report.String(), current.Agent.Home+separator, "~"+separator)
}
