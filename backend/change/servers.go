package change

import (
	"patchbay/backend/jsonedit"
	"patchbay/backend/pi"
	"patchbay/backend/problem"
)

const section = "mcpServers"

// Config returns an edit to an mcp.json.
func Config(path string, apply func(*jsonedit.Document) error) Edit {
	return JSON(path, pi.ConfigFormat, apply)
}

// Together returns one edit for several to the same mcp.json, which is then parsed only once.
func Together(edits []Edit) Edit {
	if len(edits) == 1 {
		return edits[0]
	}
	return Config(edits[0].Path, func(config *jsonedit.Document) error {
		for _, edit := range edits {
			if edit.apply == nil || edit.Path != edits[0].Path {
				return problem.New(problem.BadInput, "These changes cannot be made together.")
			}
			if err := edit.apply(config); err != nil {
				return err
			}
		}
		return nil
	})
}

// Create returns the edit that makes an empty mcp.json where there is none.
func Create(path string) Edit {
	return Edit{Path: path, Rewrite: func(content []byte) ([]byte, error) {
		if content == nil {
			return []byte("{\n  \"mcpServers\": {}\n}\n"), nil
		}
		return content, nil
	}}
}

// CheckFree fails if name, or one that Pi treats alike, is among names other than own.
func CheckFree(names []string, name, own string) error {
	if invalid := pi.CheckName(name); invalid != nil {
		return problem.New(problem.NameInvalid, "%s", invalid.Reason)
	}
	for _, other := range names {
		if other == name && other != own {
			return problem.New(problem.NameTaken, "There is already a server named %q.", name).
				Try("Choose another name.")
		}
		if other != own && pi.Namespace(other) == pi.Namespace(name) {
			return problem.New(problem.NameTaken, "%q clashes with %q, since Pi treats - and _ alike.", name, other).
				Try("Choose another name.")
		}
	}
	return nil
}

// Add puts a new server in an mcp.json; with replace, it may take the place of one of that name.
func Add(config *jsonedit.Document, name string, entry any, replace bool) error {
	own := ""
	if replace {
		own = name
	}
	if err := CheckFree(config.Keys(section), name, own); err != nil {
		return err
	}
	config.Set(entry, section, name)
	return nil
}

// Entry returns a server's entry.
func Entry(config *jsonedit.Document, name string) (any, error) {
	entry, ok := config.Lookup(section, name)
	if !ok {
		return nil, problem.New(problem.NotFound, "The server %q is no longer in the file.", name)
	}
	return entry, nil
}

// Remove deletes a server.
func Remove(config *jsonedit.Document, name string) error {
	_, err := Entry(config, name)
	config.Delete(section, name)
	return err
}

// Rename gives a server a new name in the same place.
func Rename(config *jsonedit.Document, name, newName string) error {
	if _, err := Entry(config, name); err != nil || name == newName {
		return err
	}
	if err := CheckFree(config.Keys(section), newName, name); err != nil {
		return err
	}
	config.Rename(newName, section, name)
	return nil
}

// Revise makes the changes from base to wanted in a server, keeping any made by others meanwhile.
func Revise(config *jsonedit.Document, name string, base, wanted any) error {
	if _, err := Entry(config, name); err != nil {
		return err
	}
	if conflicts := merge(config, base, wanted, section, name); len(conflicts) > 0 {
		return ErrConflict(conflicts)
	}
	return nil
}

// Overrides returns the edits that apply a change to the overrides of a global
// server, in those of the project files that have one.
func Overrides(paths []string, name string, apply func(*jsonedit.Document) error) []Edit {
	var edits []Edit
	for _, path := range paths {
		edits = append(edits, Config(path, func(config *jsonedit.Document) error {
			if entry, _ := config.Lookup(section, name); !pi.IsOverride(entry) {
				return nil
			}
			return apply(config)
		}))
	}
	return edits
}
