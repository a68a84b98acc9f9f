package problem

// Codes are stable: scripts match on them, and docs/problems.md lists each one.

// Files.
const (
	FileEmpty         = "file-empty"
	FileUTF16         = "file-utf16"
	FileNotStrictJSON = "file-not-strict-json"
	FileSyntax        = "file-syntax"
	FileShape         = "file-shape"
	FileUnreadable    = "file-unreadable"
	FileReadOnly      = "file-read-only"
	FileLocked        = "file-locked"
	DiskFull          = "disk-full"
	OverLimit         = "over-limit"
	EditConflict      = "edit-conflict"
	PartlyWritten     = "partly-written"
	CannotUndo        = "cannot-undo"
)

// Entries.
const (
	EntryInvalid  = "entry-invalid"
	NameInvalid   = "name-invalid"
	NameTaken     = "name-taken"
	OverrideWrong = "override-invalid"
	NotFound      = "not-found"
	Untrusted     = "untrusted"
)

// Starting and reaching a server.
const (
	ProgramNotFound    = "program-not-found"
	NotExecutable      = "program-not-executable"
	ArgumentsInCommand = "arguments-in-command"
	FolderMissing      = "cwd-missing"
	VariableUnset      = "variable-unset"
	CommandFailed      = "value-command-failed"
	LoginShell         = "login-shell"
	Waiting            = "waiting"
	Exited             = "server-exited"
	Timeout            = "timeout"
	DNS                = "dns"
	Refused            = "connection-refused"
	TLS                = "tls"
	Proxy              = "proxy"
	Network            = "network"
	Unauthorized       = "http-401"
	Forbidden          = "http-403"
	HTTPNotFound       = "http-404"
	HTTPStatus         = "http-error"
	HTMLPage           = "html-page"
	LegacySSE          = "legacy-sse"
	Unsupported        = "protocol-unsupported"
	Malformed          = "protocol-malformed"
	ServerError        = "server-error"
	ListingFailed      = "listing-failed"
	WebStep            = "web-step"
	OutcomeUnknown     = "outcome-unknown"
	SignInNeeded       = "sign-in-needed"
)

// Signing in.
const (
	RefreshFailed           = "refresh-failed"
	DiscoveryFailed         = "oauth-discovery-failed"
	ResourceMismatch        = "oauth-resource-mismatch"
	IssuerMismatch          = "oauth-issuer-mismatch"
	InsecureEndpoint        = "oauth-insecure-endpoint"
	RegistrationUnsupported = "oauth-registration-unsupported"
	RegistrationRejected    = "oauth-registration-rejected"
	PortTaken               = "oauth-port-taken"
	AccessDenied            = "oauth-access-denied"
	TokenRefused            = "oauth-token-refused"
	SignInTimeout           = "oauth-timeout"
	StoreLocked             = "store-locked"
	StoreUnreadable         = "store-unreadable"
	SignInUnused            = "sign-in-unused"
)

// What Pi passes over in silence.
const (
	ForeignField    = "foreign-field"
	MisspeltKey     = "misspelt-key"
	RepeatedKey     = "repeated-key"
	WrongTopLevel   = "wrong-top-level"
	VariableIgnored = "variable-not-expanded"
	TimeoutUnit     = "timeout-in-milliseconds"
	DeadRule        = "dead-rule"
	OverrideUnhides = "override-unhides"
	SecretReadable  = "secret-world-readable"
	StrayConfig     = "unread-mcp-json"
	SharedDrifted   = "mcp-json-drifted"
	NoTools         = "no-tools"
)

// Keys, and the file that a team shares.
const (
	KeychainAbsent = "keychain-absent"
	KeychainLocked = "keychain-locked"
	KeychainFailed = "keychain-failed"
	KeyMissing     = "key-missing"
	KeyInUse       = "key-in-use"
	KeyInFile      = "key-in-file"
	HelperMissing  = "keychain-helper-missing"
	TeamOverride   = "team-override"
	TeamPath       = "team-path"
	TeamKeychain   = "team-keychain"
)

// What reaches the model.
const (
	BuiltinOff        = "builtin-off"
	MCPReplaced       = "mcp-replaced"
	ExtensionsUnknown = "extensions-unknown"
	ToolsUnreachable  = "tools-unreachable"
	ToolDemoted       = "tool-demoted"
)

// Pinning.
const (
	CannotPin      = "cannot-pin"
	AlreadyPinned  = "already-pinned"
	NotPinned      = "not-pinned"
	InstallFailed  = "install-failed"
	InstallMissing = "install-missing"
	OriginUnknown  = "origin-unknown"
	PinsDamaged    = "pins-damaged"
	ToolsDiffer    = "tools-differ"
)

// Everything else.
const (
	SecretInProject = "secret-in-project"
	RegistryFailed  = "registry-failed"
	BadInput        = "bad-input"
	Cancelled       = "cancelled"
	Unexpected      = "unexpected"
)
