package model_test

import (
	"testing"

	"patchbay/tests/kit"
)

func TestATextPartWithoutTextEndsPisTurnAsCallSays(t *testing.T) {
	forEachPi(t, func(t *testing.T, u user, _ bool) {
		const typo = `tools/call={"content":[{"type":"text","txt":"typo"}]}`
		u.Global("a", kit.With(kit.Stdio(t, "-reply", typo), "exposure", "direct"))

		called := u.Patchbay("call", "a", "echo")
		kit.Equal(t, called.Status, 1)
		kit.Contains(t, called.Stdout, `"txt":"typo"`)
		kit.Contains(t, called.Stderr, "content[0].text is missing.", "Pi's turn ends")

		inPi := u.tryToConverse(t, nil, []request{{"mcp__a__echo", kit.Object{"message": "hi"}}})
		kit.Equal(t, inPi.Status, 1)
		kit.Contains(t, inPi.Stderr, "Cannot read properties of undefined")
	})
}
