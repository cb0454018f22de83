package localpg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/pgconfig"
)

// Backup writes one consistent snapshot of a database, embedded or not, to a new file in
// pg_dump's custom format. Writers carry on meanwhile. The file appears only when it is whole.
func Backup(ctx context.Context, binDir, databaseURL, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and a backup never replaces a file; give another name", path)
	}
	database, err := inspect(ctx, databaseURL)
	if err != nil {
		return err
	}
	if database.tables == 0 {
		return errors.New("the database is empty, so there is nothing to back up; check QUORATE_DATA_DIR or DATABASE_URL")
	}
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".unfinished-")
	if err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	defer func() { _, _ = partial.Close(), os.Remove(partial.Name()) }()
	cmd, err := database.client(ctx, binDir, "pg_dump", "--format=custom", "--file", partial.Name())
	if err != nil {
		return err
	}
	if err := runClient(cmd); err != nil {
		return err
	}
	if err := partial.Sync(); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), path); err != nil {
		return err
	}
	return syncDir(filepath.Dir(path))
}

// Restore loads a backup into a database that has no tables, in one transaction.
func Restore(ctx context.Context, binDir, databaseURL, path string) error {
	backup, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot read the backup: %w", err)
	}
	defer func() { _ = backup.Close() }()
	database, err := inspect(ctx, databaseURL)
	if err != nil {
		return err
	}
	if database.tables > 0 {
		return errors.New("the database already has tables, and a restore never replaces data; " +
			"set QUORATE_DATA_DIR to a new folder, or DATABASE_URL to an empty database")
	}
	cmd, err := database.client(ctx, binDir, "pg_restore", "--single-transaction", "--no-owner", "--no-privileges")
	if err != nil {
		return err
	}
	cmd.Stdin = backup
	if err := runClient(cmd); err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	return nil
}

// database is what the client programs need to know of their target.
type database struct {
	url, password string
	major, tables int
}

func inspect(ctx context.Context, databaseURL string) (database, error) {
	const query = `
		SELECT current_setting('server_version_num')::int / 10000,
		       (SELECT count(*) FROM pg_tables WHERE schemaname = current_schema())`
	config, err := pgconfig.Direct(databaseURL)
	if err != nil {
		return database{}, err
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return database{}, err
	}
	defer func() { _ = conn.Close(ctx) }()
	d := database{url: clientURL(databaseURL), password: config.Password}
	err = conn.QueryRow(ctx, query).Scan(&d.major, &d.tables)
	return d, err
}

// client prepares a client program, of the database's own version if that is installed.
func (d database) client(ctx context.Context, binDir, program string, args ...string) (*exec.Cmd, error) {
	binaries, err := find(binDir, program, d.major)
	if err != nil {
		if binaries, err = find(binDir, program, 0); err != nil {
			return nil, err
		}
	}
	cmd := exec.CommandContext(ctx, binaries.Path(program), append(args, "--no-password", "--dbname", d.url)...)
	cmd.Env = append(os.Environ(), "PGPASSWORD="+d.password)
	return cmd, nil
}

func runClient(cmd *exec.Cmd) error {
	var said bytes.Buffer
	cmd.Stderr = &said
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s failed (%w):\n%s", filepath.Base(cmd.Path), err, bytes.TrimSpace(said.Bytes()))
	}
	return nil
}

// clientURL drops the password, which anyone could read in the process list, and the options that only pgx knows.
func clientURL(databaseURL string) string {
	parsed, err := url.Parse(databaseURL)
	if err != nil || parsed.Scheme == "" {
		return databaseURL
	}
	if parsed.User != nil {
		parsed.User = url.User(parsed.User.Username())
	}
	kept := slices.DeleteFunc(strings.Split(parsed.RawQuery, "&"), func(option string) bool {
		name, _, _ := strings.Cut(option, "=")
		return name == "password" || name == "default_query_exec_mode" ||
			strings.HasPrefix(name, "pool_") || strings.HasSuffix(name, "_cache_capacity")
	})
	parsed.RawQuery = strings.Join(kept, "&")
	return parsed.String()
}
