package store

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/puddle/v2"

	"github.com/quorate-project/quorate/internal/fault"
)

const (
	codeUniqueViolation    = "23505"
	codeReadOnly           = "25006"
	codeIdleInTx           = "25P03"
	codeUndefinedTable     = "42P01"
	codeTooManyConnections = "53300"
	codeQueryCanceled      = "57014"
	codeInternal           = "XX000"
)

// classify turns a lost, refusing or slow database into UNAVAILABLE. Any other error is a fault in the server.
func (s *Store) classify(err error) error {
	if !isOutage(err) || fault.CodeOf(err) == fault.Unavailable {
		return err
	}
	message := "the database is unavailable; try again shortly"
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	switch {
	case connecting:
	case hasCode(err, codeQueryCanceled), errors.Is(err, context.DeadlineExceeded):
		message = "the database took longer than " + s.timeout.String() + " (statement-timeout); try again shortly, or ask for less"
	case hasCode(err, codeReadOnly):
		s.pool.eachPool((*pgxpool.Pool).Reset) // The host has become a standby: find the primary again.
	}
	s.outages.report(err)
	return &fault.Error{Code: fault.Unavailable, Message: message, Cause: err}
}

func isOutage(err error) bool {
	if err == nil {
		return false
	}
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting || errors.Is(err, context.DeadlineExceeded) {
		return true
	}
	if pgErr, fromServer := errors.AsType[*pgconn.PgError](err); fromServer {
		return pgErr.Code == codeReadOnly || pgErr.Code == codeIdleInTx || strings.Contains("08 53 57 58", pgErr.Code[:2])
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, context.Canceled) ||
		errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, puddle.ErrClosedPool) || pgconn.SafeToRetry(err) || errors.Is(err, errMoved)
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
