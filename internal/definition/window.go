package definition

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // for machines that have no time zones of their own

	"github.com/netresearch/go-cron"

	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/jsontext"
)

const (
	maxWindowBytes = 500
	// windowSearchYears is more than the longest wait for a February 29 on a given weekday.
	windowSearchYears = 50
)

// ErrTimezone is the error of a window whose time zone is unknown.
var ErrTimezone = errors.New("write a zone's name with its capitals, such as Europe/Berlin, America/New_York or UTC")

// Window is the minutes that a cron expression matches on the clocks of one time zone.
// A minute that the clocks skip never comes, and one that they repeat matches both times.
type Window struct {
	stored   storedWindow
	schedule cron.Schedule
	zone     *time.Location
}

type storedWindow struct {
	Cron     string `json:"cron"`
	Timezone string `json:"timezone"`
}

// NewWindow reads the five fields of a crontab line. An error is a phrase for the author.
func NewWindow(fields, timezone string) (*Window, error) {
	zone, err := time.LoadLocation(timezone)
	if err != nil || zone == time.Local {
		return nil, ErrTimezone
	}
	parts := strings.Fields(fields)
	switch {
	case len(fields) > maxWindowBytes:
		return nil, fmt.Errorf("a cron expression is at most %d bytes", maxWindowBytes)
	case len(parts) != 5 || strings.Contains(fields, "="):
		return nil, errors.New(`write five fields (minute, hour, day of month, month and weekday), such as "* 9-16 * * MON-FRI"`)
	}
	fields = strings.Join(parts, " ")
	const crontab = cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.DowOrDom | cron.StepWildcard | cron.DSTSkip
	schedule, err := cron.MustNewParser(crontab).WithMaxSearchYears(windowSearchYears).Parse(fields)
	if err != nil {
		return nil, errors.New(wording.Printable(err.Error(), wording.MaxQuoted))
	}
	// The date is fixed so that a text always compiles to the same result.
	if schedule.Next(time.Date(2030, 1, 1, 0, 0, 0, 0, zone)).IsZero() {
		return nil, errors.New("no minute ever matches it")
	}
	return &Window{storedWindow{fields, timezone}, schedule, zone}, nil
}

// Next returns now if the present minute matches, or else the start of the next minute that does.
func (w *Window) Next(now time.Time) time.Time {
	next := w.schedule.Next(now.Truncate(time.Minute).Add(-time.Second).In(w.zone))
	switch {
	case next.IsZero():
		// A zone's new rules have closed the window for good, which must not let a run through.
		return now.AddDate(windowSearchYears, 0, 0)
	case next.After(now):
		return next.In(now.Location())
	}
	return now
}

// String returns the cron expression and its time zone.
func (w *Window) String() string { return w.stored.Cron + " (" + w.stored.Timezone + ")" }

// MarshalJSON returns the stored form.
func (w *Window) MarshalJSON() ([]byte, error) { return jsontext.From(w.stored) }

// UnmarshalJSON reads the stored form.
func (w *Window) UnmarshalJSON(text []byte) error {
	var stored storedWindow
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	read, err := NewWindow(stored.Cron, stored.Timezone)
	if err != nil {
		return fmt.Errorf("the window %s in %s: %w", wording.Quote(stored.Cron), wording.Quote(stored.Timezone), err)
	}
	*w = *read
	return nil
}
