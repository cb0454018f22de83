// Command quorate is the command line of a Quorate server. It uses the public GraphQL API only, and the pure rules for what needs no server.
package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// version is set by the linker.
var version string

const (
	exitFailed      = 1
	exitUsage       = 2
	exitUnavailable = 3
	exitInterrupted = 130
)

// usageError is a fault in how the command was called or set up.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func main() {
	ctx, stop := context.WithCancel(context.Background())
	hurry, hurryUp := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		stop()
		<-signals
		hurryUp()
	}()
	c := &cli{out: display.NewPrinter(os.Stdout), notes: display.NewPrinter(os.Stderr), hurry: hurry}
	c.log = display.Logger(c.notes, c.out)
	os.Exit(c.execute(ctx))
}

// execute runs the command line and returns the exit code.
func (c *cli) execute(ctx context.Context) int {
	cmd, err := c.rootCommand().ExecuteContextC(ctx)
	if err = cmp.Or(err, c.out.Err()); err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	c.report(err)
	_, misused := errors.AsType[usageError](err)
	switch code := client.CodeOf(err); {
	case !c.started:
		if !c.json {
			c.notes.Printf("See %s --help.", cmd.CommandPath())
		}
		return exitUsage
	case misused:
		return exitUsage
	case code == client.CodeUnavailable || code == client.CodeRateLimited:
		return exitUnavailable
	}
	return exitFailed
}

// report writes an error to standard error; with --json, in the shape that GraphQL gives it.
func (c *cli) report(err error) {
	refusal, refused := errors.AsType[*client.Error](err)
	switch {
	case c.json:
		entry := map[string]any{"message": err.Error()}
		if refused {
			extensions := *refusal
			extensions.Message = ""
			entry["extensions"] = extensions
		}
		_ = c.notes.JSON(map[string]any{"errors": []any{entry}}) // Strings always encode.
	case refused && refusal.RequestID != "":
		c.notes.Printf("quorate: %v (%s, request %s)", err, refusal.Code, refusal.RequestID)
	case refused && refusal.Code != "":
		c.notes.Printf("quorate: %v (%s)", err, refusal.Code)
	default:
		c.notes.Printf("quorate: %v", err)
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
