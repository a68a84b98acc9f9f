package conn_test

import (
	"context"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

// A failing is an entry, with the code and some words of the problem that it must have.
type failing struct {
	code, says string
	entry      object
}

func eachFails(t *testing.T, h *kit.Home, cases []failing) {
	for _, c := range cases {
		t.Run(c.code, func(t *testing.T) {
			t.Parallel()
			status := conn.Check(t.Context(), specOf(h, c.entry))
			kit.Equal(t, status.State, conn.Failed)
			kit.Problem(t, status.Problem, c.code, c.says)
		})
	}
}

func TestEachFailureToStartHasItsCause(t *testing.T) {
	h := newHome(t)
	kit.Write(t, h.Path("plain"), "")
	kit.Script(t, h.Path("crlf"), "#!/bin/sh\r\n")
	const trace = "Error: no key\n  at main.js\nbye"
	eachFails(t, h, []failing{
		{problem.ProgramNotFound, h.Bin, object{"command": "no-such-program"}},
		{problem.NotExecutable, "is not executable", object{"command": "~/plain"}},
		{problem.NotExecutable, "Unix line ends", object{"command": "~/crlf"}},
		{problem.ArgumentsInCommand, `move the rest to "args"`, object{"command": "npx -y some-server"}},
		{problem.FolderMissing, h.Path("nope"), object{"command": "sh", "cwd": "~/nope"}},
		{problem.VariableUnset, "The server needs the variable A", object{"command": "sh", "env": object{"A": "${A}"}}},
		{problem.VariableUnset, "A needs the variable NOPE", object{"command": "sh", "env": object{"A": "${NOPE}"}}},
		{problem.CommandFailed, "exit status 4", object{"command": "sh", "env": object{"A": "!exit 4"}}},
		{problem.EntryInvalid, `Remove "url"`, object{"command": "sh", "url": 7}},
		{problem.Exited, "code 3.\nError: no key", kit.Stdio(t, "-exit", "3", "-stderr", trace)},
	})
}

func TestEachProtocolFailureHasItsCause(t *testing.T) {
	const (
		late      = "initialize within 0.05 s"
		future    = `server/discover={"supportedVersions":["2099"],"capabilities":{}}`
		oversized = "head -c 17000000 /dev/zero; cat"

		unversioned = `initialize={"capabilities":{},"serverInfo":{"name":"a"}}`
	)
	listing := func(result string) object { return kit.Stdio(t, "-reply", "tools/list="+result) }
	eachFails(t, newHome(t), []failing{
		{problem.Timeout, late, kit.With(kit.Stdio(t, "-hang", "initialize"), "timeout", 0.05)},
		{problem.Timeout, late, object{"url": kit.ServeHTTP(t, "-hang", "initialize").URL, "timeout": 0.05}},
		{problem.Unsupported, "2099", kit.Stdio(t, "-era", "stateless", "-reply", future)},
		{problem.Malformed, "tool 1 of 1, the entry is null, not an object", listing(`{"tools":[null]}`)},
		{
			problem.Malformed, "tool 2 of 2 (b), inputSchema is missing",
			listing(`{"tools":[{"name":"a","inputSchema":{}},{"name":"b","input_schema":{}}]}`),
		},
		{problem.Malformed, "name is a number, not a string", listing(`{"tools":[{"name":1,"inputSchema":{}}]}`)},
		{problem.Malformed, "the result is an array, not an object", listing(`[]`)},
		{problem.Malformed, "nextCursor is a number", listing(`{"tools":[],"nextCursor":2}`)},
		{problem.Malformed, "serverInfo.version is missing", kit.Stdio(t, "-reply", unversioned)},
		{problem.ServerError, "refused on purpose", kit.Stdio(t, "-fail", "initialize=-32603")},
		{problem.ListingFailed, "refused on purpose", kit.Stdio(t, "-fail", "tools/list=-32603")},
		{problem.ListingFailed, `repeats the cursor "x"`, kit.Stdio(t, "-repeat-cursor")},
		{problem.OverLimit, "1000 pages", kit.Stdio(t, "-tools", strings.Repeat("a,", 1001), "-page", "1")},
		{problem.OverLimit, "16 MiB", object{"command": "sh", "args": []string{"-c", oversized}}},
	})
}

func TestEachHTTPFailureHasItsCause(t *testing.T) {
	answering := func(status int, kind, body string) object {
		return object{"url": serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", kind)
			if kind != "text/event-stream" || r.Method != http.MethodGet {
				w.WriteHeader(status)
			}
			_, _ = io.WriteString(w, body)
		})}
	}
	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	const legacyStream = "event: endpoint\ndata: /messages\n\n"
	eachFails(t, newHome(t), []failing{
		{problem.Refused, "Nothing is listening", object{"url": "http://" + kit.DeadAddress(t)}},
		{problem.TLS, "http://", object{"url": "https://127.0.0.1:" + kit.ServeHTTP(t).Port}},
		{problem.Network, "failed", object{"url": serve(t, hangUp)}},
		{problem.Unauthorized, "expired", answering(401, "text/plain", "expired")},
		{problem.Forbidden, "403", answering(403, "text/plain", "")},
		{problem.HTTPNotFound, "/mcp", answering(404, "text/plain", "")},
		{problem.HTTPStatus, "501", answering(501, "text/plain", "")},
		{problem.HTMLPage, "web page", answering(200, "text/html", "<p>Welcome")},
		{problem.Malformed, "not an MCP message", answering(200, "application/json", "{}")},
		{problem.LegacySSE, "Streamable HTTP", answering(405, "text/event-stream", legacyStream)},
	})
}

func TestAFailedLookUp(t *testing.T) {
	offline := &net.Resolver{ // no query leaves the process
		PreferGo: true,
		Dial:     func(context.Context, string, string) (net.Conn, error) { return nil, errors.New("offline") },
	}
	spec := specOf(newHome(t), object{"url": "http://mcp.invalid"})
	spec.HTTP = &http.Transport{DialContext: (&net.Dialer{Resolver: offline}).DialContext}
	kit.Problem(t, conn.Check(t.Context(), spec).Problem, problem.DNS, "mcp.invalid")
}

func TestAPrivateCertificateIsTrustedOnceItIsNamed(t *testing.T) {
	h, server := newHome(t), httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	kit.Problem(
		t,
		conn.Check(t.Context(), specOf(h, object{"url": server.URL})).Problem,
		problem.TLS,
		"NODE_EXTRA_CA_CERTS",
	)
	kit.Write(
		t,
		h.Path("ca.pem"),
		string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})),
	)
	h.Env = h.Env.With("NODE_EXTRA_CA_CERTS=" + h.Path("ca.pem"))
	kit.Problem(t, conn.Check(t.Context(), specOf(h, object{"url": server.URL})).Problem, problem.HTTPNotFound)
}
