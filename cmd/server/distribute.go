package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/migrations"
)

func distributeCommand(s *settings) *cobra.Command {
	var shards int
	cmd := &cobra.Command{
		Use:   "distribute",
		Short: "Divide the database's spaces among the nodes of a Citus cluster, and exit",
		Long:  "Divide the database's spaces among the nodes of a Citus cluster, and exit.\nThe database may be empty or full. Give the coordinator's URL, and stop every server first.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if s.embedded() {
				return errors.New("the embedded database cannot be distributed; set DATABASE_URL to a Citus coordinator, and move any data there with `backup` and `restore`")
			}
			divided, err := migrations.Distribute(cmd.Context(), s.DatabaseURL, shards)
			if !divided {
				return report(cmd, "The database was already distributed, and keeps the shards that it has.", err)
			}
			return report(cmd, fmt.Sprintf("The database is distributed in %d shards.", shards), err)
		},
	}
	cmd.Flags().IntVar(&shards, "shards", migrations.DefaultShards, fmt.Sprintf("How many shards the spaces are divided into, from 1 to %d", migrations.MaxShards))
	return cmd
}
