package launcher

import (
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"patchbay/backend/problem"
	"patchbay/backend/view"
)

// npx takes any of npm's settings as an option. An entry with one that is in none of these lists is not pinned,
// since starting the server directly could lose what the option does.
var (
	npxOwnSwitches = []string{"-y", "--yes", "--no", "--no-install", "-q", "--quiet", "-s", "--silent"}
	npxOwnValues   = []string{"--loglevel"}
	npxPackage     = []string{"-p", "--package"}
	npmSwitches    = []string{
		"--offline",
		"--prefer-offline",
		"--prefer-online",
		"--ignore-scripts",
		"--legacy-peer-deps",
	}
	npmValues = []string{"--registry", "--userconfig", "--cache", "--before"}
)

func isScopeRegistry(name string) bool {
	return strings.HasPrefix(name, "--@") && strings.HasSuffix(name, ":registry")
}

func npxTakesValue(name string) bool {
	return slices.Contains(slices.Concat(npxOwnValues, npxPackage, npmValues), name) || isScopeRegistry(name)
}

func readNPX(line Line, toolAt int) (Package, *problem.Problem) {
	options, first := readOptions(line, toolAt+1, npxTakesValue)
	read := Package{Runner: view.NPX, Tool: line[toolAt], line: line, specAt: first, joiner: "@", argsAt: first + 1}
	var named []option
	for _, option := range options {
		switch name := option.name; {
		case slices.Contains(npxPackage, name):
			named = append(named, option)
		case slices.Contains(npmSwitches, name) || slices.Contains(npmValues, name) || isScopeRegistry(name):
			read.Options = append(read.Options, option.words...)
		case !slices.Contains(npxOwnSwitches, name) && !slices.Contains(npxOwnValues, name):
			return Package{}, cannotPin("It gives npx the option %s, which a pinned server could lose.", name)
		}
	}
	if first == len(line) {
		return Package{}, cannotPin("It gives npx no program to run.")
	}
	if len(named) > 1 {
		return Package{}, cannotPin("It asks npx for several packages.")
	}
	spec := line[first]
	if len(named) == 1 {
		spec = named[0].value
		read.Program = line[first]
		read.specAt = named[0].valueAt
		read.specStem = named[0].valueStem
	}
	read.Name, read.Wanted = splitNPMSpec(spec)
	if !isNPMName(read.Name) || strings.ContainsAny(read.Wanted, `:/\`) || isTarball(spec) {
		return Package{}, cannotPin("Its package comes from a folder, a URL or a repository, and not from a registry.")
	}
	read.specStem += read.Name
	read.Mark = markOf(read.Options)
	read.Pinning = view.Floating
	if IsNPMVersion(read.Wanted) {
		read.Pinning = view.Exact
	}
	return read, nil
}

// splitNPMSpec splits name@wanted. The @ of a scope is part of the name.
func splitNPMSpec(spec string) (name, wanted string) {
	unscoped := strings.TrimPrefix(spec, "@")
	_, wanted, hasWanted := strings.Cut(unscoped, "@")
	if !hasWanted {
		return spec, ""
	}
	return strings.TrimSuffix(spec, "@"+wanted), wanted
}

func isNPMName(name string) bool {
	isPart := func(part string) bool { return isMadeOf(part, "._-") && part[0] != '.' && part[0] != '-' }
	if scoped, isScoped := strings.CutPrefix(name, "@"); isScoped {
		scope, own, _ := strings.Cut(scoped, "/")
		return isPart(scope) && isPart(own)
	}
	return isPart(name)
}

func isTarball(spec string) bool {
	hasEnding := func(ending string) bool { return strings.HasSuffix(spec, ending) }
	return slices.ContainsFunc([]string{".tgz", ".tar", ".tar.gz"}, hasEnding)
}

// IsNPMVersion reports whether a text is one whole version, and not a range such as 1.2.
func IsNPMVersion(text string) bool {
	version := "v" + text
	return semver.IsValid(version) && semver.Canonical(version)+semver.Build(version) == version
}

// IsNewer reports whether one npm version comes after another.
func IsNewer(version, than string) bool { return semver.Compare("v"+version, "v"+than) > 0 }

// Channel returns the npm tag whose releases a line follows.
func (p Package) Channel() string {
	afterV := strings.TrimPrefix(p.Wanted, "v")
	if isMadeOf(afterV, "._-") && !strings.ContainsAny(afterV[:1], "0123456789") && !strings.EqualFold(afterV, "x") {
		return p.Wanted
	}
	return "latest"
}
