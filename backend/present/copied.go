package present

import (
	"path/filepath"
	"slices"
	"strings"

	"patchbay/backend/edit"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
	"patchbay/backend/redact"
	"patchbay/backend/status"
	"patchbay/backend/view"
)

// Copied words the outcome of a copy from one workspace to another, with what the server does in its new place.
func Copied(wanted view.Copy, outcome edit.Outcome, err error) (view.Done, error) {
	done, err := Done(outcome, err)
	if err != nil {
		return done, err
	}
	_, assignments, _ := edit.CopiedEntry(outcome.Before, wanted) // the copy was made from these very plans
	for _, assignment := range assignments {
		done.Notes = append(done.Notes, note("%s", assignment.Note))
	}
	for _, effect := range outcome.Servers {
		switch {
		case effect.Name != wanted.Name || effect.After == nil:
		case effect.Workspace == wanted.To:
			done.Notes = append(done.Notes, notesOnCopy(wanted, outcome.After.Current, *effect.After)...)
		default:
			done.Notes = append(done.Notes, note("It also applies in %s.", placeOf(outcome, effect.Workspace)))
		}
	}
	return done, nil
}

func notesOnCopy(wanted view.Copy, current *plan.Plan, server plan.Server) (notes []view.Note) {
	from, to := filepath.Base(wanted.From), filepath.Base(wanted.To)
	if !server.Enabled {
		notes = append(notes, note("It is switched off there, as in %s.", from))
	}
	if len(redact.Literals(server.Entry)) > 0 {
		notes = append(notes, note("%s's file now holds its secret: keep that out of commits.", to))
	}
	if hasRelativePath(current.Agent, server.Launch) {
		notes = append(notes, note("Its relative paths now lead into %s; no other file was copied.", to))
	}
	if namesFolder(current.Agent, server.Launch, wanted.From) {
		notes = append(notes, note("It still names a path in %s.", from))
	}
	if status.CredentialOf(current, server).AccessToken() != "" {
		notes = append(notes, note("Both use the same sign-in."))
	}
	return notes
}

// pathsIn returns the parts of a launch that may be paths, with ~ expanded.
func pathsIn(agent pi.Agent, launch pi.Launch) []string {
	paths := []string{launch.Command, launch.Cwd}
	for _, argument := range launch.Args {
		_, value, _ := strings.Cut(argument, "=")
		paths = append(paths, argument, value)
	}
	for _, pair := range launch.Env {
		paths = append(paths, pair.Value)
	}
	for i, path := range paths {
		paths[i] = filepath.ToSlash(agent.ExpandHome(path))
	}
	return paths
}

// hasRelativePath reports what is surely relative. An argument such as src/a.js cannot be told from a package's name.
func hasRelativePath(agent pi.Agent, launch pi.Launch) bool {
	isRelative := func(path string) bool { return path != "" && !filepath.IsAbs(agent.ExpandHome(path)) }
	startsWithDots := func(path string) bool {
		first, _, _ := strings.Cut(path, "/")
		return first == "." || first == ".."
	}
	if launch.Cwd != "" {
		return isRelative(launch.Cwd) // every other path starts from it
	}
	isRelativeProgram := strings.ContainsAny(launch.Command, `/\`) && isRelative(launch.Command)
	return isRelativeProgram || slices.ContainsFunc(pathsIn(agent, launch), startsWithDots)
}

func namesFolder(agent pi.Agent, launch pi.Launch, folder string) bool {
	return slices.ContainsFunc(pathsIn(agent, launch), func(path string) bool {
		return strings.HasPrefix(path+"/", filepath.ToSlash(folder)+"/")
	})
}
