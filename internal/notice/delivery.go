package notice

import (
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/workflow"
)

// Status is a value of the schema's DeliveryStatus.
type Status string

// The statuses of a delivery.
const (
	Pending   Status = "PENDING"
	Delivered Status = "DELIVERED"
	Failed    Status = "FAILED"
)

// Receiver is a webhook or, if Mail is set, a member.
type Receiver struct {
	ID   uuid.UUID
	Mail bool
}

// Delivery is a notice on its way to one receiver.
type Delivery struct {
	ID uuid.UUID
	Notice
	Receiver Receiver
	Status   Status
	// Attempts counts all that were begun, and Failures those that failed since the delivery was last queued.
	Attempts, Failures int
	ErrorMessage       workflow.Optional
	// NextAttemptAt is zero unless the delivery is pending. During an attempt, it is when another replica may take over.
	NextAttemptAt time.Time
}

// NodeID is the delivery's ID in the API, and its webhook-id.
func (d *Delivery) NodeID() string { return id.Delivery.Format(d.ID) }

// Result is how an attempt ended. The zero Result is success.
type Result struct {
	// Failure says what went wrong. It holds no secret.
	Failure string
	// Final means that trying again would not help.
	Final bool
	// RetryAfter is how long the receiver asked to be left alone.
	RetryAfter time.Duration
}

const (
	firstBackoff   = 2 * time.Second
	longestBackoff = 10 * time.Hour
	// maxFailures makes the waits add up to about three days.
	maxFailures       = 16
	longestRetryAfter = 24 * time.Hour
)

// Settle applies an attempt's result. Each wait is three times the one before, up to longestBackoff.
func (d *Delivery) Settle(result Result, now time.Time) {
	d.Status, d.ErrorMessage, d.NextAttemptAt = Delivered, workflow.Optional(result.Failure), time.Time{}
	if result.Failure == "" {
		return
	}
	if d.Failures++; result.Final || d.Failures >= maxFailures {
		d.Status = Failed
		return
	}
	wait := firstBackoff
	for range d.Failures - 1 {
		wait = min(3*wait, longestBackoff)
	}
	// Up to a tenth more, by the ID's random end, keeps deliveries that failed together from returning together.
	wait += wait / 2560 * time.Duration(d.ID[15])
	d.Status, d.NextAttemptAt = Pending, now.Add(max(wait, min(result.RetryAfter, longestRetryAfter)))
}
