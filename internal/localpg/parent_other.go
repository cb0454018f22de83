//go:build !linux

package localpg

import "syscall"

// endWithParent can do nothing here: the next start stops a leftover PostgreSQL.
func endWithParent(*syscall.SysProcAttr) {}
