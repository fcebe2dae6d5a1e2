// Package refuse marks the errors that are a user's to read and mend.
package refuse

import (
	"errors"
	"fmt"
)

// A Refusal says, in plain sentences, why nothing was done and what to do
// instead. Any other error is a fault, and is logged rather than shown.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Because returns a Refusal.
func Because(format string, args ...any) error {
	return Refusal(fmt.Sprintf(format, args...))
}

// At says where in a file or a list a refusal arose. It passes nil through.
func At(place string, err error) error {
	if why, ok := errors.AsType[Refusal](err); ok {
		return Because("%s: %s", place, why)
	}
	return err
}

// Outside refuses a number that is not from low to high.
func Outside(what string, n, low, high int) error {
	if n < low || n > high {
		return Because("%s must be from %d to %d, not %d.", what, low, high, n)
	}
	return nil
}
