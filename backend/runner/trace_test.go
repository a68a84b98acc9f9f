package runner

import (
	"strings"
	"testing"

	"patchbay/backend/view"
)

func TestAMessageThatIsCutAnywhereIsStillLaidOut(t *testing.T) {
	const message = `{"jsonrpc":"2.0","id":1,"result":{"tools":[{"name":"a \" b","n":[1.5,true,null,{}]},[]]}}`
	for end := len(`{"jsonrpc":"2.0",`); end < len(message); end++ {
		line := asMessage(view.TraceLine{Text: "tools/list, 1 ms: " + message[:end] + " …"})
		if !line.IsCut || line.Title != "tools/list, 1 ms" || !strings.HasPrefix(line.JSON, "{\n  \"jsonrpc\"") {
			t.Errorf("cut at %d: %+v", end, line)
		}
	}
}

func TestARefusalThatIsNoJSONIsShownAsItCame(t *testing.T) {
	const page = "HTTP 502 Bad Gateway <style>p{color:red}</style>"
	if line := asMessage(view.TraceLine{Text: page}); line.JSON != page || line.IsCut || !line.IsError {
		t.Errorf("got %+v", line)
	}
}
