package runner

import (
	"cmp"
	"maps"

	"github.com/tidwall/gjson"
	"github.com/yosida95/uritemplate/v3"

	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

const maxSuggestions = 100

func (r *Runner) itemOf(kind view.ItemKind, keyField string, listed gjson.Result) view.Item {
	key := listed.Get(keyField).Str
	return view.Item{
		Key:         key,
		Kind:        kind,
		Address:     r.mask.Short(key),
		Description: r.mask.Short(listed.Get("description").Str),
		Label:       r.mask.Short(cmp.Or(listed.Get("title").Str, listed.Get("name").Str, key)),
	}
}

// Resources lists a server's resource templates and resources.
func (r *Runner) Resources(id string) ([]view.Item, error) {
	server, err := r.connected(id)
	if err != nil {
		return nil, err
	}
	templates, templatesErr := server.Status.Session.Templates(r.tasks.Life())
	resources, err := server.Status.Session.Resources(r.tasks.Life())
	items := []view.Item{}
	for _, listed := range templates {
		item := r.itemOf(view.TemplateItem, "uriTemplate", listed)
		if template, err := uritemplate.New(item.Key); err == nil {
			for _, name := range template.Varnames() {
				item.Inputs = append(item.Inputs, view.Input{Name: name, Label: name, Kind: view.TextInput})
			}
		}
		items = append(items, item)
	}
	for _, listed := range resources {
		items = append(items, r.itemOf(view.ResourceItem, "uri", listed))
	}
	return items, cmp.Or(err, templatesErr)
}

// Prompts lists a server's prompts.
func (r *Runner) Prompts(id string) ([]view.Item, error) {
	server, err := r.connected(id)
	if err != nil {
		return nil, err
	}
	prompts, err := server.Status.Session.Prompts(r.tasks.Life())
	items := []view.Item{}
	for _, listed := range prompts {
		item := r.itemOf(view.PromptItem, "name", listed)
		for _, argument := range listed.Get("arguments").Array() {
			name := argument.Get("name").Str
			item.Inputs = append(item.Inputs, view.Input{
				Name:        name,
				Label:       redact.Inert(name),
				Kind:        view.TextInput,
				Description: r.mask.Short(argument.Get("description").Str),
				Required:    argument.Get("required").Bool(),
			})
		}
		items = append(items, item)
	}
	return items, err
}

func uriOf(item view.Item, values map[string]string) (string, error) {
	if item.Kind != view.TemplateItem {
		return item.Key, nil
	}
	template, err := uritemplate.New(item.Key)
	if err != nil {
		return "", problem.New(problem.Malformed, "The server's URI template cannot be read.").Seen(item.Key)
	}
	variables := uritemplate.Values{}
	for name, value := range values {
		variables.Set(name, uritemplate.String(value))
	}
	return template.Expand(variables)
}

// Fetch reads a resource or a filled-in template, or previews a prompt.
func (r *Runner) Fetch(id string, item view.Item, values map[string]string) (view.Outcome, error) {
	server, err := r.connected(id)
	if err != nil {
		return view.Outcome{}, err
	}
	maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	uri, err := uriOf(item, values)
	if err != nil {
		return view.Outcome{}, err
	}
	return r.record(record{cardID: id}, func() (gjson.Result, error) {
		if item.Kind == view.PromptItem {
			return server.Status.Session.GetPrompt(r.tasks.Life(), item.Key, values)
		}
		return server.Status.Session.ReadResource(r.tasks.Life(), uri)
	}), nil
}

// Complete returns the server's suggestions for one argument. The field works without, so a failure gives none.
func (r *Runner) Complete(id string, item view.Item, argument string, values map[string]string) []string {
	suggestions := []string{}
	server, err := r.connected(id)
	if err != nil || !server.Status.Info.CanComplete {
		return suggestions
	}
	isTemplate := item.Kind == view.TemplateItem
	suggested, _ := server.Status.Session.Complete(r.tasks.Life(), item.Key, isTemplate, argument, values)
	for _, value := range suggested[:min(len(suggested), maxSuggestions)] {
		suggestions = append(suggestions, r.mask.Short(value.String()))
	}
	return suggestions
}

// Watch counts a resource's changes in the snapshot, and returns when StopWatching is called or the connection ends.
func (r *Runner) Watch(id string, item view.Item, values map[string]string) error {
	ctx, end := r.tasks.Begin(watchTask)
	defer end()
	server, err := r.connected(id)
	if err != nil {
		return err
	}
	uri, err := uriOf(item, values)
	if err != nil {
		return err
	}
	return server.Status.Session.Watch(ctx, uri, func() {
		r.board.Show(func(activity *view.Activity) { activity.ResourceChanges++ })
	})
}

// StopWatching ends a Watch.
func (r *Runner) StopWatching() { r.tasks.Cancel(watchTask) }
