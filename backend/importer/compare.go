package importer

import (
	"maps"
	"slices"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/redact"
	"patchbay/backend/toolfilter"
)

// launchFields say what is started or reached. The rest of an entry is tuning, which belongs to the user.
var launchFields = []string{"type", "command", "args", "env", "cwd", "url", "headers", "oauth", "auth", "protocol"}

// unspokenFields are the launch fields that many clients cannot express. A source that lacks one says nothing about it.
var unspokenFields = []string{"cwd", "oauth", "auth", "protocol"}

// withTuningOf gives a launch the fields of an entry that are not about launching.
func withTuningOf(entry, launch *jsonedit.Object) *jsonedit.Object {
	for key, value := range entry.Clone().All() {
		if !slices.Contains(launchFields, key) {
			launch.Set(key, value)
		}
	}
	return launch
}

// updated returns the user's entry brought in step with a source's. It gets the source's launch and time limit. The
// user's description, exposure and unknown fields stay, and what either of them hides or switches off stays so.
func (s Server) updated(own *jsonedit.Object) *jsonedit.Object {
	result := own.Clone()
	isSameServer := Subject(s.Entry) == Subject(own) && s.Entry.Has("url") == own.Has("url")
	for _, key := range launchFields {
		if !s.Entry.Has(key) && (!isSameServer || !slices.Contains(unspokenFields, key)) {
			result.Delete(key)
		}
	}
	for key, value := range s.Entry.Clone().All() {
		if slices.Contains(launchFields, key) || key == "timeout" || !own.Has(key) {
			result.Set(key, value)
		}
	}
	if own.Has("exposure") && !own.Has("toolExposure") {
		result.Delete("toolExposure") // the source's rules are for its own exposure; they are applied again below
	}
	tighten(result, s.Entry)
	result = keepPin(result, own)
	s.keepAnswers(result, own)
	if isSameServer {
		keepStoredSecrets(result, own)
	}
	return result
}

// tighten switches off and hides in an entry whatever another does.
func tighten(entry, other *jsonedit.Object) {
	if other.Get("enabled") == false {
		entry.Set("enabled", false)
	}
	own, _ := pi.Validate("name", entry)
	theirs, _ := pi.Validate("name", other)
	restricted, _ := toolfilter.Of(theirs.Policy).Restrict(own.Policy)
	if !isSamePolicy(theirs.Policy, own.Policy) && !isSamePolicy(restricted, own.Policy) {
		setRules(entry, restricted)
	}
}

// keepAnswers keeps the user's text wherever it is the source's with a question answered.
func (s Server) keepAnswers(result, own *jsonedit.Object) {
	var wildcards []string
	for _, question := range s.unanswered {
		wildcards = append(wildcards, question, "*")
	}
	for _, key := range []string{"command", "args", "cwd", "url"} {
		asked := jsonedit.Compact(result.Get(key))
		pattern := strings.NewReplacer(wildcards...).Replace(asked)
		isAnswered := pattern != asked && pi.Rule{Pattern: pattern}.Matches(jsonedit.Compact(own.Get(key)))
		if isAnswered && len(result.Texts(key)) == len(own.Texts(key)) {
			result.Set(key, own.Get(key))
		}
	}
}

// keepStoredSecrets keeps the user's variable or command wherever the source has the secret itself.
func keepStoredSecrets(result, own *jsonedit.Object) {
	for _, secret := range redact.InEntry(result) {
		if stored := own.Object(secret.Field).Text(secret.Key); secret.CanBeVariable() && !pi.IsLiteral(stored) {
			result.Object(secret.Field).Set(secret.Key, stored)
		}
	}
}

// Differences returns the fields that updating the user's entry from this server would change. There are none if the
// entry is the server as any of its offers would bring it.
func (s Server) Differences(own *jsonedit.Object) []string {
	for _, offer := range s.Offers {
		offered := s
		offered.Entry = offer.entry
		if s.Accepted == "" && len(differingFields(offered.updated(own), own)) == 0 {
			return nil
		}
	}
	return differingFields(s.updated(own), own)
}

