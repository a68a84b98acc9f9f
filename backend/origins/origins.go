// Package origins knows how each pinned server used to start, which its entry no longer says. It is pure.
//
// Pi's schema allows no field of Patchbay's in an entry. So the words are kept in mcp-pins.json, by the server's
// scope or file and its name:
//
//	{"origins": {"global:memory": ["npx", "-y", "some-package@latest"]},
//	 "details": {"global:memory": {"version": "1.2.0", "spacing": "[0, 0]"}}}
//
// Earlier releases wrote no details. People also rename and copy entries by hand, so a name is only the best clue.
package origins

import (
	"slices"

	"patchbay/backend/jsonedit"
	"patchbay/backend/launcher"
	"patchbay/backend/plan"
	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// An Origin is how a pinned server used to start.
type Origin struct {
	launcher.Package        // the runner's words, without the server's own arguments
	Spacing          string // of its "args", if that is known
	IsRecorded       bool   // else it is the usual way to run the package
}

// Unpinned returns the command line that a pinned server goes back to.
func (o Origin) Unpinned(pinned launcher.Package) launcher.Line {
	switch {
	case pinned.Pinning != view.Installed && o.Pinning == view.Floating:
		return pinned.Like(o.Package)
	case pinned.Pinning != view.Installed:
		return pinned.At("")
	case o.Pinning == view.Exact:
		return slices.Concat(o.At(pinned.Version()), pinned.Args()) // an update is not taken back
	}
	return slices.Concat(o.Head(), pinned.Args())
}

// Find returns the origin of a server that runs a pinned package. It fails rather than guess npx's options, since
// without its registry npx would run another publisher's package of that name.
func (b Book) Find(server plan.Server, pinned launcher.Package) (Origin, error) {
	if b.Fault != nil {
		return Origin{}, b.Fault
	}
	likeliest := b.likeliest(server, pinned)
	if found, ok := agreed(likeliest); ok {
		return found.Origin, nil
	}
	if pinned.Pinning != view.Installed {
		return usual(pinned.At("")), nil
	}
	if pinned.Mark == "" && !slices.ContainsFunc(likeliest, record.hasOptions) {
		return usual(pinned.ThroughNPX("", nil)), nil
	}
	for _, other := range b.records {
		if pinned.Mark != "" && other.Mark == pinned.Mark {
			return usual(pinned.ThroughNPX("", other.Options)), nil
		}
	}
	const cause = "%s may need options of npx, such as its own registry, and %s does not say which."
	return Origin{}, problem.New(problem.OriginUnknown, cause, server.Name, b.plan.Pins.Path).
		Try("Copy that file from where it was pinned, or edit the server to run npx -y OPTIONS %s@%s.",
			pinned.Name, pinned.Version())
}

func usual(line launcher.Line) Origin {
	pkg, _ := launcher.ReadLine(line) // it is made of words that have been read before
	return Origin{Package: pkg}
}

// Portable returns a server's entry, or a revision of it, in a form that works on any machine and outlasts its
// install: one that starts an install asks npx for the same version, with the same options.
func (b Book) Portable(server plan.Server, entry any) (*jsonedit.Object, error) {
	pinned, _ := launcher.ReadEntry(entry)
	if pinned.Pinning != view.Installed {
		return jsonedit.AsObject(entry), nil
	}
	origin, err := b.Find(server, pinned)
	if err != nil {
		return nil, err
	}
	return launcher.WithoutInstall(entry, origin.Options), nil
}

// likeliest returns the records that are most likely a server's, all of them equally so.
func (b Book) likeliest(server plan.Server, pinned launcher.Package) []record {
	own := placeOf(server)
	entries := b.plan.ConfigOf(server.Scope).Entries()
	hasVersion := func(r record) bool { return r.version == pinned.Version() }
	isOwn := func(r record) bool { return r.place == own }
	isInFile := func(r record) bool { return r.file == own.file }
	// Whether the entry that now has a record's name runs the same package and version as this server.
	isOfTwin := func(r record) bool {
		named, _ := launcher.ReadEntry(entries.Get(r.name))
		return named.Name == pinned.Name && named.Version() == pinned.Version()
	}
	clues := []func(record) bool{
		func(r record) bool { return isOwn(r) && (hasVersion(r) || r.version == "") },
		// It was renamed by hand, or under a release that wrote no versions.
		func(r record) bool { return isInFile(r) && hasVersion(r) && !isOfTwin(r) },
		func(r record) bool { return isInFile(r) && r.version == "" && !entries.Has(r.name) },
		// Its version was changed by hand.
		isOwn,
		// It was copied by hand, within its file or from another.
		func(r record) bool { return isInFile(r) && isOfTwin(r) },
		func(r record) bool { return r.name == own.name && hasVersion(r) },
	}
	for _, clue := range clues {
		var found []record
		for _, r := range b.records {
			if r.fits(pinned) && clue(r) {
				found = append(found, r)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// agreed returns the first of some records, if all have the same words.
func agreed(records []record) (record, bool) {
	differs := func(other record) bool { return !slices.Equal(other.Head(), records[0].Head()) }
	if len(records) == 0 || slices.ContainsFunc(records, differs) {
		return record{}, false
	}
	return records[0], true
}

func (r record) hasOptions() bool { return len(r.Options) > 0 }

// fits reports whether pinning a record's words could have given a package.
func (r record) fits(pinned launcher.Package) bool {
	isSameProgram := r.Program == "" || r.Program == pinned.Program
	isFromBeforeMarks := r.version == "" && pinned.Mark == ""
	hasSameOptions := pinned.Pinning != view.Installed || r.Mark == pinned.Mark || isFromBeforeMarks
	return r.Name == pinned.Name && r.Runner == pinned.Runner && isSameProgram && hasSameOptions
}
