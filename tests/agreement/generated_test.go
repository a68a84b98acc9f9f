package agreement

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"patchbay/tests/kit"
)

// A generator makes entries that are mostly right, with a wrong field here and there.
type generator struct {
	*rand.Rand
	command, url string
}

// A field has raw JSON values that Pi takes, and others that it may not.
type field struct {
	key         string
	usual, rare []string
}

func list(values ...string) []string { return values }

func (g generator) pick(values []string) string { return values[g.IntN(len(values))] }

func (g generator) object(always []string, fields ...field) string {
	members := always
	for _, f := range fields {
		switch roll := g.IntN(100); {
		case roll < 6:
			wrong := append(f.rare, g.pick(list(`null`, `7`, `""`, `[]`, `{}`, `true`)))
			members = append(members, fmt.Sprintf("%q: %s", f.key, g.pick(wrong)))
		case roll < 40 && f.usual != nil:
			members = append(members, fmt.Sprintf("%q: %s", f.key, g.pick(f.usual)))
		}
	}
	g.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return "{" + strings.Join(members, ", ") + "}"
}

func (g generator) policy() []field {
	modes := list(`"codemode"`, `"deferred"`, `"direct"`, `"hidden"`, `"codemode-deferred"`)
	var rules []field
	for _, pattern := range list("*", "get_*", "*_a", "get_a", "g*t*b", "1") {
		rules = append(rules, field{pattern, modes, modes})
	}
	return []field{
		{"exposure", modes, list(`"Direct"`)},
		{"toolExposure", list(g.object(nil, rules...)), list(`{"a": "loud"}`)},
	}
}

func (g generator) oauth() string {
	return g.object(nil,
		field{"clientId", list(`"id"`), nil},
		field{"clientSecret", list(`"s"`), nil},
		field{"scope", list(`"a b"`), nil},
		field{"clientName", list(`"me"`), list(`" "`)},
		field{"clientRegistration", list(`"auto"`, `"dcr"`, `"cimd"`), list(`"DCR"`)},
		field{"callbackPort", list(`8123`, `8.123e3`, `80`), list(`0`, `65536`, `1.5`, `"80"`)},
		field{
			"callbackUrl",
			list(
				`"http://localhost:8123/callback"`,
				`"http://127.0.0.1/cb"`,
				`"http://[::1]:80/callback"`,
				`"HTTP://LOCALHOST/callback?"`,
			),
			list(
				`"https://localhost/callback"`,
				`"http://localhost/?a"`,
				`"http://localhost/#a"`,
				`"http://a.invalid/"`,
			),
		},
		field{"authServerMetadataUrl", list(kit.JSON(g.url)), list(`"http://a.invalid/"`, `"/relative"`)})
}

// definition returns an entry; one that is live is not switched off.
func (g generator) definition(live bool) string {
	fields := append(g.policy(),
		field{"description", list(`"Words."`), nil},
		field{"protocol", list(`"auto"`, `"2026-07-28"`), list(`"2025-11-25"`)},
		field{"timeout", list(`60`, `90.5`, `1e3`), list(`0`, `-1`, `"5"`)}, field{"x-note", list(`1.0`), nil})
	always := list(`"enabled": false`)
	if live {
		always, fields = nil, append(fields, field{"enabled", list(`true`), list(`"false"`)})
	}
	if g.IntN(2) == 0 {
		if g.IntN(20) == 0 { // always a real URL: any other beside a command crashes `pi mcp list`
			always = append(always, `"url": `+kit.JSON(g.url))
		}
		return g.object(append(always, `"command": `+kit.JSON(g.command)), append(fields,
			field{"type", list(`"stdio"`), list(`"http"`, `"sse"`)},
			field{"args", list(`["-tools", "get_a,get_b,set_a,1", "-era", "both"]`), list(`[1]`, `"a"`)},
			field{"env", list(`{"A": "b"}`), list(`{"A": 1}`)}, field{"cwd", list(`"."`, `"~"`), nil},
			field{"headers", nil, nil})...)
	}
	if !live {
		fields = append(fields, field{"auth", nil, list(`{"provider": "p"}`, `{"provider": ""}`, `{"provider": 1}`)})
	}
	url := g.pick(list(g.url, " "+g.url+"#part", strings.Replace(g.url, "http://", "HTTP:/", 1)))
	return g.object(append(always, `"url": `+kit.JSON(url)), append(fields,
		field{"type", list(`"http"`, `"streamable-http"`), list(`"stdio"`, `"sse"`)},
		field{"headers", list(`{"X-A": "b"}`), list(`{"X-A": null}`)},
		field{"oauth", list(g.oauth()), list(g.oauth())},
		field{"command", nil, list(kit.JSON(g.command))},
		field{"args", nil, nil})...)
}

func TestGeneratedFolders(t *testing.T) {
	t.Parallel()
	const entries, liveEntries = 600, 30
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := newHome(t)
			server := kit.ServeHTTP(t, "-tools", "get_a,set_a", "-era", "both", "-resources")
			g := generator{rand.New(rand.NewPCG(seed, 1)), kit.FakeServer(t), server.URL}
			var global, project []any
			for i := range entries {
				live := i < liveEntries
				name := func() string {
					return fmt.Sprintf(g.pick(list("s-%d", "s-%d", "s-%d", "s-%d", "s_%d", "%d")), i)
				}
				global = append(global, name(), g.definition(live))
				switch g.IntN(4) {
				case 0:
					project = append(project, name(), g.definition(live))
				case 1:
					override := append(g.policy(), field{"enabled", list(`false`), nil}, field{"cwd", nil, nil})
					project = append(project, name(), g.object(nil, override...))
				}
			}
			h.Global(global...)
			h.Project(project...)
			h.Trust(true)
			listing := agree(h)
			connected := strings.Count(kit.JSON(listing), `"connected"`)
			if connected < 10 || len(listing.Errors) < 100 || len(listing.Servers) < 200 {
				t.Errorf("a lopsided sample: %d servers, %d connected, %d errors",
					len(listing.Servers), connected, len(listing.Errors))
			}
		})
	}
}
