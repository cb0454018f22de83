package client

import (
	"errors"
	"fmt"
	"time"
)

// ErrorCode says why a call failed. The schema's ErrorCode describes each value.
type ErrorCode string

// The codes that a program can act on.
const (
	CodeUnauthenticated     ErrorCode = "UNAUTHENTICATED"
	CodeForbidden           ErrorCode = "FORBIDDEN"
	CodeNotFound            ErrorCode = "NOT_FOUND"
	CodeInvalidInput        ErrorCode = "INVALID_INPUT"
	CodeInvalidDefinition   ErrorCode = "INVALID_DEFINITION"
	CodeAlreadyExists       ErrorCode = "ALREADY_EXISTS"
	CodeRevisionConflict    ErrorCode = "REVISION_CONFLICT"
	CodeInvalidTransition   ErrorCode = "INVALID_TRANSITION"
	CodeInvalidState        ErrorCode = "INVALID_STATE"
	CodeStepClosed          ErrorCode = "STEP_CLOSED"
	CodeNotSeated           ErrorCode = "NOT_SEATED"
	CodeSeatChanged         ErrorCode = "SEAT_CHANGED"
	CodeSelfReview          ErrorCode = "SELF_REVIEW"
	CodeLeaseLost           ErrorCode = "LEASE_LOST"
	CodeIdempotencyMismatch ErrorCode = "IDEMPOTENCY_MISMATCH"
	CodeLimitExceeded       ErrorCode = "LIMIT_EXCEEDED"
	CodeRateLimited         ErrorCode = "RATE_LIMITED"
	// CodeUnavailable also stands for a request that got no answer. A write may or may not have happened.
	CodeUnavailable ErrorCode = "UNAVAILABLE"
	CodeInternal    ErrorCode = "INTERNAL"
)

// Error is a refusal by the server, or a failure to reach it.
type Error struct {
	Code    ErrorCode `json:"code"`
	Message string    `json:"message,omitempty"`
	// Field names the wrong argument of CodeInvalidInput.
	Field string `json:"field,omitempty"`
	// Problems lists the faults of CodeInvalidDefinition, and of CodeInvalidInput for a value that fails its schema.
	Problems []Problem `json:"problems,omitempty"`
	// RequestID finds CodeInternal in the server's log.
	RequestID string `json:"requestId,omitempty"`
	// RetryAfter is how long CodeRateLimited asks the caller to wait.
	RetryAfter time.Duration `json:"-"`

	// expectedOffset is where the server's log ends, if it refused a report's logOffset.
	expectedOffset *int
	cause          error
}

func (e *Error) Error() string { return e.Message }

// Unwrap returns the network's error, if there was one.
func (e *Error) Unwrap() error { return e.cause }

// CodeOf returns the code of the [*Error] in err's chain, or "" if there is none.
func CodeOf(err error) ErrorCode {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

func notFound(kind, id string) error {
	return &Error{Code: CodeNotFound, Message: fmt.Sprintf("there is no %s %q in this space", kind, id)}
}

// found turns the null of a look-up into CodeNotFound.
func found[T any](object *T, err error, kind, id string) (*T, error) {
	if err == nil && object == nil {
		err = notFound(kind, id)
	}
	return answer(object, err)
}

// answer drops what was decoded beside an error.
func answer[T any](object *T, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	return object, nil
}
