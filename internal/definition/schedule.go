package definition

import (
	"strings"
	"time"
)

// Schedule is the ticks of a cron expression in one time zone. It meets a change of the clocks as Vixie cron does.
// If the minute or the hour begins with *, it follows the clocks: a skipped minute has no tick, and a repeated one has two.
// Otherwise it names times of day, and each ticks once: a skipped one as the gap ends, and a repeated one the first time.
type Schedule struct{ Window }

// After returns the first tick later than a time, in UTC. It is zero if there is none.
func (s *Schedule) After(at time.Time) time.Time {
	if fields := strings.Fields(s.stored.Cron); fields[0][0] == '*' || fields[1][0] == '*' {
		return s.schedule.Next(at.In(s.zone)).UTC()
	}
	for reading := at.Add(s.offsetAt(at)).UTC(); ; {
		if reading = s.schedule.Next(reading); reading.IsZero() {
			return reading
		}
		if tick := s.firstShowing(reading); tick.After(at) {
			return tick.UTC()
		}
	}
}

func (s *Schedule) offsetAt(at time.Time) time.Duration {
	_, seconds := at.In(s.zone).Zone()
	return time.Duration(seconds) * time.Second
}

// firstShowing returns when the zone's clocks first show a reading, which is given as a time in UTC, or else when they jump over it.
func (s *Schedule) firstShowing(reading time.Time) time.Time {
	earlier, later := s.offsetAt(reading.Add(-24*time.Hour)), s.offsetAt(reading.Add(24*time.Hour))
	for _, offset := range []time.Duration{earlier, later} {
		if at := reading.Add(-offset); s.offsetAt(at) == offset {
			return at
		}
	}
	jump, _ := reading.Add(-earlier).In(s.zone).ZoneBounds()
	return jump
}

// Between lists the latest ticks from first to last, both included, oldest first. Its work does not grow with the time between them.
func (s *Schedule) Between(first, last time.Time, most int) []time.Time {
	for span := time.Hour; ; span *= 2 {
		from, whole := last.Add(-span), span >= last.Sub(first)
		if whole {
			from = first
		}
		var ticks []time.Time
		for tick := s.After(from.Add(-time.Second)); !tick.IsZero() && !tick.After(last); tick = s.After(tick) {
			ticks = append(ticks, tick)
		}
		if whole || len(ticks) >= most {
			return ticks[max(len(ticks)-most, 0):]
		}
	}
}
