package definition

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

// Severity is a value of the schema's Severity.
type Severity string

// An error stops a definition from being saved; a warning does not.
const (
	SeverityError   Severity = "ERROR"
	SeverityWarning Severity = "WARNING"
)

// Problem is something wrong with a definition, and where.
type Problem struct {
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Path is a JSON Pointer, with keys spelled as the text spells them.
	Path string `json:"path"`
	// Line and Column count from 1, in characters.
	Line   *int `json:"line"`
	Column *int `json:"column"`
}

// Refusal returns INVALID_DEFINITION. Its message leads with the first error.
func Refusal(problems []Problem) *fault.Error {
	message, errs := "the definition is not valid", 0
	for _, problem := range problems {
		if problem.Severity != SeverityError {
			continue
		}
		if errs++; errs > 1 {
			continue
		}
		message = problem.Message
		if problem.Line != nil && problem.Column != nil {
			message += fmt.Sprintf(" (line %d, column %d)", *problem.Line, *problem.Column)
		}
	}
	if errs > 1 {
		message += "; and " + count(errs-1, "more error")
	}
	return fault.New(fault.InvalidDefinition, "%s", message).With("problems", problems)
}

const (
	maxProblems    = 1000 // of each severity
	maxSuggestions = 100
	maxMessage     = 500
	maxQuoted      = 120
)

// report collects problems, up to a bound, so that its size never outgrows the text's.
type report struct {
	problems         []Problem
	errors, warnings int
}

func (r *report) fail(at place, format string, args ...any) {
	r.errors++
	r.add(SeverityError, r.errors, at, format, args)
}

func (r *report) warn(at place, format string, args ...any) {
	r.warnings++
	r.add(SeverityWarning, r.warnings, at, format, args)
}

func (r *report) add(severity Severity, nth int, at place, format string, args []any) {
	if nth <= maxProblems {
		message := clip(fmt.Sprintf(format, args...), maxMessage)
		r.problems = append(r.problems, Problem{severity, message, at.pointer(), new(at.line), new(at.column)})
	}
}

// list returns the problems in the order of the text.
func (r *report) list() []Problem {
	slices.SortStableFunc(r.problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(*a.Line, *b.Line), cmp.Compare(*a.Column, *b.Column))
	})
	problems := r.problems
	if r.errors > maxProblems {
		problems = append(problems, Problem{Severity: SeverityError, Message: count(r.errors-maxProblems, "more error") + " not listed"})
	}
	if r.warnings > maxProblems {
		problems = append(problems, Problem{Severity: SeverityWarning, Message: count(r.warnings-maxProblems, "more warning") + " not listed"})
	}
	return problems
}

// suggest returns `; did you mean "x"?` for the known name nearest to typed, or nothing if none is near.
func (r *report) suggest(typed string, known []string) string {
	if r.errors >= maxSuggestions || len(typed) > maxStepID {
		return ""
	}
	typed = foldKey(typed)
	best, least := "", min(len(typed)/3+2, len(typed), 5)
	for _, name := range known {
		folded := foldKey(name)
		if len(folded)-len(typed) >= least || len(typed)-len(folded) >= least {
			continue
		}
		if distance := levenshtein.ComputeDistance(typed, folded); distance < least {
			best, least = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// clip makes text storable and at most about limit bytes long.
func clip(text string, limit int) string {
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return limits.Storable(text)
}

// quote sets a user's text in a message.
func quote(text string) string { return strconv.Quote(clip(text, maxQuoted)) }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// oneOf lists two or more choices in a sentence.
func oneOf(choices []string) string {
	last := len(choices) - 1
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
