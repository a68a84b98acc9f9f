package doctor

import (
	"slices"

	"patchbay/backend/problem"
)

// checkSignIns returns the findings about stored sign-ins that no known server uses, whose tokens may still be valid.
// Those that are described alike make one finding.
func (d Doctor) checkSignIns() (findings []Finding) {
	for _, slot := range d.UnusedSignIns {
		unused := problem.New(problem.SignInUnused, "No server uses the stored sign-in for %s.", slot.Describe()).
			Try("Delete it, unless it is for a project that Patchbay does not know or trust.")
		at := slices.IndexFunc(findings, func(other Finding) bool { return *other.Problem == *unused })
		if at < 0 {
			at = len(findings)
			findings = append(findings, Finding{
				Problem:  unused,
				IsAdvice: true,
				Path:     d.Plan.Credentials.Path,
				Fix:      &Fix{Label: "Delete the sign-in"},
			})
		}
		findings[at].Fix.SignOuts = append(findings[at].Fix.SignOuts, slot)
	}
	return findings
}
