package panel

import (
	"cmp"
	"maps"

	"github.com/tidwall/gjson"
	"github.com/yosida95/uritemplate/v3"

	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/view"
)

// The kinds of view.Item.
const (
	resourceItem = "resource"
	templateItem = "template"
	promptItem   = "prompt"
)

const watchTask = "watch"

func (p *Panel) itemOf(kind, keyField string, listed gjson.Result) view.Item {
	key := listed.Get(keyField).Str
	return view.Item{
		Key: key, Kind: kind, Address: p.shortText(key), Description: p.shortText(listed.Get("description").Str),
		Label: p.shortText(cmp.Or(listed.Get("title").Str, listed.Get("name").Str, key)),
	}
}

// Resources lists a server's resource templates and resources.
func (r *Runner) Resources(id string) ([]view.Item, error) {
	l, err := r.p.sessionOf(id)
	if err != nil {
		return nil, err
	}
	templates, templatesErr := l.status.Session.Templates(r.p.life)
	resources, err := l.status.Session.Resources(r.p.life)
	items := []view.Item{}
	for _, listed := range templates {
		item := r.p.itemOf(templateItem, "uriTemplate", listed)
		if template, err := uritemplate.New(item.Key); err == nil {
			for _, name := range template.Varnames() {
				item.Inputs = append(item.Inputs, view.Input{Name: name, Label: name, Kind: "text"})
			}
		}
		items = append(items, item)
	}
	for _, listed := range resources {
		items = append(items, r.p.itemOf(resourceItem, "uri", listed))
	}
	return items, cmp.Or(err, templatesErr)
}

// Prompts lists a server's prompts.
func (r *Runner) Prompts(id string) ([]view.Item, error) {
	l, err := r.p.sessionOf(id)
	if err != nil {
		return nil, err
	}
	prompts, err := l.status.Session.Prompts(r.p.life)
	items := []view.Item{}
	for _, listed := range prompts {
		item := r.p.itemOf(promptItem, "name", listed)
		for _, argument := range listed.Get("arguments").Array() {
			name := argument.Get("name").Str
			item.Inputs = append(item.Inputs, view.Input{
				Name:        name,
				Label:       redact.Inert(name),
				Kind:        "text",
				Description: r.p.shortText(argument.Get("description").Str),
				Required:    argument.Get("required").Bool(),
			})
		}
		items = append(items, item)
	}
	return items, err
}

func uriOf(item view.Item, values map[string]string) (string, error) {
	if item.Kind != templateItem {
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
	l, err := r.p.sessionOf(id)
	maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	uri, uriErr := uriOf(item, values)
	if err = cmp.Or(err, uriErr); err != nil {
		return view.Outcome{}, err
	}
	return r.record(record{cardID: id}, func() (gjson.Result, error) {
		if item.Kind == promptItem {
			return l.status.Session.GetPrompt(r.p.life, item.Key, values)
		}
		return l.status.Session.ReadResource(r.p.life, uri)
	}), nil
}

// Complete returns the server's suggestions for one argument, if it makes any.
func (r *Runner) Complete(id string, item view.Item, argument string, values map[string]string) []string {
	suggestions := []string{}
	if l, err := r.p.sessionOf(id); err == nil && l.status.Info.CanComplete {
		suggested, _ := l.status.Session.Complete(
			r.p.life,
			item.Key,
			item.Kind == templateItem,
			argument,
			values,
		) // the field works without
		for _, value := range suggested[:min(len(suggested), 100)] {
			suggestions = append(suggestions, r.p.shortText(value.String()))
		}
	}
	return suggestions
}

// Watch counts a resource's changes in the snapshot, and returns when StopWatching is called or the connection ends.
func (r *Runner) Watch(id string, item view.Item, values map[string]string) error {
	ctx, end := r.p.begin(watchTask)
	defer end()
	l, err := r.p.sessionOf(id)
	uri, uriErr := uriOf(item, values)
	if err = cmp.Or(err, uriErr); err != nil {
		return err
	}
	return l.status.Session.Watch(ctx, uri, func() { r.p.update(func() { r.p.resourceChanges++ }) })
}

// StopWatching ends a Watch.
func (r *Runner) StopWatching() { r.p.cancel(watchTask) }
