package runner

import "syscall"

// dieWithParent ends the command if the worker is killed outright.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
