package origins

import (
	"bytes"

	"github.com/tidwall/gjson"

	"patchbay/backend/change"
	"patchbay/backend/jsonedit"
)

// Mend returns the edit that makes a damaged file usable. It keeps every origin that can still be read.
func (b Book) Mend() change.Edit {
	return change.Edit{Path: b.plan.Pins.Path, Rewrite: func(content []byte) ([]byte, error) {
		document, err := jsonedit.Parse(salvage(content))
		if err != nil {
			return nil, err
		}
		root := document.Object()
		for _, key := range root.Object(originsKey).Keys() {
			if _, ok := readRecord(root, key); !ok {
				erase(document, key)
			}
		}
		return document.Bytes(), nil
	}}
}

// salvage returns, as strict JSON, the members of the two sections that are whole, even in a text that is cut short.
func salvage(content []byte) []byte {
	text, err := jsonedit.Standardize(content)
	if err != nil {
		text = jsonedit.DecodeText(content)
	}
	text = text[max(0, bytes.IndexByte(text, '{')):]
	root := jsonedit.NewObject()
	for _, section := range []string{originsKey, detailsKey} {
		members := jsonedit.NewObject()
		for key, member := range gjson.GetBytes(text, section).ForEach {
			if value, err := jsonedit.ParseValue([]byte(member.Raw)); err == nil {
				members.Set(key.Str, value)
			}
		}
		root.Set(section, members)
	}
	return []byte(jsonedit.Pretty(root) + "\n")
}
