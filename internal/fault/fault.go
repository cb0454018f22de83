// Package fault holds the one error type that may be shown to a client.
// Any other error is masked as INTERNAL at the edge.
package fault

import (
	"errors"
	"fmt"
)

// Code is a value of the schema's ErrorCode.
type Code string

// The schema describes each code.
const (
	Unauthenticated     Code = "UNAUTHENTICATED"
	Forbidden           Code = "FORBIDDEN"
	NotFound            Code = "NOT_FOUND"
	InvalidInput        Code = "INVALID_INPUT"
	InvalidDefinition   Code = "INVALID_DEFINITION"
	AlreadyExists       Code = "ALREADY_EXISTS"
	RevisionConflict    Code = "REVISION_CONFLICT"
	InvalidTransition   Code = "INVALID_TRANSITION"
	InvalidState        Code = "INVALID_STATE"
	StepClosed          Code = "STEP_CLOSED"
	NotSeated           Code = "NOT_SEATED"
	SeatChanged         Code = "SEAT_CHANGED"
	SelfReview          Code = "SELF_REVIEW"
	LeaseLost           Code = "LEASE_LOST"
	IdempotencyMismatch Code = "IDEMPOTENCY_MISMATCH"
	LimitExceeded       Code = "LIMIT_EXCEEDED"
	RateLimited         Code = "RATE_LIMITED"
	Unavailable         Code = "UNAVAILABLE"
	Internal            Code = "INTERNAL"
	ParseFailed         Code = "GRAPHQL_PARSE_FAILED"
	ValidationFailed    Code = "GRAPHQL_VALIDATION_FAILED"
)

// Error is a refusal whose message says what happened and what to do.
type Error struct {
	Code    Code
	Message string
	// Extensions go to the client beside the code.
	Extensions map[string]any
	// Cause is for the log alone.
	Cause error
}

// New returns an error with a formatted message.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid returns INVALID_INPUT for the named argument.
func Invalid(field, format string, args ...any) *Error {
	return New(InvalidInput, format, args...).With("field", field)
}

// With sets an extension and returns e.
func (e *Error) With(key string, value any) *Error {
	if e.Extensions == nil {
		e.Extensions = map[string]any{}
	}
	e.Extensions[key] = value
	return e
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.Cause }

// CodeOf returns the code of err: empty for nil, and INTERNAL for an error that has none.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded.Code
	}
	return Internal
}

// Cause returns what lies behind err, for the log. It looks through every Error that wraps another.
func Cause(err error) error {
	if coded, ok := errors.AsType[*Error](err); ok && coded.Cause != nil {
		return Cause(coded.Cause)
	}
	return err
}
