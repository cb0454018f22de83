package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"iter"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// openProof opens a file of receipts or an audit log, or standard input for "-", and tells which it is by its first object.
// It streams, since a log has no greatest size. An interrupt ends the wait for it.
func openProof(ctx context.Context, path string) (content io.ReadCloser, isLog bool, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return nil, false, usageError{err}
		}
	}
	text, writer := io.Pipe()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		_, err := io.Copy(writer, transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
		writer.CloseWithError(err)
		_ = file.Close()
	}()
	var start bytes.Buffer
	var first struct{ Seq, Entries json.RawMessage }
	_ = json.NewDecoder(io.TeeReader(text, &start)).Decode(&first) // The verifier meets the same fault, and reports it.
	return struct {
		io.Reader
		io.Closer
	}{io.MultiReader(&start, text), text}, first.Seq != nil || first.Entries != nil, nil
}

func writeLines[T any](to io.Writer, lines iter.Seq2[T, error]) error {
	encoder := json.NewEncoder(to)
	for line, err := range lines {
		if err == nil {
			err = encoder.Encode(line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
