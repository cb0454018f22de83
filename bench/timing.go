package main

import (
	"context"
	"time"
)

// warmUpSamples are taken first, and thrown away.
const warmUpSamples = 3

// probe does something once, and says how long the part that counts took.
type probe func() (time.Duration, error)

func (c *client) probe(body []byte) probe {
	return func() (time.Duration, error) {
		_, took, err := c.timedPost(body)
		return took, err
	}
}

// inTurn samples probes in rotation, so that a slow moment falls on them all, and returns each one's timings.
func inTurn(ctx context.Context, samples int, probes ...probe) ([][]time.Duration, error) {
	timings := make([][]time.Duration, len(probes))
	for sample := -warmUpSamples; sample < samples && ctx.Err() == nil; sample++ {
		for i, each := range probes {
			took, err := each()
			if err != nil {
				return nil, err
			}
			if sample >= 0 {
				timings[i] = append(timings[i], took)
			}
		}
	}
	return timings, ctx.Err()
}

func (t *table) addTimings(label string, timings []time.Duration, more ...string) {
	t.add(append([]string{label, millis(median(timings)), millis(percentile(timings, 0)) + " to " + millis(percentile(timings, 100))}, more...)...)
}
