package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
	"github.com/quorate-project/quorate/cmd/quorate/internal/source"
)

// maxFileBytes is far above what a server accepts; it stops a read that would never end.
const maxFileBytes = 64 << 20

// readFile returns the text of a file, or of standard input for "-". An interrupt ends the wait for it.
func readFile(ctx context.Context, path string) (string, error) {
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		data, err := readBytes(path)
		done <- result{data, err}
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case read := <-done:
		if read.err != nil {
			return "", usageError{read.err}
		}
		text, err := source.Decode(read.data)
		if err != nil {
			return "", fmt.Errorf("%s: %w", fileName(path), err)
		}
		return text, nil
	}
}

func readBytes(path string) (data []byte, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
	}
	if data, err = io.ReadAll(io.LimitReader(file, maxFileBytes+1)); len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB", fileName(path), maxFileBytes>>20)
	}
	return data, err
}

func fileName(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

// textOrFile returns a flag's value, or for @FILE the file's text. A leading @@ stands for @.
func textOrFile(ctx context.Context, value string) (string, error) {
	rest, marked := strings.CutPrefix(value, "@")
	switch {
	case marked && !strings.HasPrefix(rest, "@"):
		return readFile(ctx, rest)
	case !utf8.ValidString(rest):
		return "", usageError{errors.New("an argument is not UTF-8 text")}
	}
	return rest, nil
}

// valueFlags is a pair of flags that give one JSON value: --NAME as JSON, or --NAME-text as a string.
type valueFlags struct {
	cmd        *cobra.Command
	name       string
	json, text string
}

func (v *valueFlags) add(cmd *cobra.Command, name string) {
	v.cmd, v.name = cmd, name
	cmd.Flags().StringVar(&v.json, name, "", "the "+name+" as `JSON`, or @FILE, or @- for standard input")
	cmd.Flags().StringVar(&v.text, name+"-text", "", "the "+name+" as plain `TEXT`, or @FILE, or @-")
	cmd.MarkFlagsMutuallyExclusive(name, name+"-text")
}

// read returns nil if neither flag was given.
func (v *valueFlags) read(ctx context.Context) (json.RawMessage, error) {
	switch flags := v.cmd.Flags(); {
	case flags.Changed(v.name + "-text"):
		text, err := textOrFile(ctx, v.text)
		if err != nil {
			return nil, err
		}
		return display.JSON(text, false)
	case flags.Changed(v.name):
		text, err := textOrFile(ctx, v.json)
		if err != nil {
			return nil, err
		}
		var value json.RawMessage
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			return nil, usageError{fmt.Errorf("--%s is not JSON%s: %w; for plain text, use --%[1]s-text", v.name, lineOf(text, err), err)}
		}
		return value, nil
	}
	return nil, nil
}

// lineOf places a syntax error in a text of several lines.
func lineOf(text string, err error) string {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && strings.Contains(text, "\n") {
		return fmt.Sprintf(" at line %d", 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"))
	}
	return ""
}

// choice is a flag that takes one of an enum's values, in any letter case.
type choice struct {
	value   *string
	allowed []string
}

func choiceFlag(cmd *cobra.Command, value *string, name, usage string, allowed ...string) {
	cmd.Flags().Var(choice{value, allowed}, name, usage+": "+strings.Join(allowed, ", "))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

func (c choice) String() string { return *c.value }
func (choice) Type() string     { return "WORD" }

func (c choice) Set(text string) error {
	for _, word := range c.allowed {
		if strings.EqualFold(word, strings.TrimSpace(text)) {
			*c.value = strings.ToUpper(word)
			return nil
		}
	}
	return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
}

// choices is a flag that takes several of an enum's values, with commas between or by repeating it.
// The words are written with hyphens; dots and underscores also serve, as webhooks and the schema spell them.
type choices[T ~string] struct {
	values  *[]T
	allowed []string
}

func choicesFlag[T ~string](cmd *cobra.Command, values *[]T, name, usage string, allowed ...string) {
	cmd.Flags().Var(choices[T]{values, allowed}, name, usage+", with commas between: "+strings.Join(allowed, ", "))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

func (c choices[T]) String() string { return flagWords(*c.values) }
func (choices[T]) Type() string     { return "WORDS" }

func (c choices[T]) Set(text string) error {
	for item := range strings.SplitSeq(strings.NewReplacer(".", "-", "_", "-").Replace(text), ",") {
		var chosen string
		if err := (choice{&chosen, c.allowed}).Set(item); err != nil {
			return err
		}
		if value := T(strings.ReplaceAll(chosen, "-", "_")); !slices.Contains(*c.values, value) {
			*c.values = append(*c.values, value)
		}
	}
	return nil
}

// flagWords writes an enum's values as a choices flag takes them.
func flagWords[T ~string](values []T) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = strings.ReplaceAll(word(value), " ", "-")
	}
	return strings.Join(words, ",")
}

// labelFlag adds --label, which may be repeated.
func labelFlag(cmd *cobra.Command, labels *[]client.Label, usage string) {
	cmd.Flags().Func("label", usage+"; may be repeated", func(text string) error {
		name, value, complete := strings.Cut(text, "=")
		if !complete || name == "" || !utf8.ValidString(text) {
			return errors.New("write NAME=VALUE in UTF-8, as in customer=acme")
		}
		*labels = append(*labels, client.Label{Name: name, Value: value})
		return nil
	})
}
