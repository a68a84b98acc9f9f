package rules

import (
	"slices"
	"strings"
	"testing"

	"patchbay/backend/pi"
)

// policy reads "direct: a=hidden b*=direct": the server's exposure, then its rules.
func policy(text string) pi.Policy {
	exposure, rest, _ := strings.Cut(text, ":")
	return pi.Policy{Exposure: pi.Exposure(exposure), Rules: list(rest)}
}

func list(text string) (rules []pi.Rule) {
	for word := range strings.FieldsSeq(text) {
		pattern, exposure, _ := strings.Cut(word, "=")
		rules = append(rules, pi.Rule{Pattern: pattern, Exposure: pi.Exposure(exposure)})
	}
	return rules
}

func expect(t *testing.T, got pi.Policy, want string) {
	t.Helper()
	if wanted := policy(want); got.Exposure != wanted.Exposure || !slices.Equal(got.Rules, wanted.Rules) {
		t.Errorf("got %v, want %s", got, want)
	}
}

var tools = []pi.Tool{{Name: "read_file"}, {Name: "write_file", Destructive: true}, {Name: "list_dir"}}

func TestApply(t *testing.T) {
	set := func(text string) Edit { return Edit{Set: list(text)} }
	for name, c := range map[string]struct {
		before string
		edit   Edit
		after  string
	}{
		"names are set in place or added": {
			":a=direct b=direct", set("a=hidden c=hidden"), ":a=hidden b=direct c=hidden",
		},
		"no exposure removes a rule":      {":a=direct b*=direct", set("a= b*= absent= x*="), ":"},
		"a name precedes its pattern":     {":*=hidden", set("a=direct"), ":a=direct *=hidden"},
		"a pattern precedes its cover":    {":*=hidden", set("get_*=direct"), ":get_*=direct *=hidden"},
		"hiding precedes an overlap":      {":*_file=direct", set("write_*=hidden"), ":write_*=hidden *_file=direct"},
		"exposing does not":               {":write_*=hidden", set("*_file=direct"), ":write_*=hidden *_file=direct"},
		"a narrower rule is an exception": {":get_*=direct", set("*=hidden"), ":get_*=direct *=hidden"},
		"a rule that now hides moves up":  {":*_file=direct w*=deferred", set("w*=hidden"), ":w*=hidden *_file=direct"},
		"neighbours swap": {
			":a*=direct *b=hidden", Edit{Swap: &Swap{"*b", "a*"}}, ":*b=hidden a*=direct",
		},
		"a stale swap does nothing": {
			":a*=direct *b=hidden", Edit{Swap: &Swap{"a*", "*b"}}, ":a*=direct *b=hidden",
		},
		"exposure leaves rules alone": {"codemode:a=codemode", Edit{Exposure: pi.Direct}, "direct:a=codemode"},
		"allowed tools follow the server": {
			"codemode:a=codemode b=direct c=hidden *=hidden",
			Edit{Exposure: pi.Deferred},
			"deferred:a=deferred b=direct c=hidden *=hidden",
		},
		"all move if none was following": {
			"codemode:a=direct *=hidden", Edit{Exposure: pi.Deferred}, "deferred:a=deferred *=hidden",
		},
		"hiding the server hides them all": {
			"codemode:a=codemode b=direct *=hidden",
			Edit{Exposure: pi.Hidden},
			"hidden:a=hidden b=hidden *=hidden",
		},
		"showing it again reveals none": {
			"hidden:a=hidden *=hidden", Edit{Exposure: pi.Direct}, "direct:a=hidden *=hidden",
		},
		"hiding destructive tools closes the list": {
			"codemode:*_file=direct old=deferred x*=hidden",
			Edit{HideDestructive: true, Tools: tools},
			"codemode:old=deferred x*=hidden read_file=direct write_file=hidden list_dir=codemode *=hidden",
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, c.edit.Apply(policy(c.before)), c.after) })
	}
}

// No tools are known in these, so the patterns alone must be right.
func TestCarry(t *testing.T) {
	set := func(text string) Edit { return Edit{Set: list(text)} }
	for name, c := range map[string]struct {
		global, project string
		edit            Edit
		after           string
	}{
		"hiding precedes the project's overlap": {
			":", ":*_file=direct", set("edit_*=hidden"), ":edit_*=hidden *_file=direct",
		},
		"and drops its narrower rules": {
			":", ":edit_a=direct edit_b*=direct", set("edit_*=hidden"), ":edit_*=hidden",
		},
		"but keeps a global exception": {
			":get*=direct", ":get*=deferred x*=direct", set("*=hidden"), ":get*=deferred *=hidden",
		},
		"its own hiding of a name stays": {":", ":a=hidden", set("a=direct"), ":a=hidden"},
		"and of a pattern": {
			":", ":*_key=hidden", set("get_*=direct"), ":*_key=hidden get_*=direct",
		},
		"and its own allowlist": {":", ":*=hidden", set("get_*=direct a=direct"), ":*=hidden"},
		"a shared hiding is lifted": {
			":a=hidden b*=hidden", ":a=hidden b*=hidden", set("a=direct b*="), ":a=direct",
		},
		"removal spares its own rule": {
			":a=direct b*=direct", ":a=hidden b*=hidden", set("a= b*="), ":a=hidden b*=hidden",
		},
		"a swap of strangers changes nothing": {
			":write_*=hidden list_*=deferred",
			":write_*=hidden *_file=direct list_*=deferred",
			Edit{Swap: &Swap{"list_*", "write_*"}},
			":write_*=hidden *_file=direct list_*=deferred",
		},
		"a swap that decides is repeated": {
			":*_file=direct w*=hidden",
			":*_file=direct a=direct w*=hidden",
			Edit{Swap: &Swap{"w*", "*_file"}},
			":w*=hidden *_file=direct a=direct",
		},
		"hiding the server drops its exposing rules": {
			"codemode:a=direct",
			"codemode:a=deferred b*=direct",
			Edit{Exposure: pi.Hidden},
			"hidden:a=deferred",
		},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, c.edit.Carry(Project{Policy: policy(c.project)}, policy(c.global), true).Policy, c.after)
		})
	}
}
