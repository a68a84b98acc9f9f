package keychain_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"patchbay/backend/keychain"
	"patchbay/backend/problem"
	"patchbay/backend/proc"
	"patchbay/tests/kit"
)

func TestAShellRunsTheHelperWhateverItsPath(t *testing.T) {
	for _, folder := range []string{"plain", "My Tools", "it's", `a"b`, "$HOME", "`id`", "a;b&c", "é*", `a\b`, "50%"} {
		command := keychain.Command{
			Helper: filepath.Join(kit.Dir(t), folder, "patchbay-cli"),
			Name:   "A.b-1",
			Scheme: "Bearer",
		}
		kit.Script(t, command.Helper, "#!/bin/sh\necho \"$@\"")
		printed, err := exec.Command("/bin/sh", "-c", command.Value()[1:]).Output()
		kit.OK(t, err)
		kit.Equal(t, string(printed), "secret get A.b-1 --scheme Bearer\n")
		parsed, _ := keychain.Parse(command.Value())
		kit.Equal(t, parsed, command)
	}
}

func TestOnWindowsTheQuotingSuitsBothBashAndCmd(t *testing.T) {
	for helper, want := range map[string]string{
		`C:\Program Files (x86)\patchbay-cli.exe`: `!"C:/Program Files (x86)/patchbay-cli.exe" secret get A`,
		`C:\Users\O'Neil\patchbay-cli.exe`:        `!"C:/Users/O'Neil/patchbay-cli.exe" secret get A`,
		`C:\Users\a$b\patchbay-cli.exe`:           `!'C:/Users/a$b/patchbay-cli.exe' secret get A`,
	} {
		kit.Equal(t, keychain.ValueOn(keychain.Command{Helper: helper, Name: "A"}, "windows"), want)
		_, ok := keychain.Parse(want)
		kit.Equal(t, ok, true)
	}
}

func TestOnlyAPlainCallOfPatchbayIsACommand(t *testing.T) {
	for value, want := range map[string]bool{
		"!patchbay-cli secret get A":               true,
		"! ~/bin/patchbay secret get A ":           true,
		"patchbay-cli secret get A":                false,
		"!other-tool secret get A":                 false,
		"!patchbay-cli secret get A | tee copy":    false,
		"!true; patchbay-cli secret get A":         false,
		"!echo patchbay-cli secret get A":          false,
		"!$(pwd)/patchbay-cli secret get A":        false,
		"!patchbay-cli\npatchbay-cli secret get A": false,
	} {
		if _, got := keychain.Parse(value); got != want {
			t.Errorf("%q is a command: %t", value, got)
		}
	}
}

func TestTheHelperIsTheStablePathOfTheInstalledProgram(t *testing.T) {
	root := kit.Dir(t)
	at := func(path string) string { return filepath.Join(root, path) }
	for _, program := range []string{"v1/patchbay", "v1/patchbay-cli", "old/patchbay-cli", "alone/patchbay"} {
		kit.Script(t, at(program), "#!/bin/sh")
	}
	kit.OK(t, os.Mkdir(at("bin"), 0o700))
	kit.OK(t, os.Symlink(at("v1/patchbay-cli"), at("bin/patchbay-cli")))
	t.Chdir(root)
	for _, c := range []struct{ self, path, want string }{
		{"v1/patchbay", at("old") + ":" + at("bin"), "bin/patchbay-cli"},
		{"v1/patchbay", at("old") + ":bin", "v1/patchbay-cli"},
		{"alone/patchbay", at("old"), "alone/patchbay"},
		{"renamed", at("old"), "old/patchbay-cli"},
	} {
		helper, err := keychain.FindHelper(at(c.self), proc.Env{"PATH=" + c.path})
		kit.OK(t, err)
		kit.Equal(t, helper, at(c.want))
	}
	_, err := keychain.FindHelper(at("renamed"), proc.Env{"PATH=old"})
	kit.Problem(t, err, problem.HelperMissing)
}
