package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

// variableKey is the annotation that names a flag's environment variable.
const variableKey = "variable"

// binder adds flags that are also environment variables. A target's present value is the default.
type binder struct{ flags *pflag.FlagSet }

func (b binder) text(target *string, name, usage string) {
	b.flags.StringVar(target, name, *target, usage)
	b.link(name)
}

func (b binder) toggle(target *bool, name, usage string) {
	b.flags.BoolVar(target, name, *target, usage)
	b.link(name)
}

func (b binder) list(target *[]string, name, usage string) {
	b.add(value[[]string]{target, "list", parseList, func(items []string) string { return strings.Join(items, ",") }}, name, usage)
}

func (b binder) count(target *int, name, usage string) {
	b.add(value[int]{target, "number", parseCount, strconv.Itoa}, name, usage)
}

func (b binder) size(target *int, name, usage string) {
	b.add(value[int]{target, "size", parseSize, formatSize}, name, usage)
}

// timeout is a duration above zero.
func (b binder) timeout(target *time.Duration, name, usage string) {
	b.add(value[time.Duration]{target, "duration", parseTimeout, time.Duration.String}, name, usage)
}

// period is a duration that may be zero.
func (b binder) period(target *time.Duration, name, usage string) {
	b.add(value[time.Duration]{target, "duration", parsePeriod, formatPeriod}, name, usage)
}

func (b binder) add(v pflag.Value, name, usage string) {
	b.flags.Var(v, name, usage)
	b.link(name)
}

func (b binder) link(name string) {
	flag, variable := b.flags.Lookup(name), variableOf(name)
	flag.Annotations = map[string][]string{variableKey: {variable}}
	flag.Usage += " [" + variable + "]"
}

// variableOf keeps the names that other software has made standard.
func variableOf(flag string) string {
	switch flag {
	case "database-url":
		return "DATABASE_URL"
	case "otlp-endpoint":
		return "OTEL_EXPORTER_OTLP_ENDPOINT"
	}
	return "QUORATE_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// applyVariables sets each flag that was not given from its variable. An empty variable is unset.
func applyVariables(flags *pflag.FlagSet, getenv func(string) string) error {
	var problems []error
	flags.VisitAll(func(flag *pflag.Flag) {
		for _, variable := range flag.Annotations[variableKey] {
			if text := strings.TrimSpace(getenv(variable)); text != "" && !flag.Changed {
				if err := flag.Value.Set(text); err != nil {
					problems = append(problems, fmt.Errorf("invalid value %q for %s: %w", text, variable, err))
				}
			}
		}
	})
	return errors.Join(problems...)
}

// value is a pflag.Value made of a parser and its inverse.
type value[T any] struct {
	target *T
	kind   string
	parse  func(string) (T, error)
	format func(T) string
}

func (v value[T]) Type() string   { return v.kind }
func (v value[T]) String() string { return v.format(*v.target) }

func (v value[T]) Set(text string) (err error) {
	*v.target, err = v.parse(text)
	return err
}

func parseList(text string) ([]string, error) {
	return strings.Fields(strings.ReplaceAll(text, ",", " ")), nil
}

func parseCount(text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("write a whole number from 1 to %d", math.MaxInt32)
	}
	return int(n), nil
}

// sizeUnits are each 1024 times the one before.
var sizeUnits = [...]string{"", "KiB", "MiB", "GiB"}

func parseSize(text string) (int, error) {
	for power, unit := range sizeUnits {
		if digits, ok := strings.CutSuffix(text, unit); ok {
			if n, err := parseCount(strings.TrimSpace(digits)); err == nil {
				return n << (10 * power), nil
			}
		}
	}
	return 0, errors.New("write a number of bytes above 0, such as 65536, 64KiB, 8MiB or 1GiB")
}

func formatSize(n int) string {
	power := 0
	for ; n > 0 && n%1024 == 0 && power < len(sizeUnits)-1; power++ {
		n /= 1024
	}
	return strconv.Itoa(n) + sizeUnits[power]
}

// parsePeriod reads Go's durations, and whole days.
func parsePeriod(text string) (time.Duration, error) {
	if digits, ok := strings.CutSuffix(text, "d"); ok {
		if days, err := strconv.ParseUint(digits, 10, 16); err == nil {
			return time.Duration(days) * 24 * time.Hour, nil
		}
	}
	if d, err := time.ParseDuration(text); err == nil && d >= 0 {
		return d, nil
	}
	return 0, errors.New("write a duration with its unit, such as 500ms, 30s, 12h or 90d")
}

func formatPeriod(d time.Duration) string {
	const day = 24 * time.Hour
	if d > 0 && d%day == 0 {
		return strconv.Itoa(int(d/day)) + "d"
	}
	return d.String()
}

func parseTimeout(text string) (time.Duration, error) {
	d, err := parsePeriod(text)
	if err == nil && d == 0 {
		err = errors.New("write a duration above 0")
	}
	return d, err
}
