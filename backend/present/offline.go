package present

import (
	"slices"

	"patchbay/backend/doctor"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// aboutThisMachine are the problems that a sound file has on a machine that is not set up for its servers.
var aboutThisMachine = []string{
	problem.VariableUnset,
	problem.ProgramNotFound,
	problem.FolderMissing,
	problem.KeychainAbsent,
	problem.KeychainLocked,
	problem.KeyMissing,
}

// OfflineFindings returns the plan's problems that show without running anything. What a project's server lacks on
// this machine is only advice, so that a CI job with no keys and no servers installed can check the project's file.
func (s Screen) OfflineFindings() []view.Finding {
	s.Servers = nil
	for _, server := range s.Plan.Servers {
		s.Mask.Secrets.AddFound(redact.InEntry(server.Entry)) // the core has not read an untrusted project's
		s.Servers = append(s.Servers, &status.Server{Server: server})
	}
	diagnoses := s.Diagnoses()
	for _, server := range s.Plan.Servers {
		if server.Fault != nil || !server.Enabled {
			continue
		}
		for _, fault := range s.doctor().Preflight(server.Launch, s.Env) {
			finding := doctor.Finding{Problem: fault, IsError: true, Path: server.Source}
			diagnoses = append(diagnoses, Diagnosis{Finding: finding, Server: server})
		}
	}
	findings := []view.Finding{}
	for _, diagnosis := range diagnoses {
		if diagnosis.Server.Scope == plan.Project && slices.Contains(aboutThisMachine, diagnosis.Code) {
			diagnosis.IsAdvice = true
		}
		findings = append(findings, s.Mask.Finding(diagnosis))
	}
	slices.SortStableFunc(findings, gravestFirst)
	return findings
}
