//go:build !unix

package runner

import "os/exec"

// runGroup runs cmd. Without process groups, stopping it does not stop its children.
func runGroup(cmd *exec.Cmd) error { return cmd.Run() }
