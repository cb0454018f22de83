// Command server is Quorate's server, built as quorate-server. It holds the settings and the wiring.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// version is set by the linker.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process without waiting
	if err := newCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "quorate-server:", err)
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	s := defaultSettings()
	root := &cobra.Command{
		Use:   "quorate-server",
		Short: "Durable workflows in which agents do the work and people sign it off",
		Long: "With no command, quorate-server serves the GraphQL API, the console and GraphiQL.\n" +
			"Each setting is a flag and the variable in brackets; the flag wins.",
		Version:           buildVersion(),
		Args:              cobra.NoArgs,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return s.complete(cmd.Flags(), os.Getenv) },
		RunE:              func(cmd *cobra.Command, _ []string) error { return serve(cmd.Context(), s, cmd.OutOrStdout()) },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	s.bindShared(root.PersistentFlags())
	s.bindServing(root.Flags())
	root.AddCommand(migrateCommand(s), distributeCommand(s), adminTokenCommand(s), backupCommand(s), restoreCommand(s))
	return root
}

// buildVersion falls back on what `go install` recorded.
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
