package live

import (
	"context"
	"sync"

	"patchbay/backend/conn"
	"patchbay/backend/lastseen"
	"patchbay/backend/plan"
	"patchbay/backend/status"
	"patchbay/backend/store"
)

// A toolFile keeps one server's last-seen tools, so that they outlast its connection and the window.
type toolFile struct {
	path string

	mu          sync.Mutex
	isLoaded    bool
	predecessor *toolFile // of the same server under its former name, until the first load
	memory      lastseen.Memory
}

func newToolFile(in store.Store, server plan.Server) *toolFile {
	return &toolFile{path: lastseen.Path(in.Dir, server.Source, server.Name)}
}

// load reads the memory on first use, or takes it over from a predecessor. The caller holds mu.
func (f *toolFile) load() {
	if f.isLoaded {
		return
	}
	f.isLoaded = true
	if f.predecessor == nil {
		f.memory = lastseen.Load(f.path)
		store.MarkUsed(f.path)
		return
	}
	f.predecessor.mu.Lock()
	f.predecessor.load()
	f.memory = f.predecessor.memory
	f.predecessor.mu.Unlock()
	f.predecessor = nil
	_ = f.memory.Save(f.path) // only the marks at the next launch are at stake
}

// A memoryChange returns what to remember next, and whether that differs from the file.
type memoryChange func(lastseen.Memory) (next lastseen.Memory, isNews bool)

// reviseTools changes what is remembered of a server, and publishes it in one revision with another change,
// which runs under Board.mu. A command remembers nothing, so it makes only the other change.
func (c *Connections) reviseTools(e *entry, change memoryChange, also func(*status.Server)) {
	if !c.unattended {
		c.board.update(func(*status.Snapshot) { e.revise(also) })
		return
	}
	file := e.toolFile
	file.mu.Lock()
	defer file.mu.Unlock()
	file.load()
	memory, isNews := change(file.memory)
	file.memory = memory
	changes := memory.Changes()
	c.board.update(func(*status.Snapshot) {
		e.revise(func(server *status.Server) {
			server.Memory = memory
			server.Changes = changes
			also(server)
		})
	})
	if isNews {
		_ = memory.Save(file.path) // only the marks at the next launch are at stake
	}
}

// loadTools shows the last-seen tools of new entries, in the background.
func (c *Connections) loadTools(entries []*entry) {
	if !c.unattended || len(entries) == 0 {
		return
	}
	keep := func(memory lastseen.Memory) (lastseen.Memory, bool) { return memory, false }
	c.tasks.run(func(context.Context) {
		for _, e := range entries {
			c.reviseTools(e, keep, func(*status.Server) {})
		}
	})
}

// seeing remembers the tools that a connected server listed, with secrets masked.
func seeing(found conn.Status, mask func(string) string) memoryChange {
	return func(memory lastseen.Memory) (lastseen.Memory, bool) {
		if found.State != conn.Connected {
			return memory, false
		}
		return memory.See(found.Tools, found.Info.HasResources, mask)
	}
}

// Acknowledge clears the marks on a server's tools, if they are still as they were at a stamp.
func (c *Connections) Acknowledge(id string, stamp int) error {
	c.board.mu.Lock()
	e := c.board.byID[id]
	c.board.mu.Unlock()
	if e == nil {
		return status.ErrGone
	}
	acknowledge := func(memory lastseen.Memory) (lastseen.Memory, bool) {
		if server, err := c.board.Server(id); err != nil || server.Stamp != stamp {
			return memory, false
		}
		return memory.Acknowledge(), true
	}
	c.reviseTools(e, acknowledge, func(*status.Server) {})
	return nil
}
