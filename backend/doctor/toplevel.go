package doctor

import (
	"slices"
	"strings"

	"patchbay/backend/change"
	"patchbay/backend/importer"
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
)

const codemodeSwitch = "autoEnableCodemode"

// topLevel returns the findings about the top-level keys of an mcp.json.
func (d Doctor) topLevel(file plan.File) []Finding {
	var findings []Finding
	for _, key := range file.Root.Keys() {
		if finding := d.topLevelKey(file, key); finding.Problem != nil {
			findings = append(findings, finding)
		}
	}
	for _, key := range slices.Concat(file.Root.Repeated(), file.Root.Object(section).Repeated()) {
		if !isComment(key) {
			findings = append(findings, Finding{Problem: repeated(key)})
		}
	}
	for i := range findings {
		findings[i].Path = file.Path
		findings[i].Problem = findings[i].Seen(file.Path)
	}
	return findings
}

// topLevelKey returns what is wrong with one key, or a finding with no problem.
func (d Doctor) topLevelKey(file plan.File, key string) Finding {
	object := file.Root.Object(key)
	_, isBoolean := file.Root.Get(key).(bool)
	wanted := nearest(key, []string{section, codemodeSwitch})
	switch {
	case key == codemodeSwitch && !isBoolean:
		wrongType := problem.New(problem.FileShape, "autoEnableCodemode must be true or false.").
			Try("Correct it, or reset it in Preferences.")
		return Finding{Problem: wrongType, IsError: true}
	case d.Handler != "" || key == section || isComment(key) || strings.HasPrefix(key, "_"):
		return Finding{}
	case object.Text("command") != "" || object.Text("url") != "":
		const cause = "The server %q is ignored, since it stands outside %q."
		return Finding{
			Problem: problem.New(problem.WrongTopLevel, cause, key, section).Try("Move it into %q.", section),
			Fix:     d.move(file, key, jsonedit.NewObject().Set(key, object)),
		}
	case wanted == section || key == "servers" || key == "context_servers" || (key == "mcp" && object.Len() > 0):
		// Servers one level down are moved only if nothing stands beside them, since that would be lost.
		if nested := object.Object("servers"); nested != nil && object.Len() == 1 {
			object = nested
		}
		const cause = "The servers under %q are ignored; Pi reads only %q."
		return Finding{
			Problem: problem.New(problem.WrongTopLevel, cause, key, section).Try("Move them to %q.", section),
			Fix:     d.move(file, key, object),
		}
	case wanted != "":
		return Finding{Problem: misspelt(key, wanted)}
	}
	return Finding{}
}

// isComment reports whether a key is one that people repeat to hold comments, such as "//".
func isComment(key string) bool { return pi.CheckName(key) != nil || key == "_comment" }

func repeated(key string) *problem.Problem {
	return problem.New(problem.RepeatedKey, "%q is written more than once, and Pi reads only the last.", key).
		Try("Rename, merge or remove the others.")
}

// move returns the fix that takes servers out of a top-level key and into the section.
func (d Doctor) move(file plan.File, from string, entries *jsonedit.Object) *Fix {
	additions := d.movable(file.Root.Object(section), entries)
	if additions == nil {
		return nil
	}
	apply := func(config *jsonedit.Document) error {
		// With no servers in the section yet, renaming the key keeps the file's layout.
		if config.Object(section).Len() == 0 && config.Object(from, additions[0].Name) != nil {
			config.Delete(section)
			config.Rename(section, from)
			for _, addition := range additions {
				config.Set(addition.Entry, section, addition.Name)
			}
			return nil
		}
		config.Delete(from)
		return change.AddAll(config, additions)
	}
	return &Fix{Label: "Move to " + section, Edit: change.Config(file.Path, apply)}
}

// movable returns entries with other clients' fields converted, so that what was off stays off once Pi reads them.
// It returns nil unless every one of them keeps its name and its meaning.
func (d Doctor) movable(existing, entries *jsonedit.Object) []change.Addition {
	var additions []change.Addition
	for name, entry := range entries.All() {
		server := d.machine().Migrate(name, jsonedit.AsObject(entry))
		nameIsFree := pi.CheckName(name) == nil && !existing.Has(name)
		if !nameIsFree || !keepsMeaning(server) {
			return nil
		}
		additions = append(additions, change.Addition{Name: name, Entry: server.Entry})
	}
	return additions
}

func keepsMeaning(server importer.Server) bool {
	return server.IsLossless() && server.Entry.Len() > 0 && !mayBeLiteral(server.Entry)
}

// mayBeLiteral reports whether an entry has a value that Pi would run or expand, and another client would pass as is.
func mayBeLiteral(entry *jsonedit.Object) bool {
	server, _ := pi.Validate("name", entry)
	return slices.ContainsFunc(server.Values(), func(pair pi.Pair) bool {
		return strings.HasPrefix(pair.Value, "!") || strings.Count(pair.Value, "$") > strings.Count(pair.Value, "${")
	})
}
