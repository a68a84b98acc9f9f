package panel

import (
	"fmt"
	"strings"
	"sync"

	"patchbay/backend/conn"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/safefile"
	"patchbay/backend/view"
)

// connectOnce connects to every enabled server at once, and records what it finds. They stop in the background.
func (p *Panel) connectOnce() {
	p.probes.Wait() // some servers cannot run twice
	ctx, end := p.begin("check")
	defer end()
	var checks sync.WaitGroup
	p.mu.Lock()
	for _, l := range p.links {
		if l.server.Fault != nil || !l.server.Enabled {
			l.checked, l.status = "", conn.Status{} // a fix may have just switched it off
		} else if l.checked != fingerprint(l.server.Launch) {
			l.checked = fingerprint(l.server.Launch)
			spec := p.specFor(l.server, l.log)
			checks.Add(1)
			p.probes.Go(func() {
				conn.Probe(ctx, spec, func(status conn.Status) {
					p.update(func() { l.status = status })
					checks.Done()
				})
			})
		}
	}
	p.mu.Unlock()
	checks.Wait()
}

// survey finds out, for a command, what a window would already know.
func (p *Panel) survey() {
	if !p.options.Window {
		p.ensureExtensionsAsked()
		p.connectOnce()
	}
}

// List connects to every server once and reports as `pi mcp list` does.
func (p *Panel) List() view.Listing {
	p.connectOnce()
	p.mu.Lock()
	defer p.mu.Unlock()
	listing := view.Listing{Servers: []view.Listed{}, Errors: []string{}, Note: ignoredNote(p.plan)}
	for _, file := range []plan.File{p.plan.Config, p.plan.ProjectConfig, p.plan.TrustStore} {
		if file.Fault != nil {
			listing.Errors = append(listing.Errors, file.Path+": "+p.shown(file.Fault).Error())
		} else if value, ok := file.Root.Lookup("autoEnableCodemode"); ok && value != true && value != false && file.Path != p.plan.TrustStore.Path {
			listing.Errors = append(listing.Errors, file.Path+": autoEnableCodemode must be true or false.")
		}
	}
	for _, server := range p.plan.Servers {
		if server.Fault != nil {
			listing.Errors = append(
				listing.Errors,
				fmt.Sprintf("%s: server %q: %s", server.Source, server.Name, p.shown(server.Fault).Cause),
			)
		} else {
			listing.Servers = append(listing.Servers, p.listed(p.links[server.ID()]))
		}
	}
	return listing
}

func ignoredNote(current *plan.Plan) string {
	if path := pi.ProjectConfig(current.Workspace); !current.Trust.Trusted && safefile.Exists(path) {
		return path + " is ignored because the project is not trusted. To trust it, run: patchbay trust"
	}
	return ""
}

func (p *Panel) listed(l *link) view.Listed {
	server := l.server
	state, fault := p.stateOf(l)
	listed := view.Listed{
		Name:         server.Name,
		Scope:        string(server.Scope),
		Source:       server.Source,
		Enabled:      server.Enabled,
		Exposure:     string(server.Exposure),
		Transport:    p.secrets.Text(server.Transport()),
		AuthProvider: server.Provider,
		State:        state,
		Tools: make(
			[]string,
			0,
			len(l.status.Tools),
		),
		ToolExposure: map[string]string{},
		Resources:    l.status.Info.HasResources,
	}
	if server.Override != nil {
		listed.Override = p.plan.ProjectConfig.Path
	}
	decide := server.Decider()
	for _, tool := range l.status.Tools {
		listed.Tools = append(listed.Tools, tool.Name)
		if exposure := decide(tool.Name).Exposure; exposure != server.Exposure {
			listed.ToolExposure[tool.Name] = string(exposure)
		}
	}
	if fault = p.shown(fault); fault != nil && fault.Code != problem.SignInNeeded {
		listed.Error = strings.TrimSpace(fault.Error() + "\n" + fault.Evidence)
	}
	return listed
}

// Find returns the ID of the entry with a name in the first of some scopes that has one.
func (p *Panel) Find(name string, scopes ...plan.Scope) (string, error) {
	current := p.Plan()
	for _, scope := range scopes {
		file := map[plan.Scope]plan.File{plan.Global: current.Config, plan.Project: current.ProjectConfig}[scope]
		if file.Fault != nil {
			return "", problem.New(file.Fault.Code, "%s cannot be read. %s", file.Path, file.Fault.Error())
		}
		if _, ok := current.Entry(plan.ID(scope, name)); ok {
			return plan.ID(scope, name), nil
		}
	}
	missing := problem.New(problem.NotFound, "There is no server named %q.", name)
	if _, ok := current.Entry(plan.ID(plan.Project, name)); ok {
		return "", missing.Try("The project has one; add -l.")
	}
	if _, ok := current.Entry(plan.ID(plan.Global, name)); ok {
		return "", missing.Try("There is a global one; leave out -l.")
	}
	return "", missing.Try("%s", ignoredNote(current))
}
