// Package store holds all of the server's SQL, a file for each topic. No rule of the product lives here.
//
// # What is authoritative
//
// A run and its parts are rows whose body is a struct of package workflow, as JSON text. The bodies are the
// truth. The columns beside them, and the tables queue, inbox, run_member, run_term and run_due, are indexes that are
// written in the same transaction. A cached run or catalog is used only if its stamp is the database's.
// The one exception is a long inbox, which its step's body leaves to the rows.
//
// What workers report of their attempts is apart from the bodies, in attempt_report and log_chunk. A ReportTx writes it with no lock on the run.
//
// A Reader reads one space. A RunTx holds the locks on some of a space's runs, and a CatalogTx
// holds the whole space exclusively. Both refuse to begin if a later version has migrated the database.
//
// # Rules for every table and statement
//
// They let the tables be sharded by space, and shardable_test.go enforces them.
//
//  1. Every table has space_id, and every unique key includes it. What must be unique across spaces is in a directory table.
//  2. Every statement and subquery names the space on each table, as space_id = $1. A ctid means something only beside that.
//  3. No statement that writes calls a volatile function. The value is passed in.
//  4. Work across spaces first reads which spaces have some, with no lock, and then acts in each space.
//
// # Citus
//
// In a distributed database Citus decides which shard has a space and which node has the shard. The store connects to that
// node, holds the shard there (shard.hold), and runs its usual statements on the shard's own tables (renameTables).
// So a node plans and locks as plain PostgreSQL does. Only statements on the directories are planned by Citus.
// A statement across spaces runs once for each shard, so its caller must expect the rows of several, in no order.
//
// # Plans
//
// Statements take arrays, so that one serves a whole batch. Their plans are generic, and are often made while a table
// is empty. So a look-up by many keys is a LATERAL subquery for each key, which leaves the planner no bad choice.
package store
