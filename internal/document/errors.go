package document

import (
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/quorate-project/quorate/internal/fault"
)

// Errors is what the parser or validator found. Every message may be shown to the client.
type Errors struct {
	Code fault.Code
	List gqlerror.List
}

func (e *Errors) Error() string { return e.List.Error() }

func invalidAt(position *ast.Position, format string, args ...any) error {
	found := gqlerror.Errorf(format, args...)
	if position != nil {
		found.Locations = []gqlerror.Location{{Line: position.Line, Column: position.Column}}
	}
	return &Errors{fault.ValidationFailed, gqlerror.List{found}}
}
