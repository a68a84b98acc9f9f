package edit

import (
	"fmt"

	"patchbay/backend/change"
)

// SetPreference changes one of Pi's preferences in the global files; the value "default" resets it.
func SetPreference(key, value string) Request {
	return func(plans Plans) (Change, error) {
		edit, err := change.Preference(plans.Current.Agent, key, value)
		return Change{Summary: fmt.Sprintf("Set %s to %s.", key, value), Edits: []change.Edit{edit}}, err
	}
}
