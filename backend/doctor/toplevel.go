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

const section = "mcpServers"

func (d Doctor) topLevel(file plan.File) (findings []Finding) {
	for key, value := range file.Root.All() {
		wanted, object := nearest(key, []string{section, "autoEnableCodemode"}), jsonedit.AsObject(value)
		finding := Finding{Path: file.Path}
		switch _, isSwitch := value.(bool); {
		case key == "autoEnableCodemode" && !isSwitch:
			finding.IsError, finding.Problem = true, problem.New(problem.FileShape, "autoEnableCodemode must be true or false.").
				Try("Correct it, or reset it in Preferences.")
		case d.Handler != "" || key == section || isComment(key) || strings.HasPrefix(key, "_"):
			continue
		case object.Text("command")+object.Text("url") != "":
			finding.Problem = problem.New(problem.WrongTopLevel, "The server %q is ignored, since it stands outside %q.", key, section).
				Try("Move it into %q.", section)
			finding.Fix = d.move(file, key, jsonedit.NewObject().Set(key, value))
		case wanted == section || key == "servers" || key == "context_servers" || (key == "mcp" && object.Len() > 0):
			finding.Problem = problem.New(problem.WrongTopLevel, "The servers under %q are ignored; Pi reads only %q.", key, section).
				Try("Move them to %q.", section)
			if nested := object.Object(
				"servers",
			); nested != nil &&
				object.Len() == 1 { // what stands beside them would be lost
				object = nested
			}
			finding.Fix = d.move(file, key, object)
		case wanted != "":
			finding.Problem = misspelt(key, wanted)
		default:
			continue
		}
		finding.Problem = finding.Seen(file.Path)
		findings = append(findings, finding)
	}
	for _, key := range slices.DeleteFunc(slices.Concat(file.Root.Repeated(), file.Root.Object(section).Repeated()), isComment) {
		findings = append(findings, Finding{Path: file.Path, Problem: repeated(key).Seen(file.Path)})
	}
	return findings
}

// isComment reports whether a key is one that people repeat to hold comments.
func isComment(key string) bool { return pi.CheckName(key) != nil || key == "_comment" }

func repeated(key string) *problem.Problem {
	return problem.New(problem.RepeatedKey, "%q is written more than once, and Pi reads only the last.", key).
		Try("Rename, merge or remove the others.")
}

// move returns the fix that takes the servers out of a top-level key, converting other clients' fields so that what is off stays off.
func (d Doctor) move(file plan.File, from string, entries *jsonedit.Object) *Fix {
	var servers []importer.Server
	for name, entry := range entries.All() {
		server := d.machine().Migrate(name, jsonedit.AsObject(entry))
		if !isWhole(server) || server.Entry.Len() == 0 || mayBeLiteral(server.Entry) || pi.CheckName(name) != nil ||
			file.Root.Object(section).Has(name) {
			return nil
		}
		servers = append(servers, server)
	}
	if servers == nil {
		return nil
	}
	return &Fix{Label: "Move to " + section, Edit: change.Config(file.Path, func(config *jsonedit.Document) error {
		if config.Object(section).Len() == 0 &&
			config.Object(from, servers[0].Name) != nil { // renaming keeps the layout
			config.Delete(section)
			config.Rename(section, from)
			for _, server := range servers {
				config.Set(server.Entry, section, server.Name)
			}
			return nil
		}
		var additions []change.Addition
		for _, server := range servers {
			additions = append(additions, change.Addition{Name: server.Name, Entry: server.Entry})
		}
		config.Delete(from)
		return change.AddAll(config, additions)
	})}
}

func isWhole(converted importer.Server) bool {
	return converted.Unusable == "" && converted.Dropped == nil && converted.Questions == nil
}

// mayBeLiteral reports whether an entry has a value that Pi would run or expand, and another client would pass as it is.
func mayBeLiteral(entry *jsonedit.Object) bool {
	server, _ := pi.Validate("name", entry)
	return slices.ContainsFunc(server.Values(), func(pair pi.Pair) bool {
		return strings.HasPrefix(pair.Value, "!") || strings.Count(pair.Value, "$") > strings.Count(pair.Value, "${")
	})
}

func (d Doctor) machine() importer.Machine {
	return importer.Machine{Home: d.Plan.Agent.Home, Workspace: d.Plan.Workspace, Getenv: d.Getenv}
}
