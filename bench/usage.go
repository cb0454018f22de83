package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/prometheus/procfs"
)

// clockTick is the unit of CPU time in /proc.
const clockTick = 10 * time.Millisecond

// usage is the CPU time of each party to a measurement.
type usage struct{ harness, server, postgres time.Duration }

func (u usage) plus(v usage) usage {
	return usage{u.harness + v.harness, u.server + v.server, u.postgres + v.postgres}
}

func (u usage) minus(v usage) usage {
	return usage{u.harness - v.harness, u.server - v.server, u.postgres - v.postgres}
}

// usageSoFar reads this process, some servers, and PostgreSQL with its children, living or not.
func usageSoFar(servers []*server, postmaster int) (usage, error) {
	processes, err := procfs.AllProcs()
	if err != nil {
		return usage{}, err
	}
	var u usage
	for _, process := range processes {
		stat, err := process.Stat()
		if err != nil {
			continue // It has just ended.
		}
		own := cpuOf(stat)
		if stat.PID == os.Getpid() {
			u.harness = own
		} else if postmaster != 0 && (stat.PID == postmaster || stat.PPID == postmaster) {
			u.postgres += own + time.Duration(stat.CUTime+stat.CSTime)*clockTick
		}
		for _, s := range servers {
			if stat.PID == s.pid() {
				u.server += own
			}
		}
	}
	return u, nil
}

func cpuOf(stat procfs.ProcStat) time.Duration {
	return time.Duration(stat.UTime+stat.STime) * clockTick
}

func statOf(pid int) (procfs.ProcStat, error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return procfs.ProcStat{}, err
	}
	return process.Stat()
}

func describeMachine(ctx context.Context, database *cluster) (string, error) {
	proc, err := procfs.NewDefaultFS()
	if err != nil {
		return "", fmt.Errorf("CPU and memory are read from Linux's /proc: %w", err)
	}
	processors, cpuErr := proc.CPUInfo()
	memory, memoryErr := proc.Meminfo()
	var version string
	versionErr := database.admin.QueryRow(ctx, `SELECT split_part(current_setting('server_version'), ' ', 1)`).Scan(&version)
	if err := errors.Join(cpuErr, memoryErr, versionErr); err != nil {
		return "", err
	}
	model := runtime.GOARCH
	if len(processors) > 0 && processors[0].ModelName != "" {
		model = processors[0].ModelName
	}
	where := "on the same cores"
	if database.postmaster == 0 {
		where = "elsewhere, its CPU not counted"
	}
	return fmt.Sprintf("%d cores (%s), %.0f GiB, Linux, %s; PostgreSQL %s %s",
		runtime.NumCPU(), model, float64(*memory.MemTotal)/(1<<20), runtime.Version(), version, where), nil
}
