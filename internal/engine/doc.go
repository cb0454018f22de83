// Package engine carries out commands on runs. It locks, asks package workflow
// what follows, commits and announces. It holds no rule of its own, except for claims.
//
// # Terms
//
// A piece of work is one command, one list of starts, one run's letters or one claim. With its caller it makes
// a job for package groupcommit, which gathers a space's jobs into batches. A batch is one transaction.
// A stage is one job's part of it, whose writes are kept only if the whole job succeeds.
//
// # A batch, in order
//
//  1. Lock the named runs, and those that the queue suggests for the claims.
//  2. Decide each job. One that lacks a fact is decided again after the missing facts of all jobs are loaded.
//  3. Decide the claims, which thus see the tasks that step 2 made. Waiting claims join for the tasks that are left.
//  4. Record the effects, store the writes and commit.
//  5. Announce the change, and answer.
//
// The locked run is authoritative. The queue, the caches and the announcements are only hints.
// Nobody is answered before their commit is durable. UNAVAILABLE means that a command
// may or may not have happened, and any other error that it did not.
package engine
