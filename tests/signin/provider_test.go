package signin

import (
	"net/url"
	"path/filepath"
	"testing"

	"patchbay/backend/problem"
	"patchbay/tests/authsite"
	"patchbay/tests/kit"
)

const providerKey = "provider-key-0123456789"

func providerUser(t *testing.T) (*user, *site) {
	s := authsite.New(t, func(s *site) { s.Access[providerKey] = url.Values{} })
	return newUser(t, kit.With(s.Entry(), "auth", kit.Object{"provider": "openai"})), s
}

func (u *user) saveProviderKey() {
	kit.Save(
		u.t,
		filepath.Join(u.Agent, "auth.json"),
		kit.JSON(kit.Object{"openai": kit.Object{"type": "api_key", "key": providerKey}}),
	)
}

func TestProviderCredentialComesFromPi(t *testing.T) {
	t.Parallel()
	eachPi(t, func(t *testing.T, pi program) {
		u, s := providerUser(t)
		u.install(pi)
		w := u.Open()
		kit.Problem(t, w.State(id, "needs-auth").Problem, problem.SignInNeeded, "/login openai")
		kit.Problem(t, u.signIn(w.Panel), problem.BadInput, "/login openai")

		u.saveProviderKey()
		kit.OK(t, w.Servers.Reconnect(id))
		kit.Equal(t, w.State(id, "connected").Account, nil)
		kit.Equal(t, s.Last(t, "/mcp").Header.Get("Authorization"), "Bearer "+providerKey)
		kit.Lacks(t, w.Explain(problem.New(problem.Unexpected, providerKey)).Cause, providerKey)
	})
}

func TestProviderWithoutPi(t *testing.T) {
	t.Parallel()
	u, _ := providerUser(t)
	u.saveProviderKey()
	u.Env = u.Env.With("PATH=" + u.Bin)
	kit.Problem(
		t,
		u.Open().State(id, "needs-auth").Problem,
		problem.SignInNeeded,
		"openai",
		"pi is not on PATH",
		"Install Pi",
	)
}
