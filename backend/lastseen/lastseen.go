// Package lastseen remembers each server's tools, and what has changed since the user last looked.
package lastseen

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tidwall/pretty"

	"patchbay/backend/pi"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

const (
	formatVersion = 1
	maxSize       = 160 << 20
)

// A Memory is what is known of one server. The zero value has never seen it.
type Memory struct {
	Version      int       `json:"version"`
	Tools        []pi.Tool `json:"tools"`
	HasResources bool      `json:"hasResources,omitempty"`
	Differs      bool      `json:"differs,omitempty"`
	Acknowledged []pi.Tool `json:"acknowledged,omitempty"` // if it differs

	// The texts above are masked, and so depend on which secrets were known. These are hashes of the
	// unmasked ones, by tool name. Patchbay 0.1.0 saved none.
	Hashes             map[string]string `json:"hashes,omitempty"`
	AcknowledgedHashes map[string]string `json:"acknowledgedHashes,omitempty"`
}

// Path returns the file for the server that a source file defines under a name.
func Path(storeDir, source, name string) string {
	hash := sha256.Sum256([]byte(source + "\x00" + name))
	return filepath.Join(storeDir, "tools", fmt.Sprintf("%x.json", hash[:12]))
}

// Load returns a memory. One that cannot be read is forgotten.
func Load(path string) (memory Memory) {
	if content, _ := safefile.Read(path, maxSize); json.Unmarshal(content, &memory) != nil {
		return Memory{}
	}
	return memory
}

// Save writes a memory.
func (m Memory) Save(path string) error {
	content, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return safefile.WritePrivate(path, content)
}

// See returns the memory after a listing, with mask applied to its text, and whether it is news.
func (m Memory) See(tools []pi.Tool, hasResources bool, mask func(string) string) (next Memory, isNews bool) {
	next = Memory{
		Version:      formatVersion,
		Tools:        slices.Clone(tools),
		HasResources: hasResources,
		Differs:      m.Version != 0,
		Hashes:       make(map[string]string, len(tools)),
	}
	next.Acknowledged, next.AcknowledgedHashes = m.baseline()
	for i := range next.Tools {
		tool := &next.Tools[i]
		next.Hashes[tool.Name] = hashOf(*tool)
		for _, text := range []*string{&tool.Title, &tool.Description, &tool.Schema, &tool.OutputSchema} {
			*text = mask(*text)
		}
	}
	if len(next.Changes()) == 0 {
		next = next.Acknowledge()
	}
	isSame := slices.Equal(next.Tools, m.Tools) && maps.Equal(next.Hashes, m.Hashes) && hasResources == m.HasResources
	return next, m.Version == 0 || !isSame
}

// hashOf takes the schema as it was sent, because tidying every schema would take longer than listing them.
func hashOf(tool pi.Tool) string {
	hash := sha256.Sum256([]byte(headOf(tool) + tool.Schema))
	return hex.EncodeToString(hash[:12])
}

// Acknowledge returns the memory with no changes outstanding.
func (m Memory) Acknowledge() Memory {
	m.Differs = false
	m.Acknowledged = nil
	m.AcknowledgedHashes = nil
	return m
}

// baseline returns the tools as the user last saw them.
func (m Memory) baseline() ([]pi.Tool, map[string]string) {
	if m.Differs {
		return m.Acknowledged, m.AcknowledgedHashes
	}
	return m.Tools, m.Hashes
}

// A Change is a tool that is new, changed or removed. Before is as the user last saw it.
type Change struct {
	Kind          view.ToolChange
	Before, After pi.Tool
}

// Changes returns what the user has not acknowledged, by tool name.
func (m Memory) Changes() map[string]Change {
	if !m.Differs {
		return nil
	}
	changes := map[string]Change{}
	before := make(map[string]pi.Tool, len(m.Acknowledged))
	for _, tool := range m.Acknowledged {
		before[tool.Name] = tool
		changes[tool.Name] = Change{Kind: view.ToolRemoved, Before: tool}
	}
	for _, tool := range m.Tools {
		if old, known := before[tool.Name]; !known {
			changes[tool.Name] = Change{Kind: view.ToolNew, After: tool}
		} else if m.hasChanged(old, tool) {
			changes[tool.Name] = Change{Kind: view.ToolChanged, Before: old, After: tool}
		} else {
			delete(changes, tool.Name)
		}
	}
	return changes
}

func (m Memory) hasChanged(before, now pi.Tool) bool {
	if hash, isKnown := m.AcknowledgedHashes[before.Name]; isKnown {
		isOnlyRespaced := func() bool { return before.Schema != now.Schema && Text(before) == Text(now) }
		return hash != m.Hashes[now.Name] && !isOnlyRespaced()
	}
	return Text(before) != Text(now)
}

// Text returns a tool in a form for comparing line by line, in which spacing and key order do not count.
func Text(tool pi.Tool) string {
	schema := pretty.PrettyOptions([]byte(tool.Schema), &pretty.Options{Width: 80, Indent: "  ", SortKeys: true})
	return headOf(tool) + string(schema)
}

// headOf returns the lines of a tool's Text that come before its schema.
func headOf(tool pi.Tool) string {
	head := fmt.Sprintf("%s\nread-only: %t, destructive: %t\n", tool.Description, tool.ReadOnly, tool.Destructive)
	if tool.Title == "" {
		return head
	}
	return "title: " + tool.Title + "\n" + head
}
