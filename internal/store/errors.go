package store

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/puddle/v2"

	"github.com/quorate-project/quorate/internal/fault"
)

const (
	codeUniqueViolation    = "23505"
	codeReadOnly           = "25006"
	codeIdleInTx           = "25P03"
	codeTooManyConnections = "53300"
	codeQueryCanceled      = "57014"
)

// classify turns a lost, refusing or slow database into UNAVAILABLE. Any other error is a fault in the server.
func (s *Store) classify(err error) error {
	if err == nil {
		return nil
	}
	message := "the database is unavailable; try again shortly"
	pgErr, fromServer := errors.AsType[*pgconn.PgError](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[net.Error](err)
	switch {
	case connecting:
	case fromServer && pgErr.Code == codeQueryCanceled, errors.Is(err, context.DeadlineExceeded):
		message = "the database took longer than " + s.timeout.String() + " (statement-timeout); try again shortly, or ask for less"
	case fromServer && pgErr.Code == codeReadOnly:
		s.pool.conns.Reset() // The host has become a standby: find the primary again.
	case fromServer && (pgErr.Code == codeIdleInTx || strings.Contains("08 53 57 58", pgErr.Code[:2])):
	case fromServer:
		return err
	case network, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, context.Canceled),
		errors.Is(err, pgconn.ErrConnClosed), errors.Is(err, puddle.ErrClosedPool), pgconn.SafeToRetry(err):
	default:
		return err
	}
	s.outages.report(err)
	return &fault.Error{Code: fault.Unavailable, Message: message, Cause: err}
}

// RolledBack reports whether a commit failed because of what it held, and certainly wrote nothing.
func RolledBack(err error) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.SeverityUnlocalized == "ERROR" && fault.CodeOf(err) != fault.Unavailable
}

// Taken reports whether a write failed because a unique key was in use.
func Taken(err error) bool { return hasCode(err, codeUniqueViolation) }

func hasCode(err error, code string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == code
}
