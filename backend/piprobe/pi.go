// Package piprobe asks the user's own Pi, where there is one, for what no file says.
package piprobe

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"patchbay/backend/pi"
	"patchbay/backend/proc"
	"patchbay/backend/safefile"
)

const (
	askLimit = 20 * time.Second

	// manifestDepth is how many folders above the pi script its package.json can be.
	manifestDepth = 3
)

// Pi is the pi command on a PATH.
type Pi struct {
	Path    string // "" if there is none
	Version func() pi.Version

	env proc.Env
	dir string
}

// Find looks for Pi. It is always run in dir, which must not be a workspace.
func Find(ctx context.Context, env proc.Env, dir string) *Pi {
	p := &Pi{env: env, dir: dir}
	p.Path, _ = proc.Find("pi", dir, env)
	p.Version = sync.OnceValue(func() pi.Version { return p.readVersion(ctx) })
	return p
}

// readVersion tries the package's manifest first, which saves starting Node.
func (p *Pi) readVersion(ctx context.Context) pi.Version {
	if p.Path == "" {
		return ""
	}
	folder := safefile.RealPath(p.Path)
	for range manifestDepth {
		folder = filepath.Dir(folder)
		manifest, _ := safefile.Read(filepath.Join(folder, "package.json"), safefile.MaxSize)
		if strings.HasSuffix(gjson.GetBytes(manifest, "name").Str, "/pi-coding-agent") {
			return pi.ParseVersion(gjson.GetBytes(manifest, "version").Str)
		}
	}
	output, _ := p.run(ctx, []string{"PI_OFFLINE=1"}, "--version")
	return pi.ParseVersion(string(output))
}

func (p *Pi) run(ctx context.Context, env []string, args ...string) ([]byte, error) {
	spec := proc.Spec{Command: p.Path, Args: args, Dir: safefile.EnsureFolder(p.dir), Env: p.env.With(env...)}
	return proc.Output(ctx, spec, askLimit)
}

// ProviderToken returns the credential that Pi holds for a model provider, or "".
func (p *Pi) ProviderToken(ctx context.Context, provider string) string {
	if p.Path == "" {
		return ""
	}
	// Pi may rotate the provider's refresh token now. Stopping it midway would lose the new one, so ctx does not.
	ctx = context.WithoutCancel(ctx)
	output, _ := p.run(ctx, nil, "auth", "check", "--provider", provider, "--json", "--credentials")
	return gjson.GetBytes(output, "credentials").Str
}
