package pi

import (
	"iter"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode/utf16"

	"patchbay/backend/jsonedit"
	"patchbay/backend/safefile"
)

// gatedNames are the files and folders under a workspace's .pi that Pi loads only with trust.
var gatedNames = []string{
	"mcp.json", "settings.json", "extensions", "skills", "prompts", "themes", "SYSTEM.md", "APPEND_SYSTEM.md",
}

// GatedPaths returns the paths that, if they exist, make Pi ask for trust in a workspace.
func (a Agent) GatedPaths(workspace string) []string {
	var paths []string
	for _, name := range gatedNames {
		paths = append(paths, filepath.Join(workspace, ".pi", name))
	}
	home := safefile.RealPath(a.Home)
	for folder := range upwards(workspace) {
		if !samePath(folder, home) {
			paths = append(paths, filepath.Join(folder, ".agents", "skills"))
		}
	}
	return paths
}

// A Decision is a saved answer to the trust question.
type Decision struct {
	Folder  string
	Trusted bool
}

// Decisions returns those in a trust store.
func Decisions(store *jsonedit.Object) []Decision {
	var decisions []Decision
	for folder, value := range store.All() {
		if trusted, ok := value.(bool); ok {
			decisions = append(decisions, Decision{folder, trusted})
		}
	}
	return decisions
}

// NearestDecision returns the decision for a real path or its nearest ancestor.
func NearestDecision(decisions []Decision, workspace string) (Decision, bool) {
	for folder := range upwards(workspace) {
		for _, decision := range decisions {
			if samePath(decision.Folder, folder) {
				return decision, true
			}
		}
	}
	return Decision{}, false
}

// ForgetDecision removes a folder from a trust store.
func ForgetDecision(store *jsonedit.Document, folder string) {
	for _, key := range store.Object().Keys() {
		if samePath(key, folder) {
			store.Delete(key)
		}
	}
}

// SaveDecision puts a decision in a trust store, whose keys Pi keeps sorted.
func SaveDecision(store *jsonedit.Document, decision Decision) {
	ForgetDecision(store, decision.Folder)
	saved := store.Object().Set(decision.Folder, decision.Trusted)
	sorted := jsonedit.NewObject()
	for _, key := range slices.SortedFunc(slices.Values(saved.Keys()), func(a, b string) int {
		return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
	}) {
		sorted.Set(key, saved.Get(key))
	}
	store.Set(sorted)
}

func upwards(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(folder) && filepath.Dir(folder) != folder {
			folder = filepath.Dir(folder)
		}
	}
}

func samePath(a, b string) bool {
	return a == b || (runtime.GOOS == "windows" && strings.EqualFold(a, b))
}
