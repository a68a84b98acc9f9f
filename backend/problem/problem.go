// Package problem describes what went wrong in a form that a person can act on.
package problem

import (
	"errors"
	"fmt"
)

// A Problem is an error with a stable code, a one-sentence cause and, where
// known, the evidence for it and a remedy.
type Problem struct {
	Code     string `json:"code"`
	Cause    string `json:"cause"`
	Evidence string `json:"evidence,omitempty"`
	Remedy   string `json:"remedy,omitempty"`

	// UndoID is the window's way to take back what a failed change has left standing. It is 0 if nothing stands.
	UndoID int `json:"undoId,omitempty"`
}

// New returns a problem whose cause is formatted as by fmt.Sprintf.
func New(code, format string, args ...any) *Problem {
	return &Problem{Code: code, Cause: fmt.Sprintf(format, args...)}
}

// Seen returns a copy with the given evidence.
func (p Problem) Seen(evidence string) *Problem {
	p.Evidence = evidence
	return &p
}

// Try returns a copy with the given remedy.
func (p Problem) Try(format string, args ...any) *Problem {
	p.Remedy = fmt.Sprintf(format, args...)
	return &p
}

func (p *Problem) Error() string {
	if p.Remedy == "" {
		return p.Cause
	}
	return p.Cause + " " + p.Remedy
}

// From returns the problem within err, or one that holds err's text.
func From(err error) *Problem {
	if err == nil {
		return nil
	}
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	return &Problem{Code: Unexpected, Cause: err.Error()}
}

// Is reports whether err is a problem with the given code.
func Is(err error, code string) bool {
	p, ok := errors.AsType[*Problem](err)
	return ok && p.Code == code
}
