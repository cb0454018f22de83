package client

import "context"

// maxBatchBytes keeps a batch well inside the server's limit on a request. A larger output travels alone.
const maxBatchBytes = 1 << 20

// parcel is a completion on its way into a batch.
type parcel struct {
	completion CompleteTaskInput
	receipt    chan receipt
}

// receipt is what became of a parcel. If the batch was answered, err is this completion's
// refusal and its slot has been passed on; otherwise err is the whole request's.
type receipt struct {
	answered bool
	err      error
}

// post sends a completion with the next batch.
func (w *worker) post(completion CompleteTaskInput) receipt {
	p := &parcel{completion, make(chan receipt, 1)}
	select {
	case w.outbox <- p:
		return <-p.receipt
	case <-w.alive.Done():
		return receipt{err: context.Cause(w.alive)}
	}
}

// sendBatches sends, in one request, the completions that gathered during the last. An idle worker sends at once.
func (w *worker) sendBatches() {
	var next *parcel
	for {
		if next == nil {
			select {
			case next = <-w.outbox:
			case <-w.alive.Done():
				return
			}
		}
		var batch []*parcel
		batch, next = w.gather(next)
		w.send(batch)
	}
}

// gather adds the waiting parcels to first. It also returns the one that did not fit, if any.
func (w *worker) gather(first *parcel) (batch []*parcel, leftOver *parcel) {
	batch = []*parcel{first}
	size := len(first.completion.Output)
	for len(batch) < maxBatch {
		select {
		case p := <-w.outbox:
			if size += len(p.completion.Output); size > maxBatchBytes {
				return batch, p
			}
			batch = append(batch, p)
		default:
			return batch, nil
		}
	}
	return batch, nil
}

// send hands in a batch and claims a task for each slot that it frees.
// That claim does not wait, which would hold back the refusals.
func (w *worker) send(batch []*parcel) {
	completions := make([]CompleteTaskInput, len(batch))
	for i, p := range batch {
		completions[i] = p.completion
	}
	var claim *ClaimTasksInput
	// Under MaxTasks only the claim loop claims, since it keeps the count.
	if w.claiming.Err() == nil && w.options.MaxTasks == 0 {
		claim = w.claimFor(len(batch), 0)
	}
	tasks, refusals, err := completeAndClaim(w.alive, w.client.once(answerTimeout), completions, claim)
	if err != nil {
		for _, p := range batch {
			p.receipt <- receipt{err: err}
		}
		return
	}
	// The new attempts start before the old ones end, so Work never sees none in between.
	w.start(tasks, len(batch))
	for _, p := range batch {
		p.receipt <- receipt{answered: true, err: refusals[p.completion.TaskRunID]}
	}
}