// differingFields returns the fields in which two entries do something different, whatever the order of their keys.
func differingFields(first, second *jsonedit.Object) (fields []string) {
	a, faultInA := pi.Validate("name", first)
	b, faultInB := pi.Validate("name", second)
	for _, field := range []struct {
		name   string
		isSame bool
	}{
		{"command", a.Command == b.Command},
		{"args", slices.Equal(a.Args, b.Args)},
		{"env", maps.Equal(byName(a.Env), byName(b.Env))},
		{"cwd", a.Cwd == b.Cwd},
		{"url", a.URL == b.URL},
		{"headers", maps.Equal(byName(a.Headers), byName(b.Headers))},
		{"oauth", a.OAuth == b.OAuth},
		{"auth", a.Provider == b.Provider},
		{"protocol", a.Protocol == b.Protocol},
		{"timeout", a.Timeout == b.Timeout},
		{"enabled", a.Enabled == b.Enabled},
		{"exposure", a.Exposure == b.Exposure},
		{"toolExposure", isSamePolicy(pi.Policy{Exposure: b.Exposure, Rules: a.Rules}, b.Policy)},
	} {
		if !field.isSame {
			fields = append(fields, field.name)
		}
	}
	if fields == nil && faultInA == nil && faultInB != nil {
		return []string{faultInB.Field} // they read alike, but Pi skips the second
	}
	return fields
}

func byName(pairs []pi.Pair) map[string]string {
	values := map[string]string{}
	for _, pair := range pairs {
		values[pair.Name] = pair.Value
	}
	return values
}

// isSamePolicy reports whether two policies have the same patterns, and agree on each tool that either names.
func isSamePolicy(a, b pi.Policy) bool {
	patterns := func(policy pi.Policy) []pi.Rule {
		return slices.DeleteFunc(slices.Clone(policy.Rules), func(rule pi.Rule) bool { return !rule.IsPattern() })
	}
	decideA, decideB := a.Decider(), b.Decider()
	disagree := func(rule pi.Rule) bool { return decideA(rule.Pattern).Exposure != decideB(rule.Pattern).Exposure }
	return a.Exposure == b.Exposure &&
		slices.Equal(patterns(a), patterns(b)) &&
		!slices.ContainsFunc(slices.Concat(a.Rules, b.Rules), disagree)
}

// launchesAs reports whether an entry differs from the server in nothing but its tuning.
func (s Server) launchesAs(own *jsonedit.Object) bool {
	isLaunch := func(field string) bool { return slices.Contains(launchFields, field) }
	return !slices.ContainsFunc(s.Differences(own), isLaunch)
}

// identities returns the identity of the server in each form that it can arrive in.
func (s Server) identities() []string {
	identities := []string{identity(s.Entry)}
	if pinned := pinIdentity(s.Entry); pinned != "" {
		identities = appendNew(identities, pinned)
	}
	for _, offer := range s.Offers {
		identities = appendNew(identities, identity(offer.entry))
	}
	return identities
}

// Is reports whether an entry is this server, whatever its name: it has the same URL, or the same package and
// arguments, and no variable or header with another value, as a second account would. Any other program says too
// little by its name, so it must be launched exactly alike.
func (s Server) Is(own *jsonedit.Object) bool {
	if !slices.Contains(s.identities(), identity(own)) {
		return false
	}
	if addressOf(own) == "" && subjectIndex(wordsOf(own)) == 0 && !startsInstall(own) {
		return s.launchesAs(own)
	}
	updated := s.updated(own)
	for _, section := range []string{"env", "headers"} {
		for name, value := range updated.Object(section).All() {
			if held, ok := own.Object(section).Lookup(name); ok && !jsonedit.Equal(held, value) {
				return false
			}
		}
	}
	return true
}
