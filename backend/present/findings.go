package present

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"patchbay/backend/doctor"
	"patchbay/backend/forecast"
	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/version"
	"patchbay/backend/view"
)

// A Diagnosis is a finding and the server, if any, that it is about.
type Diagnosis struct {
	doctor.Finding
	Server       plan.Server
	CanReinstall bool
}

// ID identifies the diagnosis for as long as its cause stays.
func (d Diagnosis) ID() string { return Digest(d.Server.ID(), d.Code, d.Path, d.Cause) }

// Digest returns a short fingerprint of some values, by which a preview is recognised later.
func Digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return fmt.Sprintf("%x", sum[:8])
}

func (s Screen) doctor() doctor.Doctor {
	return doctor.Doctor{Plan: s.Plan, Handler: s.Extensions.Handler, Getenv: s.Env.Get, Surroundings: s.Surroundings}
}

func (s Screen) diagnose(server *status.Server) (diagnoses []Diagnosis) {
	info := server.Status.Info
	observed := doctor.Observed{
		Connected:    server.IsConnected(),
		Tools:        server.Status.Tools,
		OffersOthers: info.HasResources || info.HasPrompts,
		Problem:      failureOf(server),
	}
	for _, finding := range s.doctor().Server(server.Server, observed) {
		diagnoses = append(diagnoses, Diagnosis{Finding: finding, Server: server.Server})
	}
	if needsReinstall(server) {
		diagnoses[0].CanReinstall = true // the first is the failure
	}
	return diagnoses
}

// diagnoseOnDisk also finds the missing install of a server that is off, which no connection can show.
func (s Screen) diagnoseOnDisk(server *status.Server) []Diagnosis {
	diagnoses := s.diagnose(server)
	if server.Enabled || server.Fault != nil {
		return diagnoses
	}
	if missing := s.doctor().MissingInstall(server.Launch); missing != nil {
		finding := doctor.Finding{Problem: missing, Path: server.Source}
		diagnoses = append(diagnoses, Diagnosis{Finding: finding, Server: server.Server})
	}
	return diagnoses
}

// Diagnoses returns all that is wrong in the files and the connections.
func (s Screen) Diagnoses() (all []Diagnosis) {
	for _, finding := range s.doctor().Files() {
		all = append(all, Diagnosis{Finding: finding})
	}
	for _, fault := range nonNil(s.ShellFault, s.Extensions.Fault) {
		all = append(all, Diagnosis{Finding: doctor.Finding{Problem: fault}})
	}
	for _, server := range s.Servers {
		all = append(all, s.diagnoseOnDisk(server)...)
	}
	return all
}

// Findings returns one server's problems or, with no ID, all of them, errors first.
func (s Screen) Findings(id string, version pi.Version) []view.Finding {
	var diagnoses []Diagnosis
	if id == "" {
		diagnoses = s.Diagnoses()
		servers, _ := s.offers()
		conditions := s.conditions(version)
		for _, warning := range forecast.Predict(servers, conditions).Warnings(conditions.Settings) {
			diagnoses = append(diagnoses, Diagnosis{Finding: doctor.Finding{Problem: warning}})
		}
	} else if server, err := s.Server(id); err == nil {
		diagnoses = s.diagnoseOnDisk(server)
	}
	findings := []view.Finding{}
	for _, diagnosis := range diagnoses {
		findings = append(findings, s.Mask.Finding(diagnosis))
	}
	slices.SortStableFunc(findings, gravestFirst)
	return findings
}

func gravestFirst(a, b view.Finding) int {
	order := []view.Severity{view.Error, view.Warning, view.Advice}
	return cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity))
}

// Finding returns one entry of the Problems list.
func (m Mask) Finding(d Diagnosis) view.Finding {
	shown := m.Problem(d.Problem)
	finding := view.Finding{
		ID:       d.ID(),
		Code:     d.Code,
		Severity: view.Warning,
		Cause:    shown.Cause,
		Evidence: shown.Evidence,
		Remedy:   shown.Remedy,
		Path:     d.Path,

		CanReinstall: d.CanReinstall || d.Code == problem.InstallMissing,
	}
	if d.IsAdvice {
		finding.Severity = view.Advice
	} else if d.IsError {
		finding.Severity = view.Error
	}
	if d.Server.Scope != "" {
		finding.Server = redact.Inert(d.Server.Name)
		finding.CardID = d.Server.ID()
	}
	if d.Fix != nil {
		finding.Fix = d.Fix.Label
	}
	return finding
}

// Diagnostics returns a report on one server or, with no ID, on all, to pass on to someone who helps.
func (s Screen) Diagnostics(id string, piVersion pi.Version) string {
	var report strings.Builder
	fmt.Fprintf(&report, "Patchbay %s on %s/%s, ", version.Number, runtime.GOOS, runtime.GOARCH)
	fmt.Fprintf(&report, "Pi %s\n", cmp.Or(piVersion, "not found"))
	fmt.Fprintf(&report, "Agent folder: %s\n", s.Plan.Agent.Dir)
	fmt.Fprintf(&report, "Workspace: %s (trusted: %t)\n", s.Plan.Workspace, s.Plan.Trust.Trusted)
	for _, found := range s.Findings(id, piVersion) {
		fmt.Fprintf(&report, "\n%s %s %s: %s\n", found.Severity, found.Code, found.Server, found.Cause)
		fmt.Fprintln(&report, found.Evidence)
	}
	for _, server := range s.Servers {
		if id == "" || id == server.ID() {
			s.reportOn(&report, server)
		}
	}
	separator := string(filepath.Separator)
	return strings.ReplaceAll(report.String(), s.Plan.Agent.Home+separator, "~"+separator)
}

func (s Screen) reportOn(report *strings.Builder, server *status.Server) {
	const logLines = 30
	state, _ := s.stateOf(server)
	fmt.Fprintf(report, "\n## %s: %s, %d tools\n", redact.Inert(server.ID()), state, len(server.Status.Tools))
	fmt.Fprintln(report, s.Mask.Entry(server.Entry))
	isTraffic := func(entry logring.Entry) bool { return entry.Kind == logring.Sent || entry.Kind == logring.Received }
	output := slices.DeleteFunc(server.Log.Since(0), isTraffic)
	for _, entry := range output[max(0, len(output)-logLines):] {
		fmt.Fprintf(report, "%s: %s\n", entry.Kind, s.Mask.LogLine(entry).Text)
	}
}
