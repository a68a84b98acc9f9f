package view

import (
	"strings"

	"patchbay/backend/logring"
	"patchbay/backend/pi"
	"patchbay/backend/plan"
)

// A State is how a server stands.
type State string

// The states. All but Disabled are those of a connection.
const (
	Connecting   State = "connecting"
	Connected    State = "connected"
	NeedsAuth    State = "needs-auth"
	Disconnected State = "disconnected"
	Failed       State = "failed"
	Disabled     State = "disabled"
)

// A Hold is why an enabled server is not started.
type Hold string

// The holds.
const (
	NoHold          Hold = ""
	HeldByUser      Hold = "user"
	HeldForApproval Hold = "approval"
	HeldForTrust    Hold = "trust"
)

// Where says which files a change to a global server is written to.
type Where string

// The places.
const (
	AtSource   Where = ""           // the file that the value now comes from
	InGlobal   Where = "global"     // the definition; projects keep their own switch and exposure
	InProject  Where = "project"    // this project's override
	Everywhere Where = "everywhere" // the definition, and every override of the same value
)

// An Action is something that the user can do with a card.
type Action string

// The actions.
const (
	NoAction          Action = ""
	ActionEdit        Action = "edit" // and rename, duplicate, copy and remove
	ActionAdjust      Action = "adjust"
	ActionChooseWhere Action = "choose-where"
	ActionReconnect   Action = "reconnect"
	ActionDisconnect  Action = "disconnect"
	ActionSignIn      Action = "sign-in"
	ActionSignOut     Action = "sign-out"
	ActionApprove     Action = "approve"
	ActionTrust       Action = "trust"
	ActionOpenFolder  Action = "open-folder"
	ActionFix         Action = "fix"
	ActionPin         Action = "pin"
	ActionUnpin       Action = "unpin"
	ActionUpdate      Action = "update"
	ActionReinstall   Action = "reinstall"
	ActionMoveKeys    Action = "move-keys" // to the keychain
)

// A ToolChange is how a tool differs from when the user last looked.
type ToolChange string

// The changes.
const (
	ToolUnchanged ToolChange = ""
	ToolNew       ToolChange = "new"
	ToolChanged   ToolChange = "changed"
	ToolRemoved   ToolChange = "removed"
)

// A Severity says whether a finding keeps something from working.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Advice  Severity = "advice" // nothing is wrong, so it does not count for an exit status
)

// A CellSource says which file gives a server its values in a workspace.
type CellSource string

// The sources.
const (
	NotThere     CellSource = ""
	FromUser     CellSource = "user"
	FromOverride CellSource = "override"
	FromProject  CellSource = "project"
)

// An ItemKind is what a server offers besides tools.
type ItemKind string

// The kinds of item.
const (
	ResourceItem ItemKind = "resource"
	TemplateItem ItemKind = "template"
	PromptItem   ItemKind = "prompt"
)

// An InputKind is the control that a field of a schema's form needs.
type InputKind string

// The kinds of input.
const (
	TextInput    InputKind = "text"
	NumberInput  InputKind = "number"
	BooleanInput InputKind = "boolean"
	ChoiceInput  InputKind = "choice"
	ChoicesInput InputKind = "choices"
	ListInput    InputKind = "list"
	ObjectInput  InputKind = "object"
	UnionInput   InputKind = "union"
	JSONInput    InputKind = "json"
)

// A ValueMode says what a field of a schema's form sends.
type ValueMode string

// The modes.
const (
	OmittedValue ValueMode = ""
	GivenValue   ValueMode = "given"
	NullValue    ValueMode = "null"
	RawValue     ValueMode = "raw" // its text is JSON that the field's own control cannot hold
)

// A RequestKind is what the workbench asked of a server.
type RequestKind string

// The kinds of request.
const (
	CallRequest    RequestKind = "call"
	ReadRequest    RequestKind = "read"
	PromptRequest  RequestKind = "prompt"
	RestartRequest RequestKind = "restart"
)

// A BlockKind is how a part of a result is shown.
type BlockKind string

// The kinds of block.
const (
	TextBlock   BlockKind = "text"
	JSONBlock   BlockKind = "json"
	ImageBlock  BlockKind = "image"
	AudioBlock  BlockKind = "audio"
	BinaryBlock BlockKind = "binary"
	LinkBlock   BlockKind = "link"
)

// A Reply is the user's answer to a server's request for input.
type Reply string

// The replies. All but OpenPage, which accepts a page and opens it, are the protocol's own.
const (
	Accept   Reply = "accept"
	Decline  Reply = "decline"
	Cancel   Reply = "cancel"
	OpenPage Reply = "open"
)

