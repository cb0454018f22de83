package definition_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
)

func schedule(t *testing.T, fields, zone string) *definition.Schedule {
	t.Helper()
	text := "triggers: {name: tick, as: bot, schedule: '" + fields + "', timezone: " + zone + "}\n" + task()
	return stored(t, compile(t, text)).Trigger("tick").Schedule
}

func minuteInUTC(t *testing.T, text string) time.Time {
	t.Helper()
	at, err := time.Parse("2006-01-02 15:04", text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestSchedulesMeetClockChanges(t *testing.T) {
	// In 2030 the clocks of Paris go from 02:00 to 03:00 on March 31, and from 03:00 to 02:00 on October 27, both at 01:00 UTC.
	for _, c := range []struct{ fields, zone, from, ticksInUTC string }{
		{"30 2 * * *", "Europe/Paris", "2030-03-30 00:00", "30 01:30, 31 01:00, 01 00:30"},
		{"30 2 * * *", "Europe/Paris", "2030-10-26 00:00", "26 00:30, 27 00:30, 28 01:30"},
		{"30 2 * * *", "Europe/Paris", "2030-10-27 01:10", "28 01:30"},
		{"0,30 2,3 * * *", "Europe/Paris", "2030-03-31 00:00", "31 01:00, 31 01:30, 01 00:00"},
		{"30 * * * *", "Europe/Paris", "2030-03-31 00:00", "31 00:30, 31 01:30, 31 02:30"},
		{"30 * * * *", "Europe/Paris", "2030-10-26 23:00", "26 23:30, 27 00:30, 27 01:30, 27 02:30"},
		{"30 1 * * *", "America/New_York", "2030-11-03 00:00", "03 05:30, 04 06:30"},
		{"15 2 * * *", "Australia/Lord_Howe", "2030-10-05 00:00", "05 15:30, 06 15:15"},
		{"0 0 * * *", "America/Havana", "2030-03-09 12:00", "10 05:00, 11 04:00"},
	} {
		s, at := schedule(t, c.fields, c.zone), minuteInUTC(t, c.from)
		var ticks []string
		for range strings.Count(c.ticksInUTC, ",") + 1 {
			at = s.After(at)
			ticks = append(ticks, at.Format("02 15:04"))
		}
		equal(t, c.fields+" in "+c.zone+" from "+c.from, strings.Join(ticks, ", "), c.ticksInUTC)
	}
}

func TestEveryMinuteHasNoSilentHour(t *testing.T) {
	s := schedule(t, "* * * * *", "Europe/Paris")
	for _, night := range []string{"2030-03-30 22:00", "2030-10-26 22:00"} {
		at := minuteInUTC(t, night)
		for range 6 * 60 {
			next := s.After(at)
			if next.Sub(at) != time.Minute {
				t.Fatalf("the tick after %s is %s", at, next)
			}
			at = next
		}
	}
}

func TestATimeOfDayTicksOnceOnEveryDay(t *testing.T) {
	for _, name := range []string{"Europe/Paris", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Africa/Casablanca"} {
		zone, _ := time.LoadLocation(name)
		for _, fields := range []string{"0 0 * * *", "30 1 * * *", "0 2 * * *", "30 2 * * *", "0 3 * * *", "30 23 * * *"} {
			s, at := schedule(t, fields, name), time.Date(2029, 12, 31, 23, 59, 0, 0, zone)
			for day := 1; day <= 365; day++ {
				if at = s.After(at); at.In(zone).YearDay() != day {
					t.Fatalf("%s in %s: tick %d is at %s", fields, name, day, at.In(zone))
				}
			}
		}
	}
}

func TestBetweenGivesTheLatestTicks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, fields := range []string{"*/7 * * * *", "30 2 * * *", "0 9-17 * * MON-FRI", "0 0 1 * *"} {
		s := schedule(t, fields, "Europe/Paris")
		for range 20 {
			first := s.After(minuteInUTC(t, "2030-10-20 00:00").Add(time.Duration(random.Int64N(int64(240 * time.Hour)))))
			last, most := first.Add(time.Duration(random.Int64N(int64(400*time.Hour)))), 1+random.IntN(60)
			var all []time.Time
			for tick := first; !tick.After(last); tick = s.After(tick) {
				all = append(all, tick)
			}
			equal(t, fields, s.Between(first, last, most), all[max(len(all)-most, 0):])
		}
	}
}

func TestAWildcardFollowsTheClocksMinuteByMinute(t *testing.T) {
	for _, name := range []string{"Europe/Paris", "America/Santiago", "America/Havana", "Australia/Lord_Howe", "Pacific/Chatham", "Antarctica/Troll"} {
		zone, _ := time.LoadLocation(name)
		for fields, matches := range map[string]func(hour, minute int) bool{
			"0 */3 * * *":  func(hour, minute int) bool { return minute == 0 && hour%3 == 0 },
			"*/15 3 * * *": func(hour, minute int) bool { return minute%15 == 0 && hour == 3 },
			"*/20 0 * * *": func(hour, minute int) bool { return minute%20 == 0 && hour == 0 },
			"50 * * * *":   func(_, minute int) bool { return minute == 50 },
		} {
			s, change := schedule(t, fields, name), time.Date(2030, 1, 1, 0, 0, 0, 0, zone)
			for range 2 {
				_, change = change.ZoneBounds()
				for at := change.Add(-30 * time.Hour); at.Before(change.Add(3 * time.Hour)); at = at.Add(25 * time.Minute) {
					want := at.Add(time.Minute)
					for !matches(want.Hour(), want.Minute()) {
						want = want.Add(time.Minute)
					}
					if got := s.After(at); !got.Equal(want) {
						t.Errorf("%s in %s: the tick after %s is %s, want %s", fields, name, at, got.In(zone), want)
						break
					}
				}
			}
		}
	}
}
