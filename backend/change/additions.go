package change

import (
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
)

// An Addition is one server for AddAll.
type Addition struct {
	Name    string
	Entry   any
	Replace bool
}

// AddAll is Add for many servers, in time that does not grow with the square of their number.
func AddAll(config *jsonedit.Document, additions []Addition) error {
	holders := map[string][]string{}
	for _, name := range config.Keys(section) {
		holders[pi.Namespace(name)] = append(holders[pi.Namespace(name)], name)
	}
	for _, addition := range additions {
		namespace := pi.Namespace(addition.Name)
		if err := CheckFree(
			holders[namespace],
			addition.Name,
			map[bool]string{true: addition.Name}[addition.Replace],
		); err != nil {
			return err
		}
		holders[namespace] = append(holders[namespace], addition.Name)
		config.Set(addition.Entry, section, addition.Name)
	}
	return nil
}
