package faults

import "syscall"

// endWithParent keeps a test binary that is killed from leaving its servers behind.
func endWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
