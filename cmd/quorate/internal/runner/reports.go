package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/quorate-project/quorate/client"
)

const (
	usageFile    = "usage.jsonl"
	progressFile = "progress.txt"
	// maxReportFileBytes bounds each of the two, which are read whole every reportInterval.
	maxReportFileBytes = 1 << 20
	reportInterval     = time.Second
)

// followReports passes on what a command writes to its usage and progress files, until finish is called.
// That reads them a last time, and returns what is wrong with them.
func followReports(task *client.Task, folder string) (finish func() error) {
	var shown string
	read := func() error {
		text, progressErr := readBounded(filepath.Join(folder, progressFile), maxReportFileBytes)
		if line := lastLine(string(text)); line != "" && line != shown {
			shown = line
			task.Progress(line)
		}
		usage, usageErr := readUsage(filepath.Join(folder, usageFile))
		if usage != (client.Usage{}) {
			task.SetUsage(usage)
		}
		return errors.Join(about("QUORATE_PROGRESS_FILE", progressErr), about("QUORATE_USAGE_FILE", usageErr))
	}
	done := make(chan struct{})
	var following sync.WaitGroup
	following.Go(func() {
		for {
			select {
			case <-time.After(reportInterval):
				_ = read() // The command may be in the middle of a write.
			case <-done:
				return
			}
		}
	})
	return func() error {
		close(done)
		following.Wait()
		return read()
	}
}

// readUsage sums the JSON objects in a file. With an error, it returns the sum of those before the fault.
func readUsage(path string) (sum client.Usage, err error) {
	text, err := readBounded(path, maxReportFileBytes)
	if err != nil {
		return sum, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	for number := 1; ; number++ {
		var entry client.Usage
		if err = decoder.Decode(&entry); errors.Is(err, io.EOF) {
			return sum, nil
		} else if err == nil && min(entry.InputTokens, entry.OutputTokens, entry.CostUSD) < 0 {
			err = errors.New("an amount is negative")
		}
		if err != nil {
			return sum, fmt.Errorf(`entry %d is not like {"inputTokens": 1200, "outputTokens": 80, "costUsd": 0.01}, so neither it nor any later one counts: %w`, number, err)
		}
		sum = sum.Plus(entry)
	}
}

// readBounded reads a file that a command may have written. One that does not exist is empty.
func readBounded(path string, limit int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > limit:
		return nil, fmt.Errorf("it is larger than %d MiB", limit>>20)
	}
	return os.ReadFile(path)
}

// about names the variable that an error concerns. It keeps nil.
func about(variable string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", variable, err)
}
