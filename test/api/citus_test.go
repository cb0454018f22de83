package api

import (
	"context"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/quorate-project/quorate/internal/app"
	"github.com/quorate-project/quorate/internal/pgtest"
	"github.com/quorate-project/quorate/internal/servertest"
	"github.com/quorate-project/quorate/migrations"
)

// TraceBatchStart keeps a read on a cluster, which is the last of a batch that first holds the shard.
func (r *recorder) TraceBatchStart(ctx context.Context, conn *pgx.Conn, data pgx.TraceBatchStartData) context.Context {
	if queued := data.Batch.QueuedQueries; strings.Contains(queued[0].SQL, "lock_shard_metadata") {
		read := queued[len(queued)-1]
		return r.TraceQueryStart(ctx, conn, pgx.TraceQueryStartData{SQL: read.SQL, Args: read.Arguments})
	}
	return ctx
}

func (*recorder) TraceBatchQuery(context.Context, *pgx.Conn, pgx.TraceBatchQueryData) {}

func (*recorder) TraceBatchEnd(context.Context, *pgx.Conn, pgx.TraceBatchEndData) {}

func TestAFullDatabaseIsDistributed(t *testing.T) {
	pgtest.NeedCitus(t)
	t.Parallel()
	url := pgtest.NewCitusDatabase(t)
	onCluster := func(config *app.Config) { config.DatabaseURL = url }
	before := servertest.Start(t, onCluster)
	const everything = `{ runs { nodes { id status input events { nodes { seq type } } } } members { nodes { id } } }`
	stored := map[*Client]string{}
	writers := map[*Client]*Client{}
	for _, slug := range []string{"a", "b", "c", "d", "e", "f"} {
		admin := before.Admin(t)
		admin = admin.As(admin.Mutate("createSpace", Vars{"slug": slug}, "adminToken").Get("adminToken").Str)
		writers[admin] = admin.AddAgent("writer")
		admin.Publish("flow", oneStep)
		admin.StartRun("flow", slug)
		stored[admin] = admin.Do(everything, nil).Raw
	}
	before.Stop()
	before.Close()
	servertest.Eventually(t, "the server's sessions have ended", func() bool {
		return pgtest.SQL(t, url, `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'quorate'`) == "1"
	})
	for _, want := range []bool{true, false} {
		if divided, err := migrations.Distribute(t.Context(), url+"&application_name=distribute", pgtest.Shards); err != nil || divided != want {
			t.Fatalf("got %t, %v; want %t", divided, err, want)
		}
	}
	if left := pgtest.SQL(t, url, `SELECT pg_relation_size('run') + pg_relation_size('event')`); left != "0" {
		t.Errorf("the coordinator keeps %s bytes of runs", left)
	}

	after := servertest.Start(t, onCluster)
	for admin, want := range stored {
		if got := admin.At(after).Do(everything, nil).Raw; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		writers[admin].At(after).Work("done", "")
		expect(t, admin.At(after).Do(everything, nil), "runs.nodes.#.status", `["SUCCEEDED"]`)
	}
}
