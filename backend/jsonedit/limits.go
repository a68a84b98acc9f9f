package jsonedit

import "patchbay/backend/problem"

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 200

// MaxValues is the most values that are read from a file. It allows 125 for each of the 2,000 servers that a file
// may hold.
const MaxValues = 250_000

// CheckDepth refuses JSON nested past MaxDepth, before a recursive parser sees it.
func CheckDepth(text []byte) error {
	if depth, _ := measure(text); depth > MaxDepth {
		return problem.New(problem.OverLimit, "The JSON is nested more than %d levels deep.", MaxDepth)
	}
	return nil
}

// CheckBreadth refuses JSON with more than MaxValues, each of which takes hundreds of bytes once parsed.
func CheckBreadth(text []byte) error {
	if len(text) <= MaxValues {
		return nil
	}
	depth, values := measure(text)
	if depth > MaxDepth {
		return CheckDepth(text)
	}
	if values > MaxValues {
		return problem.New(problem.OverLimit, "It holds more than the limit of %d values.", MaxValues)
	}
	return nil
}

// measure returns the deepest nesting in JSON text and about how many values it holds, without parsing it.
// It stops as soon as the nesting passes MaxDepth.
func measure(text []byte) (deepest, values int) {
	depth := 0
	inString := false
	for i := 0; i < len(text) && deepest <= MaxDepth; i++ {
		switch char := text[i]; {
		case char == '"':
			inString = !inString
		case inString:
			if char == '\\' {
				i++ // skip the escaped character, which may be a quote
			}
		case char == '{' || char == '[':
			depth++
			deepest = max(deepest, depth)
			values++
		case char == '}' || char == ']':
			depth--
		case char == ',':
			values++
		}
	}
	return deepest, values
}
