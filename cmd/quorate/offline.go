package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/compiler"
	"github.com/quorate-project/quorate/internal/limits"
)

// offlineAction makes the body of a command that needs no server.
func (c *cli) offlineAction(body func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c.started = true
		return body(cmd.Context(), args)
	}
}

// withOffline gives the check command its --offline flag.
func (c *cli) withOffline(check *cobra.Command) *cobra.Command {
	offline := check.Flags().Bool("offline", false, "use no server, and so check no members, groups or child workflows")
	online := check.RunE
	check.RunE = func(cmd *cobra.Command, args []string) error {
		if *offline {
			return c.offlineAction(c.checkOffline)(cmd, args)
		}
		return online(cmd, args)
	}
	return check
}

func (c *cli) checkOffline(ctx context.Context, args []string) error {
	path := args[0]
	text, err := readFile(ctx, path)
	if err != nil {
		return err
	}
	result, err := compiler.CheckOffline(text, limits.Default())
	if err != nil {
		return &client.Error{Code: client.CodeLimitExceeded, Message: err.Error()}
	}
	check := &client.DefinitionCheck{Valid: result.Plan != nil, Problems: clientProblems(result.Problems), Name: result.Name, Description: result.Description}
	if check.Key = blueprint.KeyFor(result.Name); result.Name == "" && path != "-" {
		check.Key = blueprint.KeyFor(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	}
	if c.json {
		err = c.out.JSON(check)
	} else if printProblems(c.out, path, text, check.Problems); check.Valid {
		c.out.Line(plain(fileName(path)), plain("is valid"))
	}
	if !check.Valid {
		return errors.Join(err, invalid(path, check.Problems))
	}
	return err
}

// clientProblems never returns nil, so that the result is an array in JSON.
func clientProblems(problems []definition.Problem) []client.Problem {
	converted := make([]client.Problem, len(problems))
	for i, p := range problems {
		converted[i] = client.Problem{Severity: string(p.Severity), Message: p.Message, Path: p.Path, Line: *cmp.Or(p.Line, new(0)), Column: *cmp.Or(p.Column, new(0))}
	}
	return converted
}
