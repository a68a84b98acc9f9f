package entryform

import (
	"testing"

	"patchbay/backend/jsonedit"
)

func TestLinesCopiedFromAShellMeanWhatTheyDidThere(t *testing.T) {
	env, err := envLines.parse(`export A='hello'
		B='pa$word'
		export C='!x'
		D="a $HOME"
		E="C:\dir"
		F=it's
		G='a' 'b'`)
	const want = `{"A":"hello","B":"pa$$word","C":"$!x","D":"a $HOME","E":"C:\\dir","F":"it's","G":"'a' 'b'"}`
	if got := jsonedit.Compact(env); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}
