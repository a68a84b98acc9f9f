package conformance

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/logring"
	"patchbay/backend/oauth"
	"patchbay/backend/pi"
	"patchbay/backend/piprobe"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/schemaform"
	"patchbay/backend/view"
)

const (
	scoredVariable = "PATCHBAY_SCORED_SCENARIOS"
	suiteDocument  = "https://conformance-test.local/client-metadata.json" // a name that nobody fetches
	// maxSignIns is the user's patience. Patchbay never starts a sign-in by itself.
	maxSignIns = 3
)

// TestMain makes the test binary the client that the suite starts for each scenario.
func TestMain(m *testing.M) {
	scenario := os.Getenv("MCP_CONFORMANCE_SCENARIO")
	if scenario == "" {
		m.Run()
	} else if slices.Contains(strings.Fields(os.Getenv(scoredVariable)), scenario) {
		if err := drive(os.Args[len(os.Args)-1], gjson.Parse(os.Getenv("MCP_CONFORMANCE_CONTEXT"))); err != nil {
			fault := problem.From(err)
			fmt.Fprintln(os.Stderr, fault.Code, fault.Cause, fault.Evidence)
			os.Exit(1)
		}
	}
}

// drive acts as a user who tries everything on a server, and signs in when told to.
func drive(url string, given gjson.Result) error {
	ctx := context.Background()
	dir, err := os.MkdirTemp(os.Getenv("HOME"), "agent")
	if err != nil {
		return err
	}
	transport := &http.Transport{DialContext: dialLoopback}
	client := pi.OAuth{ClientID: given.Get("client_id").Str, ClientSecret: given.Get("client_secret").Str}
	spec := conn.Spec{
		Launch:    pi.Launch{URL: url, Timeout: time.Minute, OAuth: client},
		Agent:     pi.Agent{Dir: dir},
		Workspace: dir,
		Dir:       dir,
		HTTP:      transport,
		Secrets:   &redact.Redactor{},
		Log:       &logring.Ring{},
		Elicits:   true,
	}
	if os.Getenv("MCP_CONFORMANCE_PROTOCOL_VERSION") == pi.StatelessProtocol {
		spec.Protocol = pi.StatelessProtocol
	}
	keeper := &oauth.Keeper{
		Secrets:  spec.Secrets,
		Pi:       piprobe.Find(ctx, nil, dir),
		Document: func(string) string { return suiteDocument },
	}
	account := keeper.Account("suite", spec)
	spec.Credentials = account
	for range maxSignIns {
		if err := use(ctx, spec, given); !problem.Is(err, problem.SignInNeeded) {
			return err
		}
		if err := signIn(ctx, account, transport); err != nil {
			return err
		}
	}
	return use(ctx, spec, given)
}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, _ := net.SplitHostPort(address)
	if host != "localhost" && host != "127.0.0.1" {
		return nil, fmt.Errorf("%s is not on loopback", address)
	}
	return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
}

func signIn(ctx context.Context, account *oauth.Account, transport http.RoundTripper) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return account.SignIn(ctx, func(flow *oauth.SignIn) {
		go func() {
			defer cancel() // a page that never leads back ends the wait
			if response, err := (&http.Client{Transport: transport}).Get(flow.URL); err == nil {
				_ = response.Body.Close()
			}
		}()
	})
}

func use(ctx context.Context, spec conn.Spec, given gjson.Result) error {
	session, tools, err := conn.Connect(ctx, spec)
	if err != nil {
		return err
	}
	defer session.Close()
	var calls []conn.Call
	for _, call := range given.Get("toolCalls").Array() {
		calls = append(
			calls,
			conn.Call{Tool: call.Get("name").Str, Arguments: call.Get("arguments").Raw, Ask: acceptDefaults},
		)
	}
	if calls == nil {
		for _, tool := range tools {
			calls = append(calls, conn.Call{Tool: tool.Name, Arguments: fill(tool.Schema), Ask: acceptDefaults})
		}
	}
	for _, call := range calls {
		if _, err := session.CallTool(ctx, call); err != nil {
			return err
		}
	}
	return errors.Join(readResources(ctx, session), getPrompts(ctx, session))
}

func readResources(ctx context.Context, session *conn.Session) error {
	if !session.Info.HasResources {
		return nil
	}
	resources, err := session.Resources(ctx)
	for _, resource := range resources {
		_, failure := session.ReadResource(ctx, resource.Get("uri").Str)
		err = errors.Join(err, failure)
	}
	return err
}

func getPrompts(ctx context.Context, session *conn.Session) error {
	if !session.Info.HasPrompts {
		return nil
	}
	prompts, err := session.Prompts(ctx)
	for _, prompt := range prompts {
		_, failure := session.GetPrompt(ctx, prompt.Get("name").Str, nil)
		err = errors.Join(err, failure)
	}
	return err
}

func acceptDefaults(_ context.Context, question conn.Question) (conn.Answer, error) {
	return conn.Answer{Action: "accept", Content: fill(question.Schema)}, nil
}

var typedFor = map[view.InputKind]string{view.TextInput: "word", view.NumberInput: "2", view.BooleanInput: "true"}

// fill keeps a form's defaults, and types something into each required field that has none.
func fill(schema string) string {
	form := schemaform.New(schema)
	inputs := form.View().Inputs
	value := form.Start().Value
	for i, member := range inputs[0].Members {
		input := inputs[member.Input]
		if member.Required && value.Members[i].Mode == view.OmittedValue {
			value.Members[i] = view.Value{Mode: view.GivenValue, Text: typedFor[input.Kind]}
		}
	}
	return form.Fill(value).JSON
}
