package main

import (
	"os"
	"runtime"
)

// minimumHeapBytes is counted as live by the collector, but is never touched and so takes no memory.
const minimumHeapBytes = 24 << 20

// reserveHeap keeps a server with little live data from collecting hundreds of times a second, without
// the multiplier that a higher GOGC would put on a large heap. It yields to GOGC and GOMEMLIMIT.
func reserveHeap() (release func()) {
	var ballast []byte
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, minimumHeapBytes)
	}
	return func() { runtime.KeepAlive(ballast) }
}
