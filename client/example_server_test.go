package client_test

import (
	"context"
	"io"
	"log"
	"os"
	"slices"
	"testing"

	"github.com/quorate-project/quorate/internal/servertest"
)

// exampleServer starts a real server for an example, which has no test to hang it on.
func exampleServer() (url, adminToken string, stop func()) {
	t := &exampleTB{}
	server := servertest.Start(t)
	return server.URL, server.AdminToken, func() {
		for _, cleanup := range slices.Backward(t.cleanups) {
			cleanup()
		}
	}
}

// exampleTB is as much of a test as servertest needs.
type exampleTB struct {
	testing.TB
	cleanups []func()
}

func (t *exampleTB) Cleanup(f func())                { t.cleanups = append(t.cleanups, f) }
func (*exampleTB) Context() context.Context          { return context.Background() }
func (*exampleTB) Output() io.Writer                 { return os.Stderr }
func (*exampleTB) Helper()                           {}
func (*exampleTB) Failed() bool                      { return false }
func (*exampleTB) Logf(format string, args ...any)   { log.Printf(format, args...) }
func (*exampleTB) Errorf(format string, args ...any) { log.Panicf(format, args...) }
func (*exampleTB) Fatalf(format string, args ...any) { log.Panicf(format, args...) }
func (*exampleTB) Fatal(args ...any)                 { log.Panic(args...) }
