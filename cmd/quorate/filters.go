package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// checkListFlags refuses a negative limit and an empty filter. An unset shell variable must not turn a filter into every row.
func checkListFlags(cmd *cobra.Command, limit int, filters ...string) error {
	if limit < 0 {
		return usageError{errors.New("--limit cannot be negative")}
	}
	for _, name := range filters {
		if flag := cmd.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
			return usageError{fmt.Errorf("--%s is empty", name)}
		}
	}
	return nil
}

// timeFlag adds a flag that takes a date, which means its start in UTC, or an RFC 3339 time.
func timeFlag(cmd *cobra.Command, value *time.Time, name, usage string) {
	cmd.Flags().Func(name, usage+": a date in UTC, or RFC 3339", func(text string) (err error) {
		for _, layout := range []string{time.DateOnly, time.RFC3339} {
			if *value, err = time.Parse(layout, strings.TrimSpace(text)); err == nil {
				return nil
			}
		}
		return errors.New("write a date such as 2026-07-01, or a time such as 2026-07-01T09:30:00+02:00")
	})
}