// A TrustAnswer is a reply to the trust question.
type TrustAnswer string

// The answers.
const (
	Trust        TrustAnswer = "trust"
	TrustParent  TrustAnswer = "trust-parent"
	TrustWindow  TrustAnswer = "trust-window"
	Deny         TrustAnswer = "deny"
	DenyParent   TrustAnswer = "deny-parent"
	DenyWindow   TrustAnswer = "deny-window"
	Forget       TrustAnswer = "forget"
	ForgetParent TrustAnswer = "forget-parent"
)

// A NoteKind says what a note on a change is about, so that each front can add its own remedy.
type NoteKind string

// The kinds of note.
const (
	PlainNote      NoteKind = "plain"
	OverriddenHere NoteKind = "overridden-here" // the open project's own value wins
	NeedsTrust     NoteKind = "needs-trust"     // Pi ignores the file that was written
	UnusedSignIn   NoteKind = "unused-sign-in"  // a stored sign-in is left without a server
)

// A Side is whose value is kept in a conflict.
type Side string

// The sides.
const (
	Mine   Side = "mine"
	Theirs Side = "theirs"
)

// Enums lists every enum with its values, in the form from which Wails writes their TypeScript.
func Enums() []any {
	return []any{
		enum("", pi.Codemode, pi.Deferred, pi.Direct, pi.Hidden),
		enum(pi.FromDefault, pi.FromGlobal, pi.FromProject),
		enum(SwitchOff, MakeCodemode, MakeDirect),
		enum(plan.Global, plan.Project, plan.Extension),
		enum(plan.Undecided, plan.Saved, plan.ThisWindow, plan.ByDefault, plan.Unreadable),
		enum(logring.Stderr, logring.Stdout, logring.Notification, logring.Note, logring.Sent, logring.Received, PiLog),
		enum(Connecting, Connected, NeedsAuth, Disconnected, Failed, Disabled),
		enum(NoHold, HeldByUser, HeldForApproval, HeldForTrust),
		enum(AtSource, InGlobal, InProject, Everywhere),
		enum(NoAction, ActionEdit, ActionAdjust, ActionChooseWhere, ActionReconnect, ActionDisconnect, ActionSignIn,
			ActionSignOut, ActionApprove, ActionTrust, ActionOpenFolder, ActionFix,
			ActionPin, ActionUnpin, ActionUpdate, ActionReinstall, ActionMoveKeys),
		enum(ToolUnchanged, ToolNew, ToolChanged, ToolRemoved),
		enum(NPX, UVX),
		enum(Floating, Exact, Installed),
		enum(PinWaiting, PinAsking, PinStarting, PinQueued, PinInstalling, PinTesting, PinFinished),
		enum(Error, Warning, Advice),
		enum(InKeychain, InFile, InVariable),
		enum(NotThere, FromUser, FromOverride, FromProject),
		enum(ResourceItem, TemplateItem, PromptItem),
		enum(TextInput, NumberInput, BooleanInput, ChoiceInput, ChoicesInput, ListInput, ObjectInput, UnionInput,
			JSONInput),
		enum(OmittedValue, GivenValue, NullValue, RawValue),
		enum(CallRequest, ReadRequest, PromptRequest, RestartRequest),
		enum(TextBlock, JSONBlock, ImageBlock, AudioBlock, BinaryBlock, LinkBlock),
		enum(Accept, Decline, Cancel, OpenPage),
		enum(Trust, TrustParent, TrustWindow, Deny, DenyParent, DenyWindow, Forget, ForgetParent),
		enum(Mine, Theirs),
		enum(ImportNew, ImportPresent, ImportClash, ImportMigration, ImportNeedsInput, ImportUnusable),
		enum(DoImport, DoSkip, DoRename, DoReplace),
		enum(NoOffer, OfferHTTP, OfferBridge, OfferNative, OfferEnvFile),
		enum(PlainNote, OverriddenHere, NeedsTrust, UnusedSignIn),
	}
}

// PiLog is the kind of the lines from Pi's own mcp.log.
const PiLog logring.Kind = "pi"

type member[T ~string] struct {
	Value  T
	TSName string
}

// enum names each value for TypeScript: "needs-auth" is NeedsAuth, and "" is None.
func enum[T ~string](values ...T) []member[T] {
	members := make([]member[T], len(values))
	for i, value := range values {
		members[i].Value = value
		for word := range strings.SplitSeq(string(value), "-") {
			if word == "" {
				word = "none"
			}
			members[i].TSName += strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return members
}
