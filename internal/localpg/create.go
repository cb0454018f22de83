package localpg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
)

const stagingPrefix = "postgres.unfinished-"

// create builds a cluster beside its final place and renames it, so that a crash leaves no half of one.
func (c *Cluster) create(ctx context.Context) error {
	entries, _ := os.ReadDir(c.config.Dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagingPrefix) {
			_ = os.RemoveAll(c.path(entry.Name())) // it never served, so it holds nobody's data
		}
	}
	staging, err := os.MkdirTemp(c.config.Dir, stagingPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	if err := c.account.give(staging); err != nil {
		return err
	}

	program, args := c.creator()
	cmd, err := c.account.command(c.binaries, program, staging, args...)
	if err != nil {
		return err
	}
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	running, err := spawn(cmd)
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		running.end(syscall.SIGINT)
		return ctx.Err()
	case <-running.exited:
	}
	if running.err != nil {
		return fmt.Errorf("%s failed (%w):\n%s", program, running.err, bytes.TrimSpace(output.Bytes()))
	}
	if err := os.Rename(staging, c.DataDir()); err != nil {
		return err
	}
	return syncDir(c.config.Dir)
}

// creator returns the program that fills a new data directory.
func (c *Cluster) creator() (program string, args []string) {
	if c.config.Settings["fsync"] == "off" {
		args = append(args, "--no-sync")
	}
	if c.config.StandbyOf != "" {
		return "pg_basebackup", append(args, "--dbname", c.config.StandbyOf, "--write-recovery-conf", "--checkpoint=fast")
	}
	// Byte order keeps indexes valid across system upgrades; the character type folds case beyond ASCII.
	characterType := "C.UTF-8"
	if runtime.GOOS == "darwin" {
		characterType = "en_US.UTF-8"
	}
	return "initdb", append(args, "--username", superuser, "--auth=trust", "--encoding=UTF8", "--locale=C", "--lc-ctype="+characterType)
}

func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
