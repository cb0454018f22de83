package definition_test

import (
	"testing"
	"time"

	"github.com/quorate-project/quorate/internal/definition"
)

func TestWindowOpensAtTheNextMatchingMinute(t *testing.T) {
	for _, c := range []struct{ name, cron, zone, now, want string }{
		{"open", "* 9-16 * * MON-THU", "Europe/Berlin", "2027-01-07T16:59:59.5+01:00", "2027-01-07T16:59:59.5+01:00"},
		{"at its first instant", "0 9 * * *", "UTC", "2027-01-07T09:00:00Z", "2027-01-07T09:00:00Z"},
		{"just closed", "* 9-16 * * MON-THU", "Europe/Berlin", "2027-01-07T17:00:00+01:00", "2027-01-11T09:00:00+01:00"},
		{"just before", "* 9 * * *", "Asia/Kathmandu", "2027-01-07T08:59:59.999+05:45", "2027-01-07T09:00:00+05:45"},
		{"either kind of day", "0 0 15 * FRI", "UTC", "2027-01-02T00:00:00Z", "2027-01-08T00:00:00Z"},
		{"eight years to a leap day", "0 0 29 2 *", "UTC", "2096-03-01T00:00:00Z", "2104-02-29T00:00:00Z"},
		{"a skipped hour never comes", "* 2 * * *", "Europe/Berlin", "2027-03-28T01:30:00+01:00", "2027-03-29T02:00:00+02:00"},
		{"the hour after a skipped one is closed", "* 2 * * *", "Europe/Berlin", "2027-03-28T03:10:00+02:00", "2027-03-29T02:00:00+02:00"},
		{"across a skipped hour", "* 2-3 * * *", "Europe/Berlin", "2027-03-28T01:59:00+01:00", "2027-03-28T03:00:00+02:00"},
		{"a repeated minute, first", "30 2 * * *", "Europe/Berlin", "2027-10-31T01:00:00+02:00", "2027-10-31T02:30:00+02:00"},
		{"a repeated minute, again", "30 2 * * *", "Europe/Berlin", "2027-10-31T02:31:00+02:00", "2027-10-31T02:30:00+01:00"},
		{"open in the repeated hour", "* 2 * * *", "Europe/Berlin", "2027-10-31T02:00:20+01:00", "2027-10-31T02:00:20+01:00"},
		{"a skipped midnight", "* * * * SUN", "America/Santiago", "2027-09-04T23:00:00-04:00", "2027-09-05T01:00:00-03:00"},
	} {
		plan := stored(t, compile(t, `steps: {step_id: d, type: delay, window: "`+c.cron+`", timezone: `+c.zone+`}`))
		equal(t, c.name, plan.Steps[0].Delay.Window.Next(instant(t, c.now)).Format(time.RFC3339Nano), instant(t, c.want).Format(time.RFC3339Nano))
	}
}

func TestWindowAgreesWithTheClockOnBothNights(t *testing.T) {
	for name, nights := range map[string][]string{
		"Europe/Berlin":       {"2027-03-28T01:00:00Z", "2027-10-31T01:00:00Z"},
		"America/New_York":    {"2027-03-14T07:00:00Z", "2027-11-07T06:00:00Z"},
		"Australia/Lord_Howe": {"2027-04-03T15:00:00Z", "2027-10-02T15:30:00Z"},
	} {
		window, err := definition.NewWindow("10-40 1,2 * * *", name)
		if err != nil {
			t.Fatal(err)
		}
		zone, _ := time.LoadLocation(name)
		for _, night := range nights {
			var want time.Time
			change := instant(t, night)
			for now := change.Add(30 * time.Hour); now.After(change.Add(-4 * time.Hour)); now = now.Add(-time.Minute) {
				if hour, minute, _ := now.In(zone).Clock(); (hour == 1 || hour == 2) && minute >= 10 && minute <= 40 {
					want = now
				}
				if got := window.Next(now); !want.IsZero() && !got.Equal(want) {
					t.Fatalf("%s at %v: got %v, want %v", name, now, got, want)
				}
			}
		}
	}
}

func instant(t *testing.T, text string) time.Time {
	t.Helper()
	parsed, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed.UTC()
}
