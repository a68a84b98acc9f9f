package redact

import (
	"maps"
	"strings"
	"sync"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

// A Redactor masks every secret that it has been told of. The zero value is ready.
type Redactor struct {
	mu       sync.Mutex
	known    map[Secret]bool
	masks    map[string]string // each spelling of a known secret, and what is shown instead
	words    map[string]bool   // the known secrets that are rare words
	replacer *strings.Replacer // nil after masks changes
	veiled   []string          // by the number of their mask
}

// Add records secrets.
func (r *Redactor) Add(secrets ...string) {
	for _, secret := range secrets {
		r.AddFound([]Secret{{Text: secret}})
	}
}

// AddFound records the secrets that a search returned.
func (r *Redactor) AddFound(secrets []Secret) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, secret := range secrets {
		if r.known[secret] {
			continue
		}
		if r.known == nil {
			r.known = map[Secret]bool{}
			r.masks = map[string]string{}
			r.words = map[string]bool{}
		}
		if isRareWord(secret.Text) {
			r.words[secret.Text] = true
		}
		r.known[secret] = true
		before := len(r.masks)
		maps.Copy(r.masks, masksFor(secret))
		if len(r.masks) > before {
			r.replacer = nil
		}
	}
}

// AddEnviron records the credentials among the variables that every server inherits.
func (r *Redactor) AddEnviron(environ []string) {
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		if IsSecretName(name) {
			r.AddFound(InValue(name, value))
		} else if strings.Contains(value, "@") {
			r.AddFound(secretsAt(value, inText(value, 0)))
		}
	}
}

// Count grows whenever Text or Output may give a new result. Every card is worded again when it does, so it stays
// when a secret is only learnt again under another name, as each server's is when it starts.
func (r *Redactor) Count() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.masks) + len(r.words)
}

// Text returns text with the known secrets masked. Escapes are written out, and colour codes dropped, only in text
// where they hide one.
func (r *Redactor) Text(text string) string {
	if text == "" {
		return ""
	}
	r.mu.Lock()
	if r.replacer == nil {
		r.replacer = longestFirstReplacer(r.masks)
	}
	replacer := r.replacer
	r.mu.Unlock()
	if masked := replacer.Replace(text); masked != text { // else keep text and not the replacer's copy of it
		text = masked
	}
	for _, decode := range []func(string) string{withoutAnyColour, withoutJSONEscapes, withoutPercentEscapes} {
		if decoded := decode(text); decoded != text {
			if masked := replacer.Replace(decoded); masked != decoded {
				text = masked
			}
		}
	}
	return text
}

// Output is Text for what a program printed, which may quote a plain password or hold tokens that only it knows.
// Its colour codes are dropped first, since one could split a secret or run into its start.
func (r *Redactor) Output(text string) string {
	text = r.Text(withoutColour(text))
	if plain := withoutAnyColour(text); plain != text {
		if masked := r.maskTokens(plain); masked != plain {
			return masked
		}
	}
	return r.maskTokens(text)
}

func (r *Redactor) maskTokens(text string) string {
	return rewriter{replace: toMask}.splice(text, append(knownTokens(text), r.knownWords(text)...), "")
}

func (r *Redactor) knownWords(text string) (found []span) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.words) == 0 {
		return nil
	}
	for _, at := range word().FindAllStringIndex(text, -1) {
		if r.words[text[at[0]:at[1]]] {
			found = append(found, span{start: at[0], end: at[1]})
		}
	}
	return found
}

// Entry returns a copy of an entry with its own secrets masked in their places, and those known from elsewhere too.
func (r *Redactor) Entry(entry any) any {
	return jsonedit.MapStrings(rewriteWithCopies(entry, toMask), func(_, text string) string { return r.Text(text) })
}

// Launch returns the command, arguments and URL of a launch, masked as Entry masks them.
func (r *Redactor) Launch(launch pi.Launch) pi.Launch {
	entry := jsonedit.NewObject().
		Set("command", launch.Command).
		Set("args", jsonedit.List(launch.Args)).
		Set("url", launch.URL)
	masked := jsonedit.AsObject(r.Entry(entry))
	return pi.Launch{Command: masked.Text("command"), Args: masked.Texts("args"), URL: masked.Text("url")}
}

func toMask(Secret) string { return Mask }

// Problem returns err as a problem that is safe to show.
func (r *Redactor) Problem(err error) *problem.Problem {
	found := problem.From(err)
	if found == nil {
		return nil
	}
	safe := *found
	safe.Cause = Inert(r.Text(found.Cause))
	safe.Evidence = Inert(r.Output(found.Evidence))
	safe.Remedy = Inert(r.Text(found.Remedy))
	return &safe
}
