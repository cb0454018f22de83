// Command bench measures a real Quorate server through its public API, beside
// DBOS Transact and River on the same PostgreSQL. docs/performance.md gives the methods.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// scenario is one thing to measure. It gets databases and servers of its own from the lab.
type scenario struct {
	name string
	run  func(context.Context, *lab) (result, error)
}

func scenarios() []scenario {
	return []scenario{
		{"throughput", throughput},
		{"alone", alone},
		{"replicas", replicas},
		{"decisions", decisions},
		{"reads", reads},
		{"history", history},
		{"width", width},
		{"extras", extras},
		{"waiting", waitingClaims},
		{"subscriptions", subscriptions},
		{"idle", idle},
		{"lists", lists},
		{"steady", steady},
		{"citus", citus},
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	s, err := parseSettings(args)
	if err != nil {
		return err
	}
	saved, err := loadResults(s.resultsPath)
	if err != nil {
		return err
	}
	if s.report {
		return writeReport(s.docsDir, saved)
	}
	database, err := openCluster(ctx, s)
	if err != nil {
		return err
	}
	defer database.close()
	machine, err := describeMachine(ctx, database)
	if err != nil {
		return err
	}
	fmt.Println(machine)

	var failures []error
	for _, sc := range scenarios() {
		if !s.chosen(sc.name) || ctx.Err() != nil {
			continue
		}
		fmt.Printf("\n## %s\n\n", sc.name)
		began, l := time.Now(), &lab{settings: s, cluster: database}
		measured, err := sc.run(ctx, l)
		l.close()
		if err != nil {
			fmt.Println("failed:", err)
			failures = append(failures, fmt.Errorf("%s: %w", sc.name, err))
			continue
		}
		measured.Machine, measured.Flags, measured.At = machine, s.departures, began.UTC()
		fmt.Printf("%s\n(%s)\n", measured, time.Since(began).Round(time.Second))
		saved[sc.name] = measured
		failures = append(failures, saved.save(s.resultsPath))
	}
	return errors.Join(append(failures, ctx.Err())...)
}

func scenarioNames() []string {
	var names []string
	for _, sc := range scenarios() {
		names = append(names, sc.name)
	}
	return names
}

// nameList is a flag that takes some of a fixed set of names, with commas between.
func nameList(into *[]string, known []string) func(string) error {
	return func(text string) error {
		for name := range strings.SplitSeq(text, ",") {
			if !slices.Contains(known, name) {
				return fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
			}
			*into = append(*into, name)
		}
		return nil
	}
}
