package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"
)

// secretFlag takes a secret from a file or standard input, since other users can read a command's arguments.
// Its errors repeat neither the secret nor the flag's value, which may be the secret by mistake.
type secretFlag struct {
	cmd        *cobra.Command
	name, path string
}

// add also keeps the command from repeating an argument too many in its error.
func (s *secretFlag) add(cmd *cobra.Command, name, what string) {
	s.cmd, s.name = cmd, name
	cmd.Flags().StringVar(&s.path, name, "", "a `FILE` that holds "+what+", or - for standard input")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) >= len(strings.Fields(cmd.Use)) {
			return fmt.Errorf("too many arguments: %s; a secret or a URL goes in a file, for --%s", cmd.UseLine(), name)
		}
		return asInUse(cmd, args)
	}
}

// read returns nothing if the flag was not given.
func (s *secretFlag) read(ctx context.Context) (string, error) {
	if !s.cmd.Flags().Changed(s.name) {
		return "", nil
	}
	text, err := readFile(ctx, s.path)
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		return "", usageError{fmt.Errorf("--%s takes the name of a file, or -: %w", s.name, unreadable.Err)}
	}
	if text = strings.TrimSpace(text); err == nil && (text == "" || strings.Contains(text, "\n")) {
		return "", usageError{fmt.Errorf("the file of --%s must hold exactly one line", s.name)}
	}
	return text, err
}

// printSecret writes only the secret to standard output, so that a script can capture it.
func (c *cli) printSecret(secret string) {
	if secret == "" {
		return
	}
	if c.out.Line(plain(secret)); c.out.IsTerminal() {
		c.notes.Line(faint("This secret is not shown again."))
	}
}
