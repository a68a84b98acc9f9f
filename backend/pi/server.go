package pi

import (
	"slices"
	"strings"
	"time"
)

// Protocol revisions.
const (
	SessionProtocol   = "2025-11-25"
	StatelessProtocol = "2026-07-28"
)

// DefaultTimeout applies to an entry without a timeout.
const DefaultTimeout = 60 * time.Second

// A Server is a valid entry of mcpServers.
type Server struct {
	Launch
	Policy
	Enabled     bool
	Description string
}

// Launch holds the fields that decide what is started or reached. A change to
// any of them needs a new connection.
type Launch struct {
	Command string
	Args    []string
	Env     []Pair
	Cwd     string

	URL      string // as written
	Headers  []Pair
	OAuth    OAuth
	Provider string // auth.provider
	StrayURL bool   // a url key that is no address, which Pi accepts and cannot connect to

	Timeout  time.Duration
	Protocol string
}

// A Pair is an env or headers member, with its value not yet expanded.
type Pair struct{ Name, Value string }

// OAuth holds an entry's oauth fields.
type OAuth struct {
	ClientID, ClientSecret string
	CallbackPort           int
	CallbackURL            string
	Scope                  string
	ClientName             string
	Registration           string // "", "auto", "dcr" or "cimd"
	MetadataURL            string
}

// IsHTTP reports whether the server is reached over HTTP.
func (l Launch) IsHTTP() bool { return l.URL != "" }

// UsesOAuth reports whether a 401 leads to a sign-in.
func (l Launch) UsesOAuth() bool {
	isAuthorization := func(header Pair) bool { return strings.EqualFold(header.Name, "Authorization") }
	return l.IsHTTP() && l.Provider == "" && !slices.ContainsFunc(l.Headers, isAuthorization)
}

// Values returns every value in which variables and commands expand.
func (l Launch) Values() []Pair {
	values := slices.Concat(l.Env, l.Headers)
	if l.OAuth.ClientSecret != "" {
		values = append(values, Pair{"oauth.clientSecret", l.OAuth.ClientSecret})
	}
	return values
}

// Transport returns the URL or the command line, as `pi mcp list` prints it.
func (l Launch) Transport() string {
	if l.IsHTTP() {
		return l.URL
	}
	return strings.Join(append([]string{l.Command}, l.Args...), " ")
}
