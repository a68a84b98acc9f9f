package toolresult

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"patchbay/backend/shape"
	"patchbay/backend/view"
)

const maxFlaws = 20

// An effect is what Pi makes of a flaw when the model calls the tool directly. A codemode script gets parts as sent.
type effect struct {
	text    string
	isFatal bool
}

var (
	rejected     = effect{"Pi rejects the whole result.", true}
	callFails    = effect{"Pi gives the model a JavaScript error in place of the result.", true}
	turnFails    = effect{"Pi's turn ends with a JavaScript error, and the model gets nothing.", true}
	noOutput     = effect{"Pi gives the model no output.", false}
	stringified  = effect{"Pi makes a string of it, so an object reaches the model as [object Object].", false}
	placeholder  = effect{"Pi gives the model a placeholder in place of this part.", false}
	brokenLink   = effect{"Pi gives the model the link with that gap in it.", false}
	takenAsTruth = effect{`Pi goes by JavaScript's truth, in which "false" is true.`, false}
	neverAsked   = effect{"Pi asks for no prompts, but a client that does may reject it.", false}
	tolerated    = effect{"Pi lets that pass, but a stricter client may not.", false}
)

// flaws gathers the first few.
type flaws []view.Flaw

// add notes a misfit, unless it is "", and reports whether there was one.
func (f *flaws) add(misfit string, inPi effect) bool {
	if misfit != "" && (len(*f) < maxFlaws || (inPi.isFatal && !IsFatal(*f))) {
		*f = append(*f, view.Flaw{Text: misfit + ".", InPi: inPi.text, IsFatal: inPi.isFatal})
	}
	return misfit != ""
}

// IsFatal reports whether some flaws keep the whole result from the model.
func IsFatal(flaws []view.Flaw) bool {
	return slices.ContainsFunc(flaws, func(flaw view.Flaw) bool { return flaw.IsFatal })
}

// CallFlaws says where a tool's result breaks the protocol.
func CallFlaws(result gjson.Result) []view.Flaw {
	var found flaws
	content := result.Get("content")
	misfit := cmp.Or(
		shape.Misfit("The result", result, shape.Object),
		shape.MisfitIfGiven("content", content, shape.List),
	)
	if found.add(misfit, rejected) {
		return found
	}
	if !result.Get("structuredContent").Exists() {
		found.add(shape.Misfit("content", content, shape.List), noOutput)
	}
	for i, part := range content.Array() {
		found.inPart(fmt.Sprintf("content[%d]", i), part)
	}
	isError := result.Get("isError")
	found.add(shape.MisfitIfGiven("isError", isError, shape.Boolean), ifAbsent(isError, tolerated, takenAsTruth))
	return found
}

func (f *flaws) inPart(at string, part gjson.Result) {
	lacksText := func(key string) string { return shape.Misfit(at+"."+key, part.Get(key), shape.Text) }
	switch part.Get("type").Str {
	case "text":
		f.add(lacksText("text"), ifAbsent(part.Get("text"), turnFails, stringified))
	case "image":
		f.add(lacksText("data"), callFails)
		f.add(lacksText("mimeType"), callFails)
	case "audio":
		f.add(lacksText("data"), tolerated) // Pi gives the model no audio anyway
		f.add(lacksText("mimeType"), tolerated)
	case "resource_link":
		f.add(lacksText("uri"), brokenLink)
		f.add(lacksText("name"), ifAbsent(part.Get("title"), brokenLink, tolerated))
	case "resource":
		f.inResource(at+".resource", part.Get("resource"))
	default:
		unknown := at + ".type is none of text, image, audio, resource and resource_link"
		misfit := cmp.Or(shape.Misfit(at, part, shape.Object), lacksText("type"), unknown)
		f.add(misfit, ifAbsent(part, callFails, placeholder))
	}
}

func (f *flaws) inResource(at string, resource gjson.Result) {
	if f.add(shape.Misfit(at, resource, shape.Object), callFails) {
		return
	}
	f.add(shape.Misfit(at+".uri", resource.Get("uri"), shape.Text), tolerated)
	switch text := resource.Get("text"); {
	case resource.Get("blob").Exists():
		f.add(shape.Misfit(at+".blob", resource.Get("blob"), shape.Text), callFails)
	case text.Exists():
		f.add(shape.Misfit(at+".text", text, shape.Text), ifAbsent(text, turnFails, stringified))
	case strings.HasPrefix(resource.Get("mimeType").Str, "image/"):
		f.add(at+".blob is missing", callFails)
	default:
		f.add(at+" has neither text nor blob", placeholder)
	}
}

// ifAbsent chooses by whether a value is missing or null, which JavaScript can read no property of.
func ifAbsent(value gjson.Result, absent, present effect) effect {
	if value.Type == gjson.Null {
		return absent
	}
	return present
}

// ReadFlaws says where a resource's contents break the protocol.
func ReadFlaws(result gjson.Result) []view.Flaw {
	var found flaws
	contents := result.Get("contents")
	if found.add(shape.Misfit("contents", contents, shape.List), rejected) {
		return found
	}
	for i, resource := range contents.Array() {
		at := fmt.Sprintf("contents[%d]", i)
		found.add(shape.Misfit(at+".uri", resource.Get("uri"), shape.Text), rejected)
		if !hasBody(resource) {
			found.add(at+" has neither text nor blob as a string", rejected)
		}
	}
	return found
}

// PromptFlaws says where a prompt's messages break the protocol.
func PromptFlaws(result gjson.Result) []view.Flaw {
	var found flaws
	messages := result.Get("messages")
	if found.add(shape.Misfit("messages", messages, shape.List), neverAsked) {
		return found
	}
	for i, message := range messages.Array() {
		at := fmt.Sprintf("messages[%d]", i)
		if role := message.Get("role").Str; role != "user" && role != "assistant" {
			found.add(at+".role is neither user nor assistant", neverAsked)
		}
		var inContent flaws
		inContent.inPart(at+".content", message.Get("content"))
		for _, flaw := range inContent {
			found.add(strings.TrimSuffix(flaw.Text, "."), neverAsked)
		}
	}
	return found
}
