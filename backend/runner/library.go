package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/tidwall/gjson"
	"github.com/yosida95/uritemplate/v3"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/backend/redact"
	"patchbay/backend/toolresult"
	"patchbay/backend/view"
)

const (
	maxSuggestions = 100
	relistPause    = 200 * time.Millisecond // so that a flood of list_changed costs few listings
	toolsChanged   = "notifications/tools/list_changed"
)

var listChanges = []string{toolsChanged, "notifications/resources/list_changed", "notifications/prompts/list_changed"}

// listingSession returns the connection on which to list what a server offers: the workbench's if that is on the
// server, else the card's. From then on the snapshot counts the changes to its lists.
func (r *Runner) listingSession(id string) (*conn.Session, error) {
	on := r.visits.current()
	if on.id != id {
		on = &visit{id: id, life: r.tasks.Life()}
	}
	_, session, err := r.visits.session(on.life, on)
	if err != nil {
		return nil, err
	}
	if _, isFollowed := r.followed.LoadOrStore(session, nil); !isFollowed {
		r.followLists(session)
	}
	return session, nil
}

func (r *Runner) followLists(session *conn.Session) {
	changed := make(chan struct{}, 1)
	session.Listen(func(method string, _ gjson.Result) {
		if slices.Contains(listChanges, method) {
			select {
			case changed <- struct{}{}:
			default: // one is already due
			}
		}
	})
	go func() {
		defer r.followed.Delete(session)
		for {
			select {
			case <-changed:
				r.board.Show(func(activity *view.Activity) { activity.ListChanges++ })
				time.Sleep(relistPause)
			case <-session.Done():
				return
			}
		}
	}()
}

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
	session, err := r.listingSession(id)
	if err != nil {
		return nil, err
	}
	templates, templatesErr := session.Templates(r.tasks.Life())
	resources, err := session.Resources(r.tasks.Life())
	items := []view.Item{}
	for _, listed := range templates {
		item := r.itemOf(view.TemplateItem, "uriTemplate", listed)
		if template, err := uritemplate.New(item.Key); err == nil {
			for _, name := range template.Varnames() {
				item.Arguments = append(item.Arguments, view.Argument{Name: name, Label: name})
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
	session, err := r.listingSession(id)
	if err != nil {
		return nil, err
	}
	prompts, err := session.Prompts(r.tasks.Life())
	items := []view.Item{}
	for _, listed := range prompts {
		item := r.itemOf(view.PromptItem, "name", listed)
		for _, argument := range listed.Get("arguments").Array() {
			name := argument.Get("name").Str
			item.Arguments = append(item.Arguments, view.Argument{
				Name:        name,
				Label:       redact.Inert(name),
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
		if value != "" {
			variables.Set(name, uritemplate.String(value))
		}
	}
	return template.Expand(variables)
}

// Fetch reads a resource or a filled-in template, or previews a prompt.
func (r *Runner) Fetch(item view.Item, values map[string]string) (view.Outcome, error) {
	if item.Kind == view.PromptItem {
		maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
		get := func(ctx context.Context, on *conn.Session, req *request) (gjson.Result, error) {
			result, err := on.GetPrompt(ctx, item.Key, values)
			if err == nil {
				req.Flaws = toolresult.PromptFlaws(result)
			}
			return result, err
		}
		arguments, _ := json.Marshal(values) // it holds only strings, so this cannot fail
		return r.send(view.Outcome{Kind: view.PromptRequest, Subject: item.Key, Arguments: string(arguments)}, get)
	}
	uri, err := uriOf(item, values)
	if err != nil {
		return view.Outcome{}, err
	}
	read := func(ctx context.Context, on *conn.Session, req *request) (gjson.Result, error) {
		result, err := on.ReadResource(ctx, uri)
		if err == nil {
			req.Flaws = toolresult.ReadFlaws(result)
		}
		return result, err
	}
	return r.send(view.Outcome{Kind: view.ReadRequest, Subject: uri}, read)
}

// Follow reads the resource that a part of a result links to. It goes over the same connection as calls do, since a
// resource that a call made may exist nowhere else.
func (r *Runner) Follow(outcomeID, index int) (view.Outcome, error) {
	link, err := r.history.partOf(outcomeID, index)
	if err != nil {
		return view.Outcome{}, err
	}
	return r.Fetch(view.Item{Kind: view.ResourceItem, Key: link.Text()}, nil)
}

// Complete returns the server's suggestions for one argument. The field works without, so a failure gives none.
func (r *Runner) Complete(item view.Item, argument string, values map[string]string) []string {
	suggestions := []string{}
	visit := r.visits.current()
	_, session, err := r.visits.session(visit.life, visit)
	if err != nil || !session.Info.CanComplete {
		return suggestions
	}
	suggested, _ := session.Complete(visit.life, item.Key, item.Kind == view.TemplateItem, argument, values)
	for _, value := range suggested[:min(len(suggested), maxSuggestions)] {
		suggestions = append(suggestions, r.mask.Short(value.String()))
	}
	return suggestions
}

// Watch counts a resource's changes in the snapshot, and returns when StopWatching is called or the connection ends.
func (r *Runner) Watch(item view.Item, values map[string]string) error {
	ctx, end := r.tasks.Begin(watchTask)
	defer end()
	uri, err := uriOf(item, values)
	if err != nil {
		return err
	}
	_, session, err := r.visits.session(ctx, r.visits.current())
	if err != nil {
		return err
	}
	return session.Watch(ctx, uri, func() {
		r.board.Show(func(activity *view.Activity) { activity.ResourceChanges++ })
	})
}

// StopWatching ends a Watch.
func (r *Runner) StopWatching() { r.tasks.Cancel(watchTask) }
