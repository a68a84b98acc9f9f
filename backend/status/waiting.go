package status

// Waiting is a server that is held for the user's approval.
type Waiting struct {
	*Server

	Key string // identifies what would be approved, and changes whenever that does
}
