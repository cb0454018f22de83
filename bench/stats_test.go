package main

import (
	"slices"
	"testing"
	"time"
)

func TestPercentileInterpolates(t *testing.T) {
	values := []float64{40, 10, 30, 20}
	for percent, want := range map[float64]float64{0: 10, 25: 17.5, 50: 25, 100: 40} {
		if got := percentile(values, percent); got != want {
			t.Errorf("percentile %v is %v, want %v", percent, got, want)
		}
	}
	if values[0] != 40 {
		t.Error("the values were sorted in place")
	}
	if got, want := spreadOf([]float64{7}), (spread{7, 7, 7}); got != want {
		t.Errorf("one value has the spread %v, want %v", got, want)
	}
}

func TestFiguresAreWritten(t *testing.T) {
	got := []string{whole(999), whole(999.5), whole(1234567), whole(-123456), whole(-0.2), millis(1234 * time.Microsecond), millis(1500 * time.Millisecond)}
	want := []string{"999", "1,000", "1,234,567", "-123,456", "0", "1.23 ms", "1,500 ms"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRatesOfALoad(t *testing.T) {
	l := &load{finishes: []time.Duration{time.Second, 2 * time.Second, 2500 * time.Millisecond, 8 * time.Second}}
	if got := l.runsPerSecond(); got != 0.5 {
		t.Errorf("the whole load has %v runs a second, want 0.5", got)
	}
	if first, second := l.runsPerSecondIn(0, 2*time.Second), l.runsPerSecondIn(2*time.Second, 4*time.Second); first != 0.5 || second != 1 {
		t.Errorf("the stretches have %v and %v runs a second, want 0.5 and 1", first, second)
	}
	if got, want := l.gaps(), []time.Duration{time.Second, time.Second, 500 * time.Millisecond, 5500 * time.Millisecond}; !slices.Equal(got, want) {
		t.Errorf("the gaps are %v, want %v", got, want)
	}
}
