package conn

import (
	"cmp"
	"fmt"

	"github.com/tidwall/gjson"

	"patchbay/backend/logring"
	"patchbay/backend/problem"
	"patchbay/backend/shape"
)

const (
	maxNameShown  = 100
	mendTheServer = "Mend or update the server, or tell its maker."
)

// malformed is the error for a result that Pi rejects, given how it misfits.
func malformed(request, misfit string) error {
	return problem.New(problem.Malformed, "Pi rejects the server's answer to %s: %s.", request, misfit).
		Try(mendTheServer)
}

// An entryRule is what Pi asks of each entry in one kind of list.
type entryRule struct {
	noun   string
	misfit func(fields map[string]gjson.Result) string
}

var (
	toolRule = entryRule{"tool", func(fields map[string]gjson.Result) string {
		return cmp.Or(
			shape.Misfit("name", fields["name"], shape.Text),
			shape.Misfit("inputSchema", fields["inputSchema"], shape.Object),
		)
	}}
	resourceRule = entryRule{"resource", addressedBy("uri")}
	templateRule = entryRule{"resource template", addressedBy("uriTemplate")}
)

func addressedBy(key string) func(map[string]gjson.Result) string {
	return func(fields map[string]gjson.Result) string {
		return cmp.Or(
			shape.Misfit(key, fields[key], shape.Text),
			shape.MisfitIfGiven("name", fields["name"], shape.Text),
		)
	}
}

// check fails at the first entry that breaks the rule, since Pi then takes none of them.
func (r entryRule) check(entries []gjson.Result) error {
	for i := range entries {
		if _, err := r.fieldsAt(entries, i); err != nil {
			return err
		}
	}
	return nil
}

// fieldsAt returns the fields of one of some entries, or fails if it breaks the rule.
func (r entryRule) fieldsAt(entries []gjson.Result, at int) (map[string]gjson.Result, error) {
	entry := entries[at]
	fields := members(entry)
	misfit := cmp.Or(shape.Misfit("the entry", entry, shape.Object), r.misfit(fields))
	if misfit == "" {
		return fields, nil
	}
	which := fmt.Sprintf("%s %d of %d", r.noun, at+1, len(entries))
	if name := fields["name"].Str; name != "" {
		which += fmt.Sprintf(" (%s)", logring.Shorten(name, maxNameShown))
	}
	return nil, problem.New(problem.Malformed, "In %s, %s, so Pi rejects the whole list.", which, misfit).
		Seen(excerpt([]byte(entry.Raw))).
		Try(mendTheServer)
}
