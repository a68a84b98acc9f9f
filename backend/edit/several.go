package edit

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// FindAll is Find for several names, and fails at the first that it cannot find.
func FindAll(current *plan.Plan, names []string, lookup Lookup) ([]string, error) {
	var ids []string
	for _, name := range names {
		id, err := Find(current, name, lookup)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// AdjustAll is Adjust for several servers as one change: all of them, or none.
func AdjustAll(ids []string, wanted view.Adjustment) Request {
	return OnAll(ids, func(plans Plans, servers []plan.Server) (Change, error) {
		if len(servers) == 1 {
			return Adjust(servers[0].ID(), wanted)(plans)
		}
		var requests []Request
		for _, server := range servers {
			requests = append(requests, Adjust(server.ID(), wanted))
		}
		all, err := Together("", requests...)(plans)
		if err != nil {
			return Change{}, err
		}
		adjustment := all.Adjusted[0].Adjustment
		all.Summary = describeAll(servers, wanted, adjustment)
		all.Retell = func(effects Effects) string {
			hasChanged := effects.Changed()
			isSame := func(server plan.Server) bool { return !hasChanged[server.Name] }
			if changed := slices.DeleteFunc(slices.Clone(servers), isSame); len(changed) > 0 {
				return describeAll(changed, wanted, adjustment)
			}
			return all.Summary // only the files' text has changed, if anything
		}
		return all, nil
	})
}

// describeAll says what is asked of the servers whose definition changes, and of those that change here only.
func describeAll(servers []plan.Server, wanted view.Adjustment, adjustment change.Adjustment) string {
	var defined, overridden []string
	for _, server := range servers {
		if whereFor(server, wanted) == view.InProject {
			overridden = append(overridden, server.Name)
		} else {
			defined = append(defined, server.Name)
		}
	}
	switch {
	case overridden == nil:
		return describe(defined, adjustment) + "."
	case defined == nil:
		return describe(overridden, adjustment) + " in this project."
	}
	return describe(defined, adjustment) + ", and " + serversNamed(overridden) + " in this project only."
}

// RemoveAll is Remove for several servers as one change: all of them, or none.
func RemoveAll(ids []string, withSignIns bool) Request {
	return OnAll(ids, func(plans Plans, servers []plan.Server) (Change, error) {
		var names []string
		var ofProject, ofUser []Request
		for _, server := range servers {
			if !slices.Contains(names, server.Name) {
				names = append(names, server.Name)
			}
			if server.Scope == plan.Project {
				ofProject = append(ofProject, Remove(server.ID(), withSignIns))
			} else {
				ofUser = append(ofUser, Remove(server.ID(), withSignIns))
			}
		}
		// The project's entries go first: a global server takes its overrides along, which may be among them.
		return Together("Removed "+serversNamed(names)+".", slices.Concat(ofProject, ofUser)...)(plans)
	})
}

// OnAll returns the request to change the entries behind some IDs, each of them once.
func OnAll(ids []string, prepare func(Plans, []plan.Server) (Change, error)) Request {
	return func(plans Plans) (Change, error) {
		var servers []plan.Server
		isListed := map[string]bool{}
		for _, id := range ids {
			server, err := Editable(plans.Current, id)
			if err != nil {
				return Change{}, err
			}
			if !isListed[id] {
				isListed[id] = true
				servers = append(servers, server)
			}
		}
		if servers == nil {
			return Change{}, problem.New(problem.BadInput, "No server is selected.")
		}
		return prepare(plans, servers)
	}
}
