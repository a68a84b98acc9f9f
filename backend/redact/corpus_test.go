package redact_test

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"patchbay/backend/jsonedit"
	"patchbay/backend/redact"
	"patchbay/tests/kit"
)

var marked = regexp.MustCompile(`«[^»]*»`)

// A sample is one line of a corpus.
type sample struct {
	entry      any
	masked     string // as it should be shown
	knownError bool
}

func corpus(t *testing.T, name string) (samples []sample) {
	for line := range strings.Lines(kit.Read(t, "testdata/"+name)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		line, knownError := strings.CutPrefix(line, "?")
		samples = append(samples, sample{
			entry:      parse(t, strings.NewReplacer("«", "", "»", "").Replace(line)),
			masked:     jsonedit.Compact(parse(t, marked.ReplaceAllString(line, redact.Mask))),
			knownError: knownError,
		})
	}
	return samples
}

// errorRate checks that exactly the known errors are made, and words their number as the manual does.
// A secret counts as found only if it, and nothing else, is masked, and it would be stopped at a project's file.
func errorRate(t *testing.T, name string) string {
	samples := corpus(t, name)
	errors := 0
	for _, sample := range samples {
		shown := jsonedit.Compact(new(redact.Redactor).Entry(sample.entry))
		stopped := len(redact.Literals(sample.entry)) > 0
		isWrong := shown != sample.masked || stopped != strings.Contains(sample.masked, redact.Mask)
		if isWrong {
			errors++
		}
		if isWrong != sample.knownError {
			t.Errorf(
				"known error: %t, stopped: %t\n got: %s\nwant: %s",
				sample.knownError,
				stopped,
				shown,
				sample.masked,
			)
		}
	}
	return fmt.Sprintf("%d of %d", errors, len(samples))
}

func TestTheManualStatesTheErrorRatesOnTheCorpus(t *testing.T) {
	manual := kit.Read(t, "../../docs/keys.md")
	kit.Contains(t, manual, "| "+errorRate(t, "secrets.txt")+" |", "| "+errorRate(t, "ordinary.txt")+" |")
}

func TestEveryVeiledSampleComesBackWhole(t *testing.T) {
	var r redact.Redactor
	for _, sample := range corpus(t, "secrets.txt") {
		plain, err := r.Unveil(r.Veil(sample.entry))
		kit.OK(t, err)
		kit.Equal(t, jsonedit.Compact(plain), jsonedit.Compact(sample.entry))
	}
}

func TestRandomTokensInAURLAreMasked(t *testing.T) {
	const tokens, allowed = 1000, 2
	encodings := map[string]func([]byte) string{
		"hex":       hex.EncodeToString,
		"base62":    func(bits []byte) string { return new(big.Int).SetBytes(bits).Text(62) },
		"base64url": base64.RawURLEncoding.EncodeToString,
	}
	for name, encode := range encodings {
		for _, address := range []string{"https://a.invalid/%s/mcp", "https://a.invalid/mcp?v=%s"} {
			source := rand.NewChaCha8([32]byte{})
			shown := 0
			for range tokens {
				bits := make([]byte, 16)
				_, _ = source.Read(bits)
				entry := jsonedit.NewObject().Set("url", fmt.Sprintf(address, encode(bits)))
				if found := redact.Literals(entry); len(found) != 1 || found[0].Text != encode(bits) {
					shown++
				}
			}
			if t.Logf("%s in %s: %d of %d shown", name, address, shown, tokens); shown > allowed {
				t.Fail()
			}
		}
	}
}
