package localpg

import "syscall"

// endWithParent asks for a fast shutdown when this process dies, however it dies.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGINT }
