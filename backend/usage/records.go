package usage

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"sync"

	"patchbay/backend/sessions"
)

// maxNameLength keeps out of the index whatever a model may have put in the place of a tool's name.
const maxNameLength = 256

// A toolName is a server's name in mcp.json, and its own name for a tool.
type toolName struct{ Server, Tool string }

// A name is how a session refers to a tool or a namespace.
type name struct {
	Model string   // what the model calls it
	True  toolName // if Pi recorded it
}

// A nameTable gives each name a position, so that a call need not hold its text.
type nameTable struct {
	mu        sync.Mutex
	all       []name
	positions map[name]uint32
}

func newNameTable(known []name) *nameTable {
	table := &nameTable{all: slices.Clip(known), positions: make(map[name]uint32, len(known))}
	for i, each := range known {
		table.positions[each] = uint32(i)
	}
	return table
}

func (t *nameTable) position(model, server, tool string) uint32 {
	wanted := name{model[:min(len(model), maxNameLength)], toolName{server, tool}}
	t.mu.Lock()
	defer t.mu.Unlock()
	at, isKnown := t.positions[wanted]
	if !isKnown {
		own := name{strings.Clone(wanted.Model), toolName{strings.Clone(server), strings.Clone(tool)}}
		at = uint32(len(t.all))
		t.all = append(t.all, own)
		t.positions[own] = at
	}
	return at
}

// A callKey is the same for a call and for its copies in forks.
type callKey struct {
	time  int64  // in milliseconds
	entry uint32 // a hash of the entry's ID
	step  uint32
}

// A call is a sessions.Call without its text.
type call struct {
	callKey
	line         int64
	name         uint32
	milliseconds int32
	characters   int32
	failed       bool
}

func (c call) place() sessions.Place { return sessions.Place{Line: c.line, Step: int(c.step)} }

// calls are saved as records of one size, which load many times faster than structs that gob walks.
type calls []call

const recordSize = 37

func (list calls) GobEncode() ([]byte, error) {
	data := make([]byte, 0, recordSize*len(list))
	for _, c := range list {
		data = binary.LittleEndian.AppendUint64(data, uint64(c.time))
		data = binary.LittleEndian.AppendUint64(data, uint64(c.line))
		for _, field := range [...]uint32{c.entry, c.step, c.name, uint32(c.milliseconds), uint32(c.characters)} {
			data = binary.LittleEndian.AppendUint32(data, field)
		}
		data = append(data, 0)
		if c.failed {
			data[len(data)-1] = 1
		}
	}
	return data, nil
}

func (list *calls) GobDecode(data []byte) error {
	if len(data)%recordSize != 0 {
		return errors.New("a record is cut short")
	}
	*list = make(calls, 0, len(data)/recordSize)
	for record := range slices.Chunk(data, recordSize) {
		*list = append(*list, call{
			callKey: callKey{
				time:  int64(binary.LittleEndian.Uint64(record)),
				entry: binary.LittleEndian.Uint32(record[16:]),
				step:  binary.LittleEndian.Uint32(record[20:]),
			},
			line:         int64(binary.LittleEndian.Uint64(record[8:])),
			name:         binary.LittleEndian.Uint32(record[24:]),
			milliseconds: int32(binary.LittleEndian.Uint32(record[28:])),
			characters:   int32(binary.LittleEndian.Uint32(record[32:])),
			failed:       record[36] == 1,
		})
	}
	return nil
}

// A collector adds what a file says to a session, without writing to the lists that an earlier index shares.
type collector struct {
	session *session
	names   *nameTable
}

func newCollector(s *session, names *nameTable) collector {
	s.Calls = slices.Clip(s.Calls)
	s.Listed = slices.Clone(s.Listed)
	s.Declared = slices.Clone(s.Declared)
	s.Loaded = slices.Clone(s.Loaded)
	return collector{s, names}
}

func (c collector) Call(made sessions.Call) {
	c.session.Calls = append(c.session.Calls, call{
		callKey: callKey{
			time:  made.Time.UnixMilli(),
			entry: crc32.ChecksumIEEE([]byte(made.Entry)),
			step:  uint32(made.Step),
		},
		line:         made.Line,
		name:         c.names.position(made.Name, made.Server, made.Tool),
		milliseconds: int32(min(made.Milliseconds, math.MaxInt32)),
		characters:   int32(made.Characters),
		failed:       made.Failed,
	})
}

func (c collector) Mention(kind sessions.Mention, model string) {
	s := c.session
	at := c.names.position(model, "", "")
	switch kind {
	case sessions.Listed:
		s.Listed = withMember(s.Listed, at)
	case sessions.Loaded:
		s.Loaded = withMember(s.Loaded, at)
	case sessions.Declared:
		if _, wasLoaded := slices.BinarySearch(s.Loaded, at); !wasLoaded {
			s.Declared = withMember(s.Declared, at)
		}
	}
}

// withMember adds to a sorted set.
func withMember(set []uint32, member uint32) []uint32 {
	at, isThere := slices.BinarySearch(set, member)
	if isThere {
		return set
	}
	return slices.Insert(set, at, member)
}
