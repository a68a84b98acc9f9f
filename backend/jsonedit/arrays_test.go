package jsonedit

import (
	"strings"
	"testing"
)

func TestAnArrayKeepsItsLayoutAndGetsItsOldTextBack(t *testing.T) {
	for _, c := range []struct{ before, items, after string }{
		{`["-y", "p"]`, "", `[]`},
		{`["-y","p","a\/b"]`, "a/b", `["a\/b"]`},
		{`[ "-y",  "p", "a",   "b" ]`, "a b", `[ "a",   "b" ]`},
		{`[ "-y" , "p" , "a" ]`, "-y q a", `[ "-y" , "q" , "a" ]`},
		{`["x","a\/b","y"]`, "v a/b w", `["v","a\/b","w"]`},
		{`["-y" , "p"]`, "-y", `["-y"]`},
		{`[ "a" ]`, "-y p a b", `[ "-y", "p", "a", "b" ]`},
		{"[\r\n\t\t\"-y\",\r\n\t\t\"p\"\r\n\t]", "", `[]`},
		{"[\r\n\t\t\"a\"\r\n\t]", "p a", "[\r\n\t\t\"p\",\r\n\t\t\"a\"\r\n\t]"},
		{"[\r\n\t\t\"-y\", \"p\",\r\n\t\t\"--dir\", \"a\"\r\n\t]", "--dir a", "[\r\n\t\t\"--dir\", \"a\"\r\n\t]"},
	} {
		file := func(array string) string { return "{\r\n\t\"args\": " + array + "\r\n}" }
		document, _ := Parse([]byte(file(c.before)))
		old, spacing := document.Object().Get("args"), document.Spacing("args")
		document.Set(List(strings.Fields(c.items)), "args")
		if got := string(document.Bytes()); got != file(c.after) {
			t.Errorf("%q became %q", c.before, got)
		}
		document.Set(old, "args")
		document.SetSpacing(spacing, "args")
		if got := string(document.Bytes()); got != file(c.before) {
			t.Errorf("%q came back as %q", c.before, got)
		}
	}
}

func TestASpacingThatNoLongerFitsIsIgnored(t *testing.T) {
	const text = "{\r\n\t\"args\": [1, 2]\r\n}"
	for _, spacing := range []string{"", "{}", "[0]", "[\n  0,\n  0\n]"} {
		document, _ := Parse([]byte(text))
		document.SetSpacing(spacing, "args")
		if got := string(document.Bytes()); got != text {
			t.Errorf("%q gave %q", spacing, got)
		}
	}
}
