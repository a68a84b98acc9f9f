// Package conformance runs the client scenarios of the official MCP conformance suite.
package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/tests/kit"
)

const suite = "@modelcontextprotocol/conformance/"

// isOnlyLate reports whether all that failed is the check that allows a reconnection only 200 ms of delay.
// The suite starts every client at once, which alone can make one that late.
func isOnlyLate(faults []string) bool {
	return len(faults) == 1 && strings.HasPrefix(faults[0], "client-sse-retry-timing")
}

func TestScoredScenarios(t *testing.T) {
	t.Parallel()
	for revision, count := range map[string]int{"2025-11-25": 18, "2026-07-28": 32} {
		t.Run(revision, func(t *testing.T) {
			t.Parallel()
			scenarios := scored(t, revision)
			kit.Equal(t, len(scenarios), count)
			results := run(t, scenarios, "--requirements", revision)
			for _, scenario := range scenarios {
				t.Run(scenario, func(t *testing.T) {
					found := faults(t, results, scenario)
					for retries := 3; retries > 0 && isOnlyLate(found); retries-- {
						alone := run(t, scenarios, "--scenario", scenario, "--spec-version", revision)
						found = faults(t, alone, scenario)
					}
					if found != nil {
						said := saved(t, results, scenario, "stderr.txt")
						t.Errorf("%s\nthe client said: %s", strings.Join(found, "\n"), said)
					}
				})
			}
		})
	}
}

// scored reads the suite's own list of the client scenarios that a revision requires.
func scored(t *testing.T, revision string) (scenarios []string) {
	_, list, _ := strings.Cut(kit.Read(t, kit.Peer(t, suite+"requirements/"+revision+".yaml")), "\nclient:\n")
	list, _, _ = strings.Cut(list, "\nnot_scored:")
	for line := range strings.Lines(list) {
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), "- "); ok {
			scenarios = append(scenarios, name)
		}
	}
	return scenarios
}

// run returns the folder of the suite's results.
func run(t *testing.T, scenarios []string, selection ...string) string {
	h := kit.NewHome(t)
	self, err := os.Executable()
	kit.OK(t, err)
	preload, err := filepath.Abs("../peers/loopback.cjs")
	kit.OK(t, err)
	h.Env = h.Env.With(scoredVariable+"="+strings.Join(scenarios, " "), "CLIENT="+self, "GORACE=atexit_sleep_ms=0")
	result := h.Run(kit.Node(t), append([]string{
		"-r", preload, kit.Peer(t, suite+"dist/index.js"), "client",
		"--command", `exec "$CLIENT"`,
		"--timeout", "90000",
		"--output-dir", h.Path("results"),
	}, selection...)...)
	if !kit.Exists(h.Path("results")) {
		t.Fatalf("the suite did not run: %s%s", result.Stdout, result.Stderr)
	}
	return h.Path("results")
}

func saved(t *testing.T, results, scenario, name string) string {
	paths, _ := filepath.Glob(filepath.Join(results, scenario+"-????-??-??T*", name))
	if len(paths) != 1 {
		t.Fatalf("the suite saved %d of %s", len(paths), name)
	}
	return kit.Read(t, paths[0])
}

// faults is stricter than the suite's score: a warning counts,
// and so does a race or a scenario in which nothing passed.
func faults(t *testing.T, results, scenario string) (found []string) {
	passed := 0
	for _, check := range gjson.Parse(saved(t, results, scenario, "checks.json")).Array() {
		switch check.Get("status").Str {
		case "SUCCESS":
			passed++
		case "FAILURE", "WARNING":
			found = append(found, fmt.Sprint(check.Get("id"), " ", check.Get("[status,description,errorMessage]")))
		}
	}
	said := saved(t, results, scenario, "stderr.txt")
	if passed == 0 || strings.Contains(said, "DATA RACE") || strings.Contains(said, "panic:") {
		found = append(found, "nothing passed, or the client crashed")
	}
	return found
}
