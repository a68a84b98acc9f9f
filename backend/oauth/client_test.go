package oauth_test

import (
	"context"
	"fmt"
	"net/url"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/oauth"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

func givesNoRefreshToken(s *site) { s.Tokens["refresh_token"] = nil }

func TestSettingsThatRuleOutTheDocument(t *testing.T) {
	for setting, c := range map[string]struct{ value, clientName string }{
		"clientRegistration": {"dcr", "pi"},
		"clientName":         {"Known Client", "Known Client"},
		"callbackUrl":        {"http://127.0.0.1/elsewhere", "pi"},
	} {
		t.Run(setting, func(t *testing.T) {
			s := authsite.New(t, authsite.TakesDocuments)
			u := signedIn(t, s, setting, c.value)
			kit.Equal(t, gjson.Get(s.Last(t, "/register").Body, "client_name").Str, c.clientName)
			u.refreshes()
		})
	}
}

func TestCallbackSettings(t *testing.T) {
	for redirect, settings := range map[string]func(port int) []any{
		"http://127.0.0.1:%d/callback": func(port int) []any { return []any{"callbackPort", port} },
		"http://localhost:%d": func(port int) []any { // as written, with no slash
			return []any{"callbackUrl", fmt.Sprint("http://localhost:", port)}
		},
		"http://localhost:%d/back": func(port int) []any {
			return []any{"callbackUrl", "http://localhost/back", "callbackPort", port}
		},
	} {
		s := authsite.New(t)
		port := authsite.SparePort()
		signedIn(t, s, settings(port)...)
		want := fmt.Sprintf(redirect, port)
		kit.Equal(t, s.Last(t, "/authorize").Form.Get("redirect_uri"), want)
		kit.Equal(t, gjson.Get(s.Last(t, "/register").Body, "redirect_uris").Raw, kit.JSON([]string{want}))
	}
}

func TestScopeSettingJoinsWhatTheServerAsksFor(t *testing.T) {
	s := authsite.New(t, func(s *site) { s.Challenge = `Bearer scope="write admin"` })
	u := signedIn(t, s, "scope", "offline_access write")
	asked := s.Last(t, "/authorize").Form
	kit.Equal(t, asked.Get("scope"), "offline_access write admin")
	kit.Equal(t, asked.Get("prompt"), "consent")
	kit.Equal(t, u.stored("*.tokens.scope").Str, "offline_access write admin")
}

func TestStepUpAskedOfARenewedToken(t *testing.T) {
	s := authsite.New(t)
	u := signedIn(t, s)
	s.Change(func(s *site) { s.NeedsScope = "write" })
	s.RevokeAccess()
	kit.OK(t, u.signIn())
	kit.Equal(t, s.Last(t, "/authorize").Form.Get("scope"), "read write")
}

func TestRegisteredClientIsReusedOnlyOnItsPort(t *testing.T) {
	s := authsite.New(t, givesNoRefreshToken)
	u := signedIn(t, s, "callbackPort", authsite.SparePort())
	u.entry = s.Entry()
	kit.OK(t, u.signIn())
	kit.Equal(t, len(s.Seen("/register")), 1)

	onAPortInUse := s.Origin + "/callback"
	u.set("clientInformation", object{"client_id": "old", "redirect_uris": []string{onAPortInUse}})
	kit.OK(t, u.signIn())
	kit.Equal(t, len(s.Seen("/register")), 2)
}

func TestForgottenClientIsRegisteredAgain(t *testing.T) {
	s := authsite.New(t, givesNoRefreshToken)
	u := signedIn(t, s, "callbackPort", authsite.SparePort())
	forgotten := url.Values{"client_id": {u.stored("*.clientInformation.client_id").Str}}
	ctx, giveUp := context.WithCancel(t.Context())
	err := u.start().account.SignIn(ctx, func(flow *oauth.SignIn) { // the user meets an error page
		kit.Contains(t, flow.URL, forgotten.Encode())
		giveUp()
	})
	kit.Equal(t, err, context.Canceled)
	kit.OK(t, u.signIn())
	kit.Equal(t, len(s.Seen("/register")), 2)
}
