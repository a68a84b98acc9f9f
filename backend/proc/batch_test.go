package proc

import "testing"

func TestBatchCommandLine(t *testing.T) {
	for arg, want := range map[string]string{
		`a&b`:      `"a&b"`,
		``:         `""`,
		`say "hi"`: `"say ""hi"""`,
		`C:\dir\`:  `"C:\dir\\"`,
		`a\"b`:     `"a\\""b"`,
		`%PATH%`:   `"%%cd:~,%PATH%%cd:~,%"`,
	} {
		want = `cmd.exe /e:on /v:off /d /s /c ""C:\Program Files\npx.cmd" ` + want + `"`
		if got, err := BatchCommandLine(`C:\Program Files\npx.cmd`, []string{arg}); got != want || err != nil {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
	if _, err := BatchCommandLine("a.cmd", []string{"a\nb"}); err == nil {
		t.Error("a line break would end the command, and must be refused")
	}
}
