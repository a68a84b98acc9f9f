package toolcall

import (
	"context"
	"fmt"
	"testing"

	"github.com/tidwall/gjson"

	"patchbay/backend/conn"
	"patchbay/backend/problem"
	"patchbay/tests/kit"
)

func TestListsArePagedAndFresh(t *testing.T) {
	t.Parallel()
	const a, b = `{"name":"a","uri":"x:a","uriTemplate":"x:a"}`, `{"name":"b","uri":"x:b","uriTemplate":"x:b"}`
	for _, protocol := range []func(*conn.Spec){func(*conn.Spec) {}, stateless} {
		p := connect(t, func(c turn) {
			keys := map[string]string{
				"resources/list":           "resources",
				"prompts/list":             "prompts",
				"resources/templates/list": "resourceTemplates",
			}
			key := keys[c.method]
			if c.params.Get("cursor").Str == "" {
				c.result(`{"` + key + `":[` + a + `],"nextCursor":"2","ttlMs":60000}`)
			} else {
				c.result(`{"` + key + `":[` + b + `],"ttlMs":60000}`)
			}
		}, protocol)
		for _, list := range []func(context.Context) ([]gjson.Result, error){
			p.Resources, p.Prompts, p.Templates,
			p.Resources, p.Prompts, p.Templates,
		} {
			items, err := list(t.Context())
			kit.OK(t, err)
			kit.Equal(t, fmt.Sprint(items), "["+a+" "+b+"]")
		}
		kit.Equal(t, p.turns.Load(), 12)
	}
}

func TestOnlyTemplatesMayBeMissing(t *testing.T) {
	t.Parallel()
	p := connect(t, func(c turn) { c.fail(`{"code":-32601,"message":"unknown"}`) })
	templates, err := p.Templates(t.Context())
	kit.OK(t, err)
	kit.Equal(t, len(templates), 0)
	_, err = p.Resources(t.Context())
	kit.Problem(t, err, problem.ServerError, "unknown")
}

func TestRequestsCarryTheirParams(t *testing.T) {
	t.Parallel()
	for _, protocol := range []func(*conn.Spec){func(*conn.Spec) {}, stateless} {
		p := connect(t, func(c turn) {
			values := c.params.Get("[ref.type,ref.uri,argument.value]").Raw
			c.result(`{"ttlMs":60000,"echo":` + c.params.Raw + `,"completion":{"values":` + values + `}}`)
		}, protocol)
		for range 2 {
			resource, err := p.ReadResource(t.Context(), "note:1")
			kit.OK(t, err)
			kit.Equal(t, resource.Get("echo.uri").Str, "note:1")
		}
		prompt, err := p.GetPrompt(t.Context(), "greet", map[string]string{"who": "you"})
		kit.OK(t, err)
		kit.Equal(t, prompt.Get("echo.[name,arguments]").Raw, `["greet",{"who":"you"}]`)
		values, err := p.Complete(t.Context(), "note:{id}", true, "id", map[string]string{"id": "4"})
		kit.OK(t, err)
		kit.Equal(t, fmt.Sprint(values), "[ref/resource note:{id} 4]")
	}
}

func TestWatch(t *testing.T) {
	t.Parallel()
	methods, changes := make(chan string, 2), make(chan struct{}, 2)
	p := connect(t, func(c turn) {
		if methods <- c.method; c.method == "resources/subscribe" {
			c.send(`"method":"notifications/resources/updated","params":{"uri":"note:2"}`)
			c.send(`"method":"notifications/resources/updated","params":{"uri":"note:1"}`)
		}
		c.result(`{}`)
	})
	ctx, stop := context.WithCancel(t.Context())
	kit.OK(t, p.Watch(ctx, "note:1", func() { changes <- struct{}{}; stop() }))
	kit.Equal(t, len(changes), 1)
	kit.Equal(t, len(methods), 2)
}

func TestStatelessWatch(t *testing.T) {
	t.Parallel()
	closed := make(chan struct{}, 1)
	p := connect(t, func(c turn) {
		uri := c.params.Get("notifications.resourceSubscriptions.0").Raw
		c.send(`"method":"notifications/resources/updated","params":{"uri":` + uri + `}`)
		<-c.gone
		closed <- struct{}{}
	}, stateless)
	ctx, stop := context.WithTimeout(t.Context(), kit.Patience)
	kit.OK(t, p.Watch(ctx, "note:1", stop))
	kit.Equal(t, ctx.Err(), context.Canceled)
	kit.Eventually(t, "the subscription to close", func() bool { return len(closed) > 0 })
}
