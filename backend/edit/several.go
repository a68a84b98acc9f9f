package edit

import (
	"slices"

	"patchbay/backend/change"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
	"patchbay/backend/words"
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
	return onAll(ids, func(plans Plans, servers []plan.Server) (Change, error) {
		if len(servers) == 1 {
			return Adjust(servers[0].ID(), wanted)(plans)
		}
		var requests []Request
		var defined, overridden []string
		for _, server := range servers {
			requests = append(requests, Adjust(server.ID(), wanted))
			if whereFor(server, wanted) == view.InProject {
				overridden = append(overridden, server.Name)
			} else {
				defined = append(defined, server.Name)
			}
		}
		all, err := Together("", requests...)(plans)
		if err != nil {
			return Change{}, err
		}
		all.Summary = describeAll(defined, overridden, all.Adjusted[0].Adjustment)
		return all, nil
	})
}

// describeAll says what is asked of the servers whose definition changes, and of those that change here only.
func describeAll(defined, overridden []string, wanted change.Adjustment) string {
	switch {
	case overridden == nil:
		return describe(defined, wanted) + "."
	case defined == nil:
		return describe(overridden, wanted) + " in this project."
	}
	return describe(defined, wanted) + ", and " + words.Few(overridden) + " in this project only."
}

// RemoveAll is Remove for several servers as one change: all of them, or none. Their sign-ins stay.
func RemoveAll(ids []string) Request {
	return onAll(ids, func(plans Plans, servers []plan.Server) (Change, error) {
		var names []string
		var ofProject, ofUser []Request
		for _, server := range servers {
			if !slices.Contains(names, server.Name) {
				names = append(names, server.Name)
			}
			if server.Scope == plan.Project {
				ofProject = append(ofProject, Remove(server.ID(), false))
			} else {
				ofUser = append(ofUser, Remove(server.ID(), false))
			}
		}
		// The project's entries go first: a global server takes its overrides along, which may be among them.
		return Together("Removed "+words.Few(names)+".", slices.Concat(ofProject, ofUser)...)(plans)
	})
}

// onAll returns the request to change the entries behind some IDs, each of them once.
func onAll(ids []string, prepare func(Plans, []plan.Server) (Change, error)) Request {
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
