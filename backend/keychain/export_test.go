package keychain

// These take as arguments what their callers get from the running program.
var (
	FindHelper = findHelper
	ValueOn    = Command.valueOn
)
