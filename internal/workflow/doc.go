// Package workflow holds the rules of runs. It is pure: it has no I/O, clock or randomness.
// The scripts in testdata read as its specification.
//
// # Terms
//
// A Run is the live state of one execution of a plan. It holds the latest round of each Step,
// the seats that have not been removed and the decisions that still count. Everything else
// (past rounds, ended attempts, large values) is history, which a command reads through Facts.
//
// A Command is a request to change one run. A turn is the work of one command on a private
// copy of the run: it fires the timers that are due, applies the command, and then advances
// the run as far as it can go. What differs between kinds of step is behind stepKind.
//
// # The caller's duties
//
//  1. Call the command's Prepare, which checks the input and names the run.
//  2. Lock that run, then read the clock and the principal's member.
//  3. Call Apply, or Create for a Start or a Retry. If Facts lacked an answer, throw the result
//     away, error included, load the answer and call again. A command may thus run many times.
//  4. If there is no error, store the Writes and a record of the Effects of all in Outcome.Flat, in one transaction.
//     For each SlotEntry that is gone, add a Wake for the first in each of its QueuesToWake.
//  5. Only after the commit, return Outcome.Answer and tell anyone outside.
//  6. Apply each stored Message with Deliver, at least once.
//
// The JSON tags are the stored format: add fields, but never rename one.
package workflow
