package launcher

import (
	"slices"
	"strings"

	"patchbay/backend/problem"
	"patchbay/backend/view"
)

var (
	// uvSourceValues and uvSourceSwitches decide which versions uv can choose from.
	uvSourceValues = []string{
		"--index", "--default-index", "-i", "--index-url", "--extra-index-url", "-f", "--find-links",
		"--index-strategy", "--keyring-provider", "--prerelease", "--exclude-newer", "--allow-insecure-host",
		"--config-file", "-p", "--python", "-c", "--constraints",
	}
	uvSourceSwitches = []string{"--no-index", "--no-config", "--native-tls", "--system-certs"}

	uvOtherValues = []string{
		"--from", "-w", "--with", "--with-editable", "--with-requirements", "-b", "--build-constraints",
		"--overrides", "--env-file", "--python-platform", "--python-preference", "--torch-backend", "-P",
		"--upgrade-package", "--resolution", "--fork-strategy", "--exclude-newer-package", "--reinstall-package",
		"--link-mode", "-C", "--config-setting", "--no-build-isolation-package", "--no-build-package",
		"--no-binary-package", "--cache-dir", "--refresh-package", "--color", "--directory", "--project",
	}
)

func uvTakesValue(name string) bool {
	return slices.Contains(uvSourceValues, name) || slices.Contains(uvOtherValues, name)
}

func readUVX(line Line, toolAt, optionsAt int) (Package, *problem.Problem) {
	options, first := readOptions(line, optionsAt, uvTakesValue)
	if first == len(line) {
		return Package{}, cannotPin("It gives uvx no program to run.")
	}
	read := Package{Runner: view.UVX, Tool: line[toolAt], line: line, specAt: first, joiner: "@", argsAt: first + 1}
	spec := line[first]
	for _, option := range options {
		if option.name == "--from" {
			spec = option.value
			read.Program = line[first]
			read.specAt = option.valueAt
			read.specStem = option.valueStem
			read.joiner = "=="
		}
		if slices.Contains(uvSourceValues, option.name) || slices.Contains(uvSourceSwitches, option.name) {
			read.Options = append(read.Options, option.words...)
		}
	}
	stem, wanted := spec, ""
	if at := strings.IndexAny(spec, "@=<>!~"); at >= 0 {
		stem, wanted = spec[:at], spec[at:]
	}
	read.Name, _, _ = strings.Cut(strings.TrimSpace(stem), "[") // extras stay in the stem
	isFile := strings.HasSuffix(read.Name, ".whl") || isTarball(read.Name) || strings.HasPrefix(read.Name, ".")
	if !isMadeOf(read.Name, "._-") || strings.ContainsAny(wanted, `:/\;`) || isFile {
		return Package{}, cannotPin("Its package comes from a folder, a URL or a repository, and not from an index.")
	}
	if read.Name == "python" {
		return Package{}, cannotPin("It asks uvx for Python itself, and not for a package.")
	}
	read.specStem += stem
	read.Wanted = strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(wanted, "@"), "=="))
	read.Pinning = view.Floating
	if IsPythonVersion(read.Wanted) {
		read.Pinning = view.Exact
	}
	return read, nil
}

// IsPythonVersion reports whether a text is one version, and not a range or "latest".
func IsPythonVersion(text string) bool {
	return isMadeOf(text, ".!+-_") && text[0] >= '0' && text[0] <= '9'
}

// SamePythonName reports whether two names mean one package: case does not count, and -, _ and . are alike.
func SamePythonName(a, b string) bool {
	parts := func(name string) []string {
		return strings.FieldsFunc(
			strings.ToLower(name),
			func(char rune) bool { return strings.ContainsRune("-_.", char) },
		)
	}
	return slices.Equal(parts(a), parts(b))
}
