package oauth

import (
	"context"
	"sync"

	"patchbay/backend/problem"
)

// A Provider sends a model provider's credential, which only the installed Pi can supply.
type Provider struct {
	keeper *Keeper
	name   string

	mu    sync.Mutex
	token string
}

// Provider returns the credentials for an entry's auth.provider.
func (k *Keeper) Provider(name string) *Provider { return &Provider{keeper: k, name: name} }

// Token returns the credential, asking Pi only when there is none yet.
func (p *Provider) Token(ctx context.Context) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.token == "" {
		p.ask(ctx)
	}
	return p.token, nil
}

// ask has Pi print the credential. Pi may refresh it for that, so it must not be ended midway.
func (p *Provider) ask(ctx context.Context) {
	_ = p.keeper.uninterrupted(func() error { // once closed, there is no credential
		p.token = p.keeper.Pi.ProviderToken(ctx, p.name)
		p.keeper.Secrets.Add(p.token)
		return nil
	})
}

// Rejected asks Pi again, since it may have a newer credential.
func (p *Provider) Rejected(ctx context.Context, token, _ string) error {
	if p.keeper.Pi.Path == "" {
		const cause = "The server uses Pi's credential for %s, and pi is not on PATH to supply it."
		return problem.New(problem.SignInNeeded, cause, p.name).
			Try("Install Pi, then restart Patchbay.")
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if token != "" && token == p.token {
		p.ask(ctx)
	}
	if p.token != token {
		return nil
	}
	return problem.New(problem.SignInNeeded, "The server needs Pi's credential for %s.", p.name).
		Try("Run /login %s in Pi, then reconnect.", p.name)
}

// Warning is always nil, since Pi keeps this credential.
func (p *Provider) Warning() (current *problem.Problem, changed <-chan struct{}) { return nil, nil }
