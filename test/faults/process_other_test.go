//go:build !linux

package faults

import "syscall"

func endWithParent() *syscall.SysProcAttr { return nil }
