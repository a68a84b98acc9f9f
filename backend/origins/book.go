package origins

import (
	"cmp"
	"strings"

	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

const (
	originsKey = "origins"
	detailsKey = "details"
)

// A Book is mcp-pins.json, as a plan has it.
type Book struct {
	Fault *problem.Problem // why it cannot be used

	plan    *plan.Plan
	records []record
}

// A record is the origin that is kept under one name.
type record struct {
	Origin
	place
	version string // the one that its entry had; "" if an earlier release wrote it
}

// A place is where an entry stands.
type place struct {
	file string // the path of a project's mcp.json, or "global"
	name string
}

func placeOf(server plan.Server) place {
	if server.Scope == plan.Global {
		return place{file: string(plan.Global), name: server.Name}
	}
	return place{file: server.Source, name: server.Name}
}

func (p place) key() string { return p.file + ":" + p.name }

// Of returns the origins of a plan's servers.
func Of(current *plan.Plan) Book {
	file := current.Pins
	book := Book{plan: current}
	if file.Fault != nil {
		book.Fault = errDamaged(file.Path, cmp.Or(causes[file.Fault.Code], file.Fault.Cause))
		return book
	}
	if file.Root.Has(originsKey) && file.Root.Object(originsKey) == nil {
		book.Fault = errDamaged(file.Path, `"origins" must be an object.`)
	}
	for _, key := range file.Root.Object(originsKey).Keys() {
		read, ok := readRecord(file.Root, key)
		if !ok {
			book.Fault = errDamaged(file.Path, jsonedit.Quote(key)+" is not a server with an npx or uvx command line.")
			break
		}
		book.records = append(book.records, read)
	}
	return book
}

// causes take the place of those that speak of Pi, which does not read this file.
var causes = map[string]string{
	problem.FileEmpty:         "It is empty.",
	problem.FileUTF16:         "It is saved as UTF-16.",
	problem.FileNotStrictJSON: "It has a comment or a trailing comma.",
}

func errDamaged(path, cause string) *problem.Problem {
	return problem.New(problem.PinsDamaged, "%s cannot be read. %s", path, cause).
		Try("Only pinning needs it. Correct it, or mend it under Problems or with: patchbay doctor --fix")
}

func readRecord(root *jsonedit.Object, key string) (read record, ok bool) {
	origins := root.Object(originsKey)
	line := origins.Texts(key)
	colon := strings.LastIndexByte(key, ':')
	if len(line) == 0 || colon < 0 || !jsonedit.Equal(jsonedit.List(line), origins.Get(key)) {
		return record{}, false
	}
	pkg, fault := launcher.ReadLine(line)
	details := root.Object(detailsKey).Object(key)
	return record{
		Origin:  Origin{Package: pkg, Spacing: details.Text("spacing"), IsRecorded: true},
		place:   place{file: key[:colon], name: key[colon+1:]},
		version: details.Text("version"),
	}, fault == nil && pkg.Pinning != view.Installed
}

func (r record) writeTo(document *jsonedit.Document) {
	document.Set(jsonedit.List(r.Head()), originsKey, r.key())
	details := jsonedit.NewObject()
	if r.version != "" {
		details.Set("version", r.version)
	}
	if r.Spacing != "" {
		details.Set("spacing", r.Spacing)
	}
	document.Set(details, detailsKey, r.key())
}

func erase(document *jsonedit.Document, key string) {
	document.Delete(originsKey, key)
	document.Delete(detailsKey, key)
}
