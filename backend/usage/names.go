package usage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"patchbay/backend/pi"
	"patchbay/backend/redact"
)

// A Server is one that is configured, with the tools that it is known to offer.
type Server struct {
	Name  string
	ID    string // of its card; "" if it is another workspace's
	Tools []pi.Tool
}

// An identity is what a name in the index stands for.
type identity struct {
	toolName      // Tool is "" for a namespace
	isExact  bool // else Tool is only the model's spelling of it
	isKnown  bool // there is or was such a server, and the model has not made it up
}

// A resolver finds the true names behind the model's. Pi records them only for a direct call that got a result.
type resolver struct {
	tools       map[string]toolName // by the model's name
	byNamespace map[string]string
	servers     []string // the longest first, since a__b's tools also start like a's
}

// newResolver trusts, in rising order: namespaces in prompts, what was learned, what Pi recorded, and today's lists.
func newResolver(index *Index, configured []Server) resolver {
	r := resolver{tools: map[string]toolName{}, byNamespace: map[string]string{}}
	know := func(model string, known toolName) {
		if known.Server != "" {
			r.tools[model] = known
			r.byNamespace[pi.Namespace(known.Server)] = known.Server
		}
	}
	for _, s := range index.Sessions {
		for _, at := range s.Listed {
			namespace := index.Names[at].Model
			r.byNamespace[namespace] = strings.TrimPrefix(namespace, pi.ToolPrefix)
		}
	}
	for _, model := range slices.Sorted(maps.Keys(index.Learned)) {
		know(model, index.Learned[model])
	}
	for _, recorded := range index.Names {
		know(recorded.Model, recorded.True)
	}
	for _, server := range slices.Backward(configured) { // of two tools that would share a name, the first keeps it
		r.byNamespace[pi.Namespace(server.Name)] = server.Name
		for _, tool := range server.Tools {
			know(pi.PlainName(server.Name, tool.Name), toolName{server.Name, tool.Name})
			know(pi.HashedName(server.Name, tool.Name), toolName{server.Name, tool.Name})
		}
	}
	r.servers = slices.SortedFunc(maps.Values(r.byNamespace), func(a, b string) int {
		return cmp.Or(len(b)-len(a), cmp.Compare(a, b))
	})
	return r
}

func (r resolver) resolve(n name) identity {
	if n.True.Server != "" {
		return identity{toolName: n.True, isExact: true, isKnown: true}
	}
	if known, ok := r.tools[n.Model]; ok {
		return identity{toolName: known, isExact: true, isKnown: true}
	}
	if server, ok := r.byNamespace[n.Model]; ok {
		return identity{toolName: toolName{Server: server}, isExact: true, isKnown: true}
	}
	for _, server := range r.servers {
		if tool, ok := pi.CutName(n.Model, server); ok {
			return identity{toolName: toolName{server, tool}, isKnown: true}
		}
	}
	server, tool, _ := strings.Cut(strings.TrimPrefix(n.Model, pi.ToolPrefix), "__")
	return identity{toolName: toolName{server, tool}}
}

// identify returns what each of the index's names stands for.
func (x *Index) identify(configured []Server) []identity {
	if len(x.Names) == 0 { // a resolver hashes the name of every tool
		return nil
	}
	r := newResolver(x, configured)
	identities := make([]identity, len(x.Names))
	for i, each := range x.Names {
		identities[i] = r.resolve(each)
		identities[i].Server = redact.Inert(identities[i].Server) // a valid name is unchanged, but a file can hold any
	}
	return identities
}

// calledWithoutTrueNames returns the positions of the names that were called, and for which Pi recorded no true one.
func (x *Index) calledWithoutTrueNames() (positions []int) {
	isCalled := make([]bool, len(x.Names))
	for _, s := range x.Sessions {
		for _, made := range s.Calls {
			isCalled[made.name] = true
		}
	}
	for at, each := range x.Names {
		if isCalled[at] && each.True.Server == "" {
			positions = append(positions, at)
		}
	}
	return positions
}

// Unlisted returns the servers whose lists of tools could give the true names of some calls.
func (x *Index) Unlisted(configured []Server) map[string]bool {
	identities := x.identify(configured)
	servers := map[string]bool{}
	for _, at := range x.calledWithoutTrueNames() {
		_, wasAsked := x.Learned[x.Names[at].Model]
		if found := identities[at]; found.isKnown && !found.isExact && !wasAsked {
			servers[found.Server] = true
		}
	}
	return servers
}

// Learn returns the index with the true names that servers' lists give, which is the same index if none is new.
func (x *Index) Learn(configured []Server) *Index {
	hasList := map[string]bool{}
	for _, server := range configured {
		hasList[server.Name] = hasList[server.Name] || len(server.Tools) > 0
	}
	identities := x.identify(configured)
	learned := map[string]toolName{}
	maps.Copy(learned, x.Learned)
	for _, at := range x.calledWithoutTrueNames() {
		if found := identities[at]; found.isExact {
			learned[x.Names[at].Model] = found.toolName
		} else if hasList[found.Server] {
			learned[x.Names[at].Model] = toolName{}
		}
	}
	if maps.Equal(learned, x.Learned) {
		return x
	}
	return &Index{Names: x.Names, Sessions: x.Sessions, Learned: learned}
}
