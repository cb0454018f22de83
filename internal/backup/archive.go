package backup

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
)

// openArchive opens a backup so that it can be read more than once. One that comes from a pipe is copied first.
func openArchive(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return file, nil
	}
	defer func() { _ = file.Close() }()
	copied, err := os.CreateTemp("", "quorate-restore-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(copied.Name()) // It lasts until it is closed.
	if _, err := io.Copy(copied, file); err != nil {
		return nil, errors.Join(err, copied.Close())
	}
	return copied, nil
}

// table is one table of an archive. Its names are quoted as SQL needs them.
type table struct {
	schema, name, columns, encoding string
	// rows are in COPY's text format.
	rows io.Reader
}

const quotableName = `("(?:[^"]|"")*"|[^".\s]+)`

var (
	copyLine     = regexp.MustCompile(`^COPY ` + quotableName + `\.` + quotableName + ` (.*) FROM stdin;\n$`)
	encodingLine = regexp.MustCompile(`^SET client_encoding = ('\w+');\n$`)
)

// eachTable calls visit for every table in an archive, Quorate's or not. It returns nil only if the archive is whole.
func (db *database) eachTable(ctx context.Context, archive *os.File, visit func(table) error) error {
	if _, err := archive.Seek(0, io.SeekStart); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd, err := db.program(ctx, "pg_restore", "--data-only", "--file", "-")
	if err != nil {
		return err
	}
	cmd.Stdin = archive
	script, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if err := readScript(bufio.NewReaderSize(script, 1<<16), visit); err != nil {
		stop()
		_ = cmd.Wait() // It was stopped because of err.
		return err
	}
	return cmd.explain(cmd.Wait())
}

// readScript finds the COPY statements in what pg_restore prints, and runs none of its SQL.
func readScript(script *bufio.Reader, visit func(table) error) error {
	encoding := "'UTF8'"
	for {
		line, err := script.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if found := encodingLine.FindStringSubmatch(line); found != nil {
			encoding = found[1]
		}
		if found := copyLine.FindStringSubmatch(line); found != nil {
			rows := &copyRows{script: script}
			if err := visit(table{schema: found[1], name: found[2], columns: found[3], encoding: encoding, rows: rows}); err != nil {
				return fmt.Errorf("table %s: %w", found[2], err)
			}
			if _, err := io.Copy(io.Discard, rows); err != nil {
				return err
			}
		}
	}
}

// copyRows reads the rows that follow a COPY statement, up to the line that ends them.
type copyRows struct {
	script *bufio.Reader
	line   strings.Reader
	ended  bool
}

func (r *copyRows) Read(into []byte) (n int, err error) {
	for n < len(into) && !r.ended {
		if r.line.Len() == 0 {
			line, err := r.script.ReadString('\n')
			if r.ended = err != nil || line == "\\.\n"; r.ended {
				break // If the script was cut short, pg_restore's exit status says so.
			}
			r.line.Reset(line)
		}
		read, _ := r.line.Read(into[n:])
		n += read
	}
	if r.ended {
		err = io.EOF
	}
	return n, err
}
