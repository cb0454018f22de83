//go:build unix

package runner

import (
	"os/exec"
	"runtime"
	"syscall"
)

// runGroup runs cmd as the leader of a process group, and leaves none of the group running.
// The group is a session too, so that Ctrl-C reaches only the worker, and the command cannot reach the terminal.
func runGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// The signal on a parent's death follows the thread that started the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	dieWithParent(cmd.SysProcAttr)

	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }()
	return cmd.Wait()
}
