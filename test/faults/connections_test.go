package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/tidwall/gjson"

	"github.com/quorate-project/quorate/internal/servertest"
	"github.com/quorate-project/quorate/internal/service"
)

const triggerSecret = "the-secret-of-the-trigger"

// receiveEndings has the server tell a receiver on loopback of every run's ending. The receiver refuses a few first attempts.
func (w *workload) receiveEndings(t *testing.T) {
	var verifier *standardwebhooks.Webhook
	var tried sync.Map
	receiver := httptest.NewUnstartedServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			answer.WriteHeader(http.StatusBadRequest) // The sender was killed.
			return
		}
		if err := verifier.Verify(body, request.Header); err != nil {
			w.ledger.report("wrong webhook", "%s: %v", body, err)
		}
		webhookID, notice := request.Header.Get(standardwebhooks.HeaderWebhookID), gjson.ParseBytes(body)
		if _, again := tried.LoadOrStore(webhookID, true); !again && roll("receive", webhookID) < 2 {
			w.ledger.tally("webhooks refused once")
			answer.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		w.ledger.tally("webhooks received")
		w.ledger.note(notice.Get("data.runId").Str, func(run *told) { run.endings[webhookID] = notice.Get("type").Str })
	}))
	t.Cleanup(receiver.Close)
	secret := w.admin.Mutate("createWebhook", vars{
		"url": "http://" + receiver.Listener.Addr().String(), "types": []string{"RUN_SUCCEEDED", "RUN_FAILED", "RUN_CANCELED"},
	}, "secret").Get("secret").Str
	verifier, err := standardwebhooks.NewWebhook(secret)
	must(t, err)
	receiver.Start()
}

// postTwice sends one delivery twice at once to deploy's trigger, and returns the run that it started.
func (w *workload) postTwice(input order) (runID string) {
	var again string
	var posting sync.WaitGroup
	posting.Go(func() { again = w.post(input) })
	runID = w.post(input)
	if posting.Wait(); runID != again && w.ctx.Err() == nil {
		w.ledger.report("doubled", "one delivery started both %s and %s", runID, again)
	}
	w.ledger.tally("deliveries posted twice")
	return runID
}

// post repeats a delivery until its outcome is known.
func (w *workload) post(input order) (runID string) {
	for {
		status, answer, err := w.postOnce(input)
		switch {
		case err != nil || status == http.StatusServiceUnavailable:
			if w.ledger.tally("requests repeated"); !service.Sleep(w.ctx, retryPause) {
				return ""
			}
		case status == http.StatusAccepted || status == http.StatusOK:
			return gjson.GetBytes(answer, "runId").Str
		default:
			w.ledger.report("unexpected error", "a delivery was answered %d: %s", status, answer)
			return ""
		}
	}
}

func (w *workload) postOnce(input order) (status int, answer []byte, err error) {
	body, err := json.Marshal(input)
	if err != nil {
		return 0, nil, err
	}
	ctx, cancel := context.WithTimeout(w.ctx, servertest.Patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.anyReplica()+"/hooks/default/deploy/posted", bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + triggerSecret}, "Idempotency-Key": {input.Title}}
	response, err := w.streams.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	return response.StatusCode, answer, err
}

// hastenTick makes a schedule that has yet to tick due now, as if it had been published a minute earlier.
// A test that is over within a minute then has ticks among its faults all the same.
func (d *deployment) hastenTick(ctx context.Context) error {
	db, err := pgx.Connect(ctx, d.postgres.URL("postgres"))
	if err != nil {
		return err
	}
	defer db.Close(ctx)
	_, err = db.Exec(ctx, `
UPDATE trigger_state SET next_at = date_trunc('minute', now()) WHERE last_run_id IS NULL AND next_at > now()
AND name = (SELECT min(name) FROM trigger_state WHERE last_run_id IS NULL AND next_at > now())`)
	return err
}
