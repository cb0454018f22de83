package trigger

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

const (
	// maxVerifiedBytes is how much of a body that is too large is still read, to learn whether its refusal may be recorded. GitHub sends up to 25 MB.
	maxVerifiedBytes = 32 << 20
	// decodedGrowth estimates how many times its text's size a decoded body takes.
	decodedGrowth = 16
)

// Request is what a sender posted.
type Request struct {
	// Space, Workflow and Name come from the path.
	Space, Workflow, Name string
	Header                http.Header
	Body                  io.Reader
	// Reserve is told of the memory that is about to be used, and may refuse it.
	Reserve func(bytes int) error
}

// errUnverified is the one answer to every request whose sender is not known to hold the secret.
var errUnverified = fault.New(fault.Unauthenticated, "the signature or secret is wrong, the trigger has no secret yet, or there is no such trigger")

// Receive verifies a request, and has the engine start its run or record why not. With an error, nothing was stored, unless it is UNAVAILABLE.
func (t *Triggers) Receive(ctx context.Context, request Request) (engine.Received, error) {
	spaceID, trigger, err := t.find(ctx, request)
	if err != nil {
		return engine.Received{}, err
	}
	body, tooLarge, err := t.readVerified(trigger, request)
	if err != nil {
		return engine.Received{}, err
	}
	if err := request.Reserve(decodedGrowth * len(body)); err != nil {
		return engine.Received{}, err
	}
	for sender := trigger.Declared.Webhook; ; {
		posted := engine.Posted{TriggerKey: trigger.TriggerKey, Revision: trigger.Workflow.RevisionNumber, Key: keyOf(trigger, request.Header)}
		if tooLarge {
			posted.Refusal = t.errTooLarge()
		} else {
			posted.Input, posted.Refusal = inputOf(trigger.Declared, request.Header, body, t.Engine.Limits)
		}
		received, err := t.Engine.Receive(ctx, spaceID, posted)
		if err == nil && !received.Repeat {
			t.Observe(blueprint.WebhookTrigger, received.Refusal == nil)
		}
		if !errors.Is(err, engine.ErrRevised) {
			return received, err
		}
		if _, trigger, err = t.find(ctx, request); err != nil {
			return engine.Received{}, err
		}
		if trigger.Declared.Webhook != sender {
			return engine.Received{}, errUnverified
		}
	}
}

func (t *Triggers) errTooLarge() error {
	return limits.Exceeded("max-request-bytes", t.MaxBodyBytes, "the body has too many bytes")
}

func (t *Triggers) find(ctx context.Context, request Request) (spaceID uuid.UUID, trigger *blueprint.Trigger, err error) {
	space, err := t.Store.SpaceBySlug(ctx, member.Lower(limits.Storable(request.Space)))
	if space == nil {
		return spaceID, nil, cmp.Or[error](err, errUnverified)
	}
	reader := t.Store.In(space.ID)
	flows, err := reader.Workflows(ctx, []string{request.Workflow})
	if flow := flows[request.Workflow]; flow != nil && err == nil {
		trigger, err = reader.Trigger(ctx, flow, request.Name)
	}
	if trigger == nil {
		err = cmp.Or[error](err, errUnverified)
	}
	return space.ID, trigger, err
}

// readVerified returns the bytes as they were sent, if the sender has the secret. It keeps none of a body that is too large.
func (t *Triggers) readVerified(trigger *blueprint.Trigger, request Request) (body []byte, tooLarge bool, err error) {
	proof, possible := newVerifier(trigger.Declared.Webhook, trigger.Secret, request.Header, time.Now())
	if !possible {
		return nil, false, errUnverified
	}
	kept := &boundedBuffer{most: t.MaxBodyBytes, reserve: request.Reserve}
	most := int64(max(maxVerifiedBytes, t.MaxBodyBytes))
	size, err := io.Copy(io.MultiWriter(proof, kept), io.LimitReader(request.Body, most+1))
	switch {
	case fault.CodeOf(err) == fault.Internal:
		return nil, false, fault.New(fault.ParseFailed, "the body was cut off, or did not arrive in time (read-timeout)")
	case err != nil:
		return nil, false, err
	case size > most:
		return nil, false, t.errTooLarge()
	case !proof.verified():
		return nil, false, errUnverified
	}
	return kept.bytes, kept.overflowed, nil
}

// boundedBuffer keeps what is written to it, unless that comes to more than most.
type boundedBuffer struct {
	most       int
	reserve    func(int) error
	bytes      []byte
	overflowed bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.overflowed = b.overflowed || len(b.bytes)+len(p) > b.most; b.overflowed {
		b.bytes = nil
		return len(p), nil
	}
	if err := b.reserve(2 * len(p)); err != nil {
		return 0, err
	}
	b.bytes = append(b.bytes, p...)
	return len(p), nil
}

// keyOf hashes the sender's ID for a delivery, so that it may be of any length.
func keyOf(trigger *blueprint.Trigger, header http.Header) string {
	given := deliveryID(trigger.Declared.Webhook, header)
	if given == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(trigger.WorkflowID.String() + "/" + trigger.Name + "/" + given))
	return hex.EncodeToString(sum[:20])
}
