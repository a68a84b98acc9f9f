package redact

import "testing"

func TestCountGrowsOnlyWithWhatIsMasked(t *testing.T) {
	const token = "made-up-token-0123456789"
	var r Redactor
	r.AddFound([]Secret{{Name: "API_TOKEN", Text: token}})
	before := r.Count()
	r.Add(token)
	if r.Count() != before {
		t.Errorf("the same secret took it from %d to %d", before, r.Count())
	}
	r.Add("another-" + token)
	if r.Count() <= before || r.Text("another-"+token) != Mask {
		t.Errorf("a new secret left it at %d, and shows as %q", r.Count(), r.Text("another-"+token))
	}
}
