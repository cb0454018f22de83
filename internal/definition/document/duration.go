package document

import (
	"errors"
	"math/big"
	"regexp"
	"strings"
	"time"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
	// maxDuration leaves room to double a delay, or add it to a time, without overflow.
	maxDuration = 3650 * day
)

var (
	durationPart = regexp.MustCompile(`^(\d{1,18}(?:\.\d{1,18})?|\.\d{1,18})\s*([a-z]*)\s*`)
	isoDuration  = regexp.MustCompile(`^p((?:[\d.]+w)?(?:[\d.]+d)?)(?:t((?:[\d.]+h)?(?:[\d.]+m)?(?:[\d.]+s)?))?$`)
	isoCalendar  = regexp.MustCompile(`^p[^t]*[ym]`)

	errDuration = errors.New("write a duration such as 500ms, 30s, 1h30m, 2d, 1w or PT90M")
	errNoUnit   = errors.New("a bare number is ambiguous; add a unit (ms, s, m, h, d or w)")
	errCalendar = errors.New("months and years vary in length; use days or weeks (minutes are 5m or PT5M)")
	errTooLong  = errors.New("the longest duration is 3650d")
	errTooShort = errors.New("the shortest duration is 1ms")
)

// parseDuration reads "1h30m", "1 h 30 m", "2 days" or ISO 8601. A day is 24 hours.
func parseDuration(text string) (time.Duration, error) {
	text = strings.ToLower(strings.Join(strings.Fields(text), " "))
	if isoCalendar.MatchString(text) {
		return 0, errCalendar
	}
	if iso := isoDuration.FindStringSubmatch(text); iso != nil {
		text = iso[1] + iso[2]
	}
	if text == "" || len(text) > wording.MaxQuoted {
		return 0, errDuration
	}
	total := new(big.Rat)
	for text != "" {
		part := durationPart.FindStringSubmatch(text)
		if part == nil {
			return 0, errDuration
		}
		text = text[len(part[0]):]
		if part[2] == "" && text != "" {
			return 0, errDuration
		}
		unit, err := durationUnit(part[2])
		if err != nil {
			return 0, err
		}
		amount, _ := new(big.Rat).SetString(part[1])
		total.Add(total, amount.Mul(amount, big.NewRat(int64(unit), 1)))
	}
	switch {
	case total.Cmp(big.NewRat(int64(maxDuration), 1)) > 0:
		return 0, errTooLong
	case total.Sign() > 0 && total.Cmp(big.NewRat(int64(time.Millisecond), 1)) < 0:
		return 0, errTooShort
	}
	return time.Duration(new(big.Int).Quo(total.Num(), total.Denom()).Int64()), nil
}

func durationUnit(name string) (time.Duration, error) {
	switch name {
	case "":
		return 0, errNoUnit
	case "ms", "millisecond", "milliseconds":
		return time.Millisecond, nil
	case "s", "sec", "secs", "second", "seconds":
		return time.Second, nil
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute, nil
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour, nil
	case "d", "day", "days":
		return day, nil
	case "w", "week", "weeks":
		return week, nil
	case "mo", "month", "months", "y", "year", "years":
		return 0, errCalendar
	}
	return 0, errDuration
}
