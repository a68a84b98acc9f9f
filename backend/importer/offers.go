package importer

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-envparse"

	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// An Offer is a change that may help a server, and that is made only if the user asks for it.
type Offer struct {
	Kind   view.ImportOfferKind
	Label  string // for a button
	Detail string // what it does

	entry *jsonedit.Object
}

// maxEnvFile is far above what a system lets a process's environment hold.
const maxEnvFile = 1 << 20

// makeOffers lists the offers for the entry, and takes the one that the user chose.
func (c *conversion) makeOffers() {
	if c.Entry.Text("url") != "" && (c.kind == "sse" || c.mayBeSSE()) {
		c.offerWaysAroundSSE()
	}
	if native := withoutBridge(c.Entry); native != nil {
		c.Offers = append(c.Offers, Offer{
			Kind:   view.OfferNative,
			Label:  "Connect directly",
			Detail: "Pi connects to the URL itself, without mcp-remote. You may need to sign in again.",
			entry:  native,
		})
	}
	if c.Original.Text("envFile") != "" && !c.source.client.isPi {
		c.offerEnvFile()
	}
	for _, offer := range c.Offers {
		if c.source.choices.takes(c.Name, offer.Kind) {
			c.Entry = offer.entry
			c.Accepted = offer.Kind
		}
	}
}

func (c *conversion) offerWaysAroundSSE() {
	address, query, hasQuery := strings.Cut(c.Entry.Text("url"), "?")
	base, endsInSSE := strings.CutSuffix(strings.TrimSuffix(address, "/"), "/sse")
	if !endsInSSE {
		base = pi.Origin(address)
	}
	guess := strings.TrimSuffix(base, "/mcp") + "/mcp"
	if hasQuery {
		guess += "?" + query
	}
	untyped := c.Entry.Clone()
	untyped.Delete("type")
	c.Offers = append(c.Offers, Offer{
		Kind:   view.OfferHTTP,
		Label:  "Try /mcp",
		Detail: "Pi tries /mcp on the same host, where many servers offer Streamable HTTP. Its card will tell.",
		entry:  untyped.Clone().Set("url", guess),
	})
	detail := "Pi starts mcp-remote with npx, and that speaks SSE to the server."
	if untyped.Has("oauth") {
		detail += " It signs in by itself, without the entry's OAuth settings."
	}
	c.Offers = append(c.Offers, Offer{
		Kind:   view.OfferBridge,
		Label:  "Use mcp-remote",
		Detail: detail,
		entry:  withBridge(untyped, "--transport", "sse-only"),
	})
}

// offerEnvFile offers the variables of the entry's envFile, except those that the entry sets itself.
func (c *conversion) offerEnvFile() {
	if c.source.path == "" {
		c.drop("envFile", WhyLost("envFile"))
		return
	}
	path := c.values.envFilePath()
	variables, err := readEnvFile(path)
	if err != nil {
		c.drop("envFile", fmt.Sprintf("%s cannot be read. %s", c.source.label(path), problem.From(err).Cause))
		return
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(variables)), c.Entry.Object("env").Has)
	if len(names) == 0 {
		return
	}
	entry := c.Entry.Clone()
	for _, name := range names {
		putAt(entry, pi.EscapeValue(variables[name]), "env", name)
	}
	c.Offers = append(c.Offers, Offer{
		Kind:   view.OfferEnvFile,
		Label:  "Copy its variables",
		Detail: fmt.Sprintf("The entry gets a copy of %s from %s.", strings.Join(names, ", "), c.source.label(path)),
		entry:  entry,
	})
	if !c.source.choices.takes(c.Name, view.OfferEnvFile) {
		c.drop("envFile", "Pi reads no .env file, so the server lacks its variables unless they are copied.")
	}
}

func (r *resolver) envFilePath() string {
	workspace := r.source.workspace()
	path := r.source.client.rewrite(r.Original.Text("envFile"), unchanged, func(found reference) string {
		if path, isPath := r.pathOf(found, workspace); isPath {
			return path
		}
		return found.text
	})
	path = pi.Agent{Home: r.source.machine.Home}.ExpandHome(path)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(workspace, path)
}

func readEnvFile(path string) (map[string]string, error) {
	content, err := safefile.Read(path, maxEnvFile)
	if err != nil {
		return nil, err
	}
	if content == nil {
		return nil, problem.New(problem.NotFound, "There is no such file.")
	}
	variables, err := envparse.Parse(bytes.NewReader(jsonedit.DecodeText(content)))
	if located, ok := errors.AsType[*envparse.ParseError](err); ok { // its own text may quote a secret
		return nil, problem.New(problem.FileSyntax, "Line %d does not look like NAME=value.", located.Line)
	}
	return variables, err
}
