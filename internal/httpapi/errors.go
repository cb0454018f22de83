package httpapi

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"runtime/debug"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/quorate-project/quorate/internal/document"
	"github.com/quorate-project/quorate/internal/fault"
)

// maxMessageBytes bounds a message that may quote the document.
const maxMessageBytes = 600

// statusError is a refusal whose HTTP status does not follow from its code.
type statusError struct {
	status int
	cause  *fault.Error
}

func withStatus(status int, cause *fault.Error) error { return &statusError{status, cause} }

func (e *statusError) Error() string { return e.cause.Message }
func (e *statusError) Unwrap() error { return e.cause }

// panicError keeps the stack of a panic for the log.
func panicError(cause any) error { return fmt.Errorf("panic: %v\n%s", cause, debug.Stack()) }

// statusOf returns the HTTP status for a request that was refused before it ran,
// or 0 when the request was sound and its document or variables were not.
func statusOf(err error) int {
	if explicit, ok := errors.AsType[*statusError](err); ok {
		return explicit.status
	}
	if _, ok := errors.AsType[*document.Errors](err); ok {
		return 0
	}
	return map[fault.Code]int{
		fault.Unauthenticated: http.StatusUnauthorized,
		fault.Forbidden:       http.StatusForbidden,
		fault.RateLimited:     http.StatusTooManyRequests,
		fault.Unavailable:     http.StatusServiceUnavailable,
		fault.Internal:        http.StatusInternalServerError,
	}[fault.CodeOf(err)]
}

// refusal returns the answer, with no data, to a request that err stopped.
func (s *Server) refusal(ctx context.Context, r *request, err error) *graphql.Response {
	found, ok := errors.AsType[*document.Errors](err)
	if !ok {
		return &graphql.Response{Errors: gqlerror.List{s.present(ctx, r, err)}}
	}
	s.metrics.errors.WithLabelValues(string(found.Code)).Inc()
	response := &graphql.Response{}
	for _, item := range found.List {
		message := item.Message
		if len(message) > maxMessageBytes {
			message = strings.ToValidUTF8(message[:maxMessageBytes], "") + "…"
		}
		response.Errors = append(response.Errors,
			&gqlerror.Error{Message: message, Locations: item.Locations, Extensions: map[string]any{"code": found.Code}})
	}
	return response
}

// present returns err as a client may see it.
func (s *Server) present(ctx context.Context, r *request, err error) *gqlerror.Error {
	known := s.explain(ctx, r, err)
	shown := &gqlerror.Error{Message: known.Message, Extensions: make(map[string]any, len(known.Extensions)+2)}
	maps.Copy(shown.Extensions, known.Extensions)
	shown.Extensions["code"] = known.Code
	if known.Code == fault.Internal {
		shown.Extensions["requestId"] = r.id
	}
	s.metrics.errors.WithLabelValues(string(known.Code)).Inc()
	if setting, ok := known.Extensions["limit"].(string); ok && known.Code == fault.Unavailable {
		s.metrics.shed.WithLabelValues(setting).Inc()
	}
	return shown
}

// explain masks any error that is not a fault.Error, and logs what the operator should know.
func (s *Server) explain(ctx context.Context, r *request, err error) *fault.Error {
	known, ok := errors.AsType[*fault.Error](err)
	switch {
	case ok && known.Code != fault.Internal:
		if known.Code == fault.Unavailable && known.Cause != nil && ctx.Err() == nil {
			s.outageLog.Do(func() { s.log.WarnContext(ctx, "unavailable", "requestId", r.id, "error", fault.Cause(known).Error()) })
		}
		return known
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fault.New(fault.Unavailable, "the request took longer than %s (request-timeout)", s.config.RequestTimeout).With("limit", "request-timeout")
	case ctx.Err() != nil:
		return fault.New(fault.Unavailable, "the request was canceled")
	case ok && known.Cause != nil:
		err = fmt.Errorf("%w: %w", err, fault.Cause(known))
	}
	s.log.ErrorContext(ctx, "request failed", "requestId", r.id, "operation", r.operationName(), "error", err.Error())
	return fault.New(fault.Internal, "the server failed; its log has the cause under request ID %s", r.id)
}

// presentAtField is present for an error that arose while a field was resolved.
func (s *Server) presentAtField(ctx context.Context, r *request, err error) *gqlerror.Error {
	field := graphql.GetFieldContext(ctx)
	path := field.Path()
	// gqlgen adds the argument's name to the path of a value that a scalar refused.
	var argument string
	if located, ok := errors.AsType[*gqlerror.Error](err); ok && len(located.Path) > len(path) {
		argument = located.Path[len(path):].String()
		if fault.CodeOf(err) == fault.Internal {
			err = fault.New(fault.InvalidInput, "%s is not a valid value of its type", argument)
		}
	}
	shown := s.present(ctx, r, err)
	shown.Path = path
	if argument != "" && shown.Extensions["field"] == nil {
		shown.Extensions["field"] = argument
	}
	if field != nil && field.Field.Field != nil && field.Field.Position != nil {
		shown.Locations = []gqlerror.Location{{Line: field.Field.Position.Line, Column: field.Field.Position.Column}}
	}
	return shown
}
