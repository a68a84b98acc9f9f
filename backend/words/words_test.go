package words_test

import (
	"strings"
	"testing"

	"patchbay/backend/words"
	"patchbay/tests/kit"
)

func TestALoneLastNameIsGivenAndNotCounted(t *testing.T) {
	kit.Equal(t, words.SomeOf(strings.Fields("a b c d")), "a, b, c, d")
	kit.Equal(t, words.SomeOf(strings.Fields("a b c d e")), "a, b, c and 2 more")
}
