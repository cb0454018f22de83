package definition

import (
	"fmt"

	"github.com/quorate-project/quorate/internal/definition/wording"
	"github.com/quorate-project/quorate/internal/fault"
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
		message += "; and " + wording.Count(errs-1, "more error")
	}
	return fault.New(fault.InvalidDefinition, "%s", message).With("problems", problems)
}
