package safefile

import (
	"encoding/json"
	"testing"
)

// A checkedFile fails the test if any step leaves it without valid JSON.
type checkedFile struct {
	t       *testing.T
	content []byte
}

func (f *checkedFile) WriteAt(content []byte, offset int64) (int, error) {
	f.content = append(f.content, make([]byte, max(0, int(offset)+len(content)-len(f.content)))...)
	copy(f.content[offset:], content)
	return len(content), f.Truncate(int64(len(f.content)))
}

func (f *checkedFile) Truncate(size int64) error {
	f.content = f.content[:size]
	if !json.Valid(f.content) {
		f.t.Errorf("a crash here would leave %q", f.content)
	}
	return nil
}

func TestAFileIsValidAfterEachStepOfAnOverwrite(t *testing.T) {
	contents := []string{"{}", `{"a": 1}`, `{"b": 2}`, "{\n  \"long\": [1, 2, 3]\n}\n"}
	for _, before := range contents {
		for _, after := range contents {
			file := &checkedFile{t, []byte(before)}
			check(t, overwrite(file, []byte(before), []byte(after)))
			if string(file.content) != after {
				t.Errorf("%q became %q, not %q", before, file.content, after)
			}
		}
	}
}
