package store

import (
	"context"
	"testing"
	"time"

	"github.com/google/uuid"
)

func TestNoSpaceTakesTheWholePool(t *testing.T) {
	s, greedy := open(t, 4), uuid.New()
	for range 3 {
		conn, err := s.pool.entry.pool.acquire(t.Context(), greedy)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.release()
	}
	brief, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if conn, err := s.pool.entry.pool.acquire(brief, greedy); err == nil {
		conn.release()
		t.Error("one space got the last connection")
	}
	if _, err := s.In(uuid.New()).Groups(t.Context()); err != nil {
		t.Errorf("another space got %v", err)
	}
}
