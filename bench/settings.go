package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"
)

// settings are the flags. The defaults are the sizes that the targets are stated for.
type settings struct {
	serverPath, databaseURL, resultsPath, docsDir, profileDir string
	only, skip, systems, citusURLs                            []string
	report                                                    bool

	rounds, inFlight, batchWorkers, rivalPool int
	round, warmUp                             time.Duration

	steadyFor, window                     time.Duration
	samples, fewRuns, manyRuns            int
	subscriptions, spreadOver, perSocket  int
	manySubscriptions                     int
	changes, waitingRuns, timersToMeasure int
	idleFor                               time.Duration

	// departures are the sizes and durations that were given, to be shown beside the figures.
	departures []string
}

func parseSettings(args []string) (*settings, error) {
	s := &settings{}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.StringVar(&s.serverPath, "server", "../bin/quorate-server", "the server to measure")
	flags.StringVar(&s.databaseURL, "database-url", "", "a PostgreSQL in which to create and drop databases; unset: a temporary one")
	flags.Func("citus", "the URLs of PostgreSQL servers here that preload Citus, with spaces between and the coordinator first; unset: no citus scenario", func(urls string) error {
		s.citusURLs = strings.Fields(urls)
		return nil
	})
	flags.StringVar(&s.resultsPath, "results", "results.json", "the file into which results are merged")
	flags.StringVar(&s.docsDir, "docs", "../docs", "the folder that -report writes to")
	flags.StringVar(&s.profileDir, "profile", "", "a folder for a CPU profile of each server, taken with perf")
	flags.BoolVar(&s.report, "report", false, "measure nothing, and write the results into the performance page")
	flags.Func("only", "the scenarios to run, of "+strings.Join(scenarioNames(), ","), nameList(&s.only, scenarioNames()))
	flags.Func("skip", "the scenarios to leave out", nameList(&s.skip, scenarioNames()))

	plumbing := map[string]bool{}
	flags.VisitAll(func(f *flag.Flag) { plumbing[f.Name] = f.Name != "profile" })
	flags.Func("systems", "the systems to compare, of "+strings.Join(systemKeys(), ","), nameList(&s.systems, systemKeys()))
	flags.IntVar(&s.rounds, "rounds", 11, "rounds for each system")
	flags.DurationVar(&s.round, "round", 2*time.Second, "the length of a round")
	flags.DurationVar(&s.warmUp, "warm-up", 2*time.Second, "load before the first round")
	flags.IntVar(&s.inFlight, "in-flight", 64, "runs in flight")
	flags.IntVar(&s.batchWorkers, "batch-workers", 2, "workers that share the runs in flight, with startRuns and completeTasks")
	flags.IntVar(&s.rivalPool, "rival-pool", 20, "database connections for DBOS and for River")
	flags.DurationVar(&s.steadyFor, "steady", 10*time.Minute, "the length of the steady load")
	flags.DurationVar(&s.window, "window", time.Minute, "the stretches of steady load that are compared, and how long the snapshot is held")
	flags.IntVar(&s.samples, "samples", 30, "timings of each query")
	flags.IntVar(&s.fewRuns, "few-runs", 10_000, "runs in the small database of the lists")
	flags.IntVar(&s.manyRuns, "many-runs", 1_000_000, "runs in the large one")
	flags.IntVar(&s.subscriptions, "subscriptions", 10_000, "subscriptions")
	flags.IntVar(&s.manySubscriptions, "many-subscriptions", 100_000, "subscriptions in the largest crowd")
	flags.IntVar(&s.spreadOver, "spread", 1000, "runs that -subscriptions are spread over")
	flags.IntVar(&s.perSocket, "per-socket", 100, "subscriptions on each shared WebSocket")
	flags.IntVar(&s.changes, "changes", 5, "changes that each subscriber is to see")
	flags.IntVar(&s.waitingRuns, "waiting-runs", 100_000, "runs that wait on an idle server")
	flags.IntVar(&s.timersToMeasure, "timers", 30, "timers whose lateness is measured")
	flags.DurationVar(&s.idleFor, "idle", 10*time.Second, "how long an idle server is watched")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}

	var err error
	if flags.NArg() > 0 {
		err = fmt.Errorf("unexpected %q; choose scenarios with -only", flags.Arg(0))
	}
	flags.Visit(func(f *flag.Flag) {
		if plumbing[f.Name] {
			return
		}
		value := f.Value.String()
		if f.Name == "systems" {
			value = strings.Join(s.systems, ",")
		} else if value == "0" || value == "0s" || strings.HasPrefix(value, "-") {
			err = fmt.Errorf("-%s must be above 0", f.Name)
		}
		s.departures = append(s.departures, "-"+f.Name+" "+value)
	})
	return s, err
}

func (s *settings) chosen(scenario string) bool {
	if scenario == "citus" && s.citusURLs == nil && s.only == nil {
		return false
	}
	return (s.only == nil || slices.Contains(s.only, scenario)) && !slices.Contains(s.skip, scenario)
}
