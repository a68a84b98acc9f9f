package present

import (
	"fmt"
	"strings"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Listing reports as `pi mcp list` does.
func (s Screen) Listing() view.Listing {
	listing := view.Listing{Servers: []view.Listed{}, Errors: []string{}, Note: edit.IgnoredNote(s.Plan)}
	for _, file := range []plan.File{s.Plan.Config, s.Plan.ProjectConfig, s.Plan.TrustStore} {
		value, isSet := file.Root.Lookup("autoEnableCodemode")
		_, isBool := value.(bool)
		if file.Fault != nil {
			listing.Errors = append(listing.Errors, file.Path+": "+s.Mask.Problem(file.Fault).Error())
		} else if isSet && !isBool && file.Path != s.Plan.TrustStore.Path {
			listing.Errors = append(listing.Errors, file.Path+": autoEnableCodemode must be true or false.")
		}
	}
	for _, server := range s.Servers {
		if server.Fault == nil {
			listing.Servers = append(listing.Servers, s.listed(server))
			continue
		}
		cause := s.Mask.Problem(server.Fault).Cause
		listing.Errors = append(listing.Errors, fmt.Sprintf("%s: server %q: %s", server.Source, server.Name, cause))
	}
	return listing
}

func (s Screen) listed(server *status.Server) view.Listed {
	state, fault := s.stateOf(server)
	listed := view.Listed{
		Name:         server.Name,
		Scope:        server.Scope,
		Source:       server.Source,
		Enabled:      server.Enabled,
		Exposure:     server.Exposure,
		Transport:    s.Mask.Secrets.Launch(server.Launch).Transport(),
		AuthProvider: server.Provider,
		State:        state,
		Tools:        make([]string, 0, len(server.Status.Tools)),
		ToolExposure: map[string]pi.Exposure{},
		Resources:    server.Status.Info.HasResources,
	}
	if server.Override != nil {
		listed.Override = s.Plan.ProjectConfig.Path
	}
	decide := server.Decider()
	for _, tool := range server.Status.Tools {
		listed.Tools = append(listed.Tools, tool.Name)
		if exposure := decide(tool.Name).Exposure; exposure != server.Exposure {
			listed.ToolExposure[tool.Name] = exposure
		}
	}
	if shown := s.Mask.Problem(fault); shown != nil && shown.Code != problem.SignInNeeded {
		listed.Error = strings.TrimSpace(shown.Error() + "\n" + shown.Evidence)
	}
	return listed
}
