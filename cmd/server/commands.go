package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/backup"
	"github.com/quorate-project/quorate/migrations"
)

const defaultSpace, defaultAdmin = "default", "admin"

func migrateCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "migrate",
		Short: "Bring the database up to this version, and exit",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return report(cmd, "The database is up to date.", withDatabase(cmd.Context(), s, func(url string) error {
				return migrations.Apply(cmd.Context(), url)
			}))
		},
	}
}

func adminTokenCommand(s *settings) *cobra.Command {
	var space, handle string
	cmd := &cobra.Command{
		Use:   "admin-token",
		Short: "Replace a lost admin token, and print the new one",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withExistingDatabase(cmd.Context(), s, func(url string) (err error) {
				config := s.Config
				if config.Signer, err = loadSigner(s); err != nil {
					return err
				}
				config.DatabaseURL = url
				config.SkipMigrations = true // an older server may be running on this database
				application, err := app.Open(cmd.Context(), config)
				if err != nil {
					return err
				}
				defer application.Close()
				secret, err := application.ReplaceAdminToken(cmd.Context(), space, handle)
				if err != nil {
					return err
				}
				if _, err = fmt.Fprintln(cmd.OutOrStdout(), secret); err == nil && s.embedded() && space == defaultSpace && handle == defaultAdmin {
					err = writeNote(s.dataDir, adminTokenNote, secret)
				}
				return err
			})
		},
	}
	cmd.Flags().StringVar(&space, "space", defaultSpace, "The admin's space")
	cmd.Flags().StringVar(&handle, "handle", defaultAdmin, "The admin's handle")
	return cmd
}

func backupCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Write a snapshot of Quorate's tables to a new file, whether or not the server is running",
		Args:  oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(cmd, "Wrote "+args[0]+".", withExistingDatabase(cmd.Context(), s, func(url string) error {
				return backup.Write(cmd.Context(), s.pgBin, url, args[0])
			}))
		},
	}
}

func restoreCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Load a backup into a new data directory, or an external database that no server has used",
		Args:  oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(cmd, "Restored "+args[0]+". Its tokens work as they did.", withDatabase(cmd.Context(), s, func(url string) error {
				return backup.Restore(cmd.Context(), s.pgBin, url, args[0])
			}))
		},
	}
}

func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one file: %s FILE", cmd.CommandPath())
	}
	return nil
}

// report says that a command is done, unless it failed.
func report(cmd *cobra.Command, done string, err error) error {
	if err == nil {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), done)
	}
	return err
}
