package sessions

import (
	"errors"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

// ErrMoved means that a file no longer has a call where it had one.
var ErrMoved = errors.New("the session file has changed")

// ErrorText returns what a failed call said. It may hold secrets.
func ErrorText(path string, place Place) (string, error) {
	r, step, err := resultAt(path, place)
	if err != nil || place.Step > 0 {
		return step.Get("error").Str, err
	}
	var texts []string
	for _, text := range r.content.Get("#.text").Array() {
		texts = append(texts, text.Str)
	}
	return strings.Join(texts, "\n"), nil
}

// Arguments returns a call's arguments as JSON text, or "" if Pi did not keep them whole. They may hold secrets.
func Arguments(path string, place Place) (string, error) {
	r, step, err := resultAt(path, place)
	if err != nil {
		return "", err
	}
	if place.Step == 0 {
		return askedWith(path, place.Line, r.callID)
	}
	sameStep := []gjson.Result{step}
	for _, nested := range r.nested.Get("calls").Array() {
		if nested.Get("id").Str == step.Get("id").Str {
			sameStep = append(sameStep, nested)
		}
	}
	for _, record := range sameStep {
		if arguments := stepArguments(record); gjson.Valid(arguments) {
			return arguments, nil
		}
	}
	return "", nil
}

// resultAt reads the result at a place and, for a call in a script, that step of it.
func resultAt(path string, place Place) (r result, step gjson.Result, err error) {
	file, info, err := open(path)
	if err != nil {
		return r, step, err
	}
	defer file.Close()
	lines := newLines(file, place.Line, info.Size())
	defer lines.close()
	next, err := lines.next()
	message := entry{text: strings.Clone(next.text)}.message()
	if err != nil || message.Get("role").Str != "toolResult" {
		return r, step, ErrMoved
	}
	r = parseResult(message)
	if place.Step == 0 {
		return r, step, nil
	}
	steps := r.steps()
	if place.Step > len(steps) {
		return r, step, ErrMoved
	}
	return r, steps[place.Step-1], nil
}

// askedWith returns the arguments of the last request for a call before its result. Some models reuse call IDs.
func askedWith(path string, resultLine int64, callID gjson.Result) (arguments string, err error) {
	file, _, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	lines := newLines(file, 0, resultLine)
	defer lines.close()
	for {
		next, err := lines.next()
		if errors.Is(err, io.EOF) {
			return arguments, nil
		}
		if err != nil {
			return "", err
		}
		message := entry{text: next.text}.message()
		if message.Get("role").Str != "assistant" || !strings.Contains(next.text, callID.Raw) {
			continue
		}
		for _, block := range message.Get("content").ForEach {
			if block.Get("type").Str == "toolCall" && block.Get("id").Str == callID.Str {
				arguments = strings.Clone(block.Get("arguments").Raw)
			}
		}
	}
}
