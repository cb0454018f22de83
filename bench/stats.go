package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"
)

// percentile interpolates between the two nearest of at least one value.
func percentile[T ~int64 | ~float64](values []T, percent float64) T {
	sorted := slices.Sorted(slices.Values(values))
	rank := percent / 100 * float64(len(sorted)-1)
	below, above := sorted[int(rank)], sorted[int(math.Ceil(rank))]
	return below + T(float64(above-below)*(rank-math.Floor(rank)))
}

func median[T ~int64 | ~float64](values []T) T { return percentile(values, 50) }

// spread is the median and range of some rounds.
type spread struct {
	Median float64 `json:"median"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

func spreadOf(values []float64) spread {
	return spread{median(values), slices.Min(values), slices.Max(values)}
}

func (s spread) span() string { return whole(s.Low) + " to " + whole(s.High) }

func ratio[T ~int64 | ~float64](a, b T) float64 { return float64(a) / float64(b) }

func times(ratio float64) string { return fmt.Sprintf("%.2f×", ratio) }

// whole rounds a number and groups its digits.
func whole[T int | int64 | float64](n T) string {
	digits := strconv.FormatInt(int64(math.Round(math.Abs(float64(n)))), 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if n < 0 && digits != "0" {
		return "-" + digits
	}
	return digits
}

// millis writes a duration in milliseconds, more finely the shorter it is.
func millis(d time.Duration) string {
	switch ms := ratio(d, time.Millisecond); {
	case ms >= 100:
		return whole(ms) + " ms"
	case ms >= 10:
		return fmt.Sprintf("%.1f ms", ms)
	default:
		return fmt.Sprintf("%.2f ms", ms)
	}
}
