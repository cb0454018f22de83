// Package testfile plays the cases of a workflow's test file through the real rules, in a sandbox.
// docs/testing.md describes the format.
//
// A file is read whole before any case is played, so that every mistake in it is reported at once. Reading turns each
// line of a script into an action. Each case then plays its actions in a space of its own, and stops at its first failure.
package testfile

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/document"
	"github.com/quorate-project/quorate/internal/sandbox"
)

// ReadFile returns the text of a file.
type ReadFile func(path string) (string, error)

// Result is what came of one test file.
type Result struct {
	// Files are the test file and then each definition that has errors. If any has a problem, no case was played.
	Files []*File
	Cases []*Case
}

// File is a text with its problems.
type File struct {
	Path, Text string
	Problems   []definition.Problem
}

// Case is what came of one case.
type Case struct {
	Name string
	// Failures is empty if the case passed. They are places in the test file, all of one line of its script.
	Failures []definition.Problem
	// Run names the run that the line was about, as a script would. It is empty if there is none.
	Run string
	// Timeline has that run's last events, Earlier counts those before them, and Waits says what it waits for now.
	Timeline []Moment
	Earlier  int
	Waits    []string
}

// Moment is an event, with how long after the start of its case it came.
type Moment struct {
	After   time.Duration
	Message string
}

// Passed reports whether the file could be read, and each of its cases passed.
func (r *Result) Passed() bool {
	return len(r.Cases) > 0 && !slices.ContainsFunc(r.Cases, func(c *Case) bool { return len(c.Failures) > 0 })
}

// Play reads a test file and the definitions that it names, whose paths are relative to it, and plays each case.
// The error is for a test file that cannot be read at all.
func Play(path string, read ReadFile) (*Result, error) {
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	r := &reader{readFile: read, dir: filepath.Dir(path), space: sandbox.New(defaultStart)}
	root, err := document.Read(text, r.space.Limits, &r.Report)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if root != nil {
		r.topLevel(document.Place{Node: root})
	}
	result := &Result{Files: append([]*File{{path, text, r.List()}}, r.invalid...)}
	if r.Errors > 0 || len(r.invalid) > 0 {
		return result, nil
	}
	for _, c := range r.cases {
		result.Cases = append(result.Cases, r.play(c))
	}
	return result, nil
}
