package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/wording"
)

const (
	maxProblems    = 1000 // of each severity
	maxSuggestions = 100
)

// Report collects the problems of one text. Past maxProblems of a severity it only counts them.
// Its methods that read a value report what is wrong with it, and return a default.
type Report struct {
	problems         []definition.Problem
	Errors, warnings int
}

// Fail adds an error.
func (r *Report) Fail(at Place, format string, args ...any) {
	r.Errors++
	r.add(definition.SeverityError, r.Errors, at, format, args)
}

// Warn adds a warning.
func (r *Report) Warn(at Place, format string, args ...any) {
	r.warnings++
	r.add(definition.SeverityWarning, r.warnings, at, format, args)
}

func (r *Report) add(severity definition.Severity, nth int, at Place, format string, args []any) {
	if nth <= maxProblems {
		message := wording.Clip(fmt.Sprintf(format, args...), wording.MaxMessage)
		r.problems = append(r.problems, definition.Problem{Severity: severity, Message: message, Path: at.Pointer(), Line: new(at.Line), Column: new(at.Column)})
	}
}

// List returns the problems in the order of the text.
func (r *Report) List() []definition.Problem {
	slices.SortStableFunc(r.problems, func(a, b definition.Problem) int {
		return cmp.Or(cmp.Compare(*a.Line, *b.Line), cmp.Compare(*a.Column, *b.Column))
	})
	problems := r.problems
	if r.Errors > maxProblems {
		problems = append(problems, definition.Problem{Severity: definition.SeverityError, Message: wording.Count(r.Errors-maxProblems, "more error") + " not listed"})
	}
	if r.warnings > maxProblems {
		problems = append(problems, definition.Problem{Severity: definition.SeverityWarning, Message: wording.Count(r.warnings-maxProblems, "more warning") + " not listed"})
	}
	return problems
}

// Suggest returns `; did you mean "x"?` for the known name nearest to typed.
// It returns nothing if none is near, or once there are too many errors to spend time on each.
func (r *Report) Suggest(typed string, known []string) string {
	if r.Errors >= maxSuggestions {
		return ""
	}
	return wording.DidYouMean(wording.Nearest(typed, known))
}
