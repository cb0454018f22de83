package runner

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/quorate-project/quorate/client"
	"github.com/quorate-project/quorate/cmd/quorate/internal/display"
)

// TaskFileVariable names the file with the whole task. Where it is set, a process is some worker's command.
const TaskFileVariable = "QUORATE_TASK_FILE"

const (
	// maxOutputBytes stops a runaway command. The server's own limit on an output is lower.
	maxOutputBytes  = 64 << 20
	stderrTailBytes = 4 << 10
	// grace is how long a command has between being asked to stop and being killed,
	// and how long its children may keep its output open after it has exited.
	grace = 2 * time.Second
)

// Command runs a program once for each task, with no shell.
type Command struct {
	// Args holds the program and its arguments.
	Args []string
	// Token is the worker's own. No variable that holds it reaches the program.
	Token string
	// Stderr shows the program's standard error as it comes.
	Stderr *display.Printer
	// Logs also sends it to the attempt's log, which every reader of the run sees.
	Logs   bool
	Output OutputMode
}

// Handle is a client.Handler whose output is what the program writes to standard output.
func (c Command) Handle(ctx context.Context, task *client.Task) (any, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, stderr := &capped{overflow: stop}, &tail{limit: stderrTailBytes}
	failure, err := c.run(ctx, task, stdout, stderr)
	switch {
	case err != nil:
		return nil, err
	case failure != nil:
		return nil, fmt.Errorf("%w%s", failure, stderr.after(": "))
	case !utf8.Valid(stdout.text.Bytes()):
		return nil, errors.New("the command's standard output is not UTF-8 text")
	}
	return outputOf(task, stdout.text.String(), c.Output)
}

// run runs the program for a task. With a nil stdout, standard output joins standard error.
// The failure is that of a program that ended by itself, and err is any other reason
// that there is no output, such as a question.
func (c Command) run(ctx context.Context, task *client.Task, stdout, stderr io.Writer) (failure, err error) {
	folder, err := os.MkdirTemp("", "quorate-task-")
	if err != nil {
		return nil, client.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	variables, err := describe(task, folder)
	if err != nil {
		return nil, client.Fatal(err)
	}
	shown := &display.Lines{Printer: c.Stderr, Label: labelOf(task) + " |"}
	defer shown.Flush()

	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Env = append(c.inherited(), variables...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(task.Message), io.MultiWriter(stderr, shown)
	if c.Logs {
		cmd.Stderr = io.MultiWriter(cmd.Stderr, task.Log())
	}
	cmd.Stdout = cmp.Or(stdout, cmd.Stderr)
	cmd.WaitDelay = grace
	finishReports := followReports(task, folder)
	err = runGroup(cmd)
	// The work is done, so a wrong report is no reason to do it again.
	if wrong := finishReports(); wrong != nil {
		shown.Flush()
		_, _ = fmt.Fprintf(io.MultiWriter(shown, task.Log()), "quorate: %v\n", wrong)
	}

	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case cmd.Process == nil:
		return nil, client.Fatal(fmt.Errorf("cannot start the command: %w", err))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return fmt.Errorf("%s: %w", filepath.Base(c.Args[0]), err), nil
	}
	return nil, questionIn(filepath.Join(folder, questionFile))
}

// inherited is this process's environment without credentials for Quorate, or an outer worker's task.
func (c Command) inherited() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return name == "QUORATE_TOKEN" || name == "QUORATE_ADMIN_TOKEN" || slices.Contains(optionalVariables, name) ||
			strings.Contains(value, c.Token)
	})
}

// capped keeps what is written to it, and calls overflow once that is too much.
type capped struct {
	text     bytes.Buffer
	overflow context.CancelCauseFunc
}

func (c *capped) Write(chunk []byte) (int, error) {
	if c.text.Len()+len(chunk) > maxOutputBytes {
		err := fmt.Errorf("the command wrote more than %d MiB to standard output", maxOutputBytes>>20)
		c.overflow(err)
		return 0, err
	}
	return c.text.Write(chunk)
}

// tail keeps the last limit bytes that were written to it.
type tail struct {
	limit int
	end   []byte
	cut   bool
}

func (t *tail) Write(chunk []byte) (int, error) {
	t.end = append(t.end, chunk...)
	if extra := len(t.end) - t.limit; extra > 0 {
		t.end, t.cut = slices.Delete(t.end, 0, extra), true
	}
	return len(chunk), nil
}

// after returns the separator and the text, or nothing if there is no text.
func (t *tail) after(separator string) string {
	text := strings.TrimSpace(strings.ToValidUTF8(string(t.end), "\uFFFD"))
	switch {
	case text == "":
		return ""
	case t.cut:
		return separator + "…" + text
	}
	return separator + text
}
