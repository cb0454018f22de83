package definition

import (
	"bytes"

	"github.com/quorate-project/quorate/internal/jsontext"
)

// SameRules reports whether runs of the two plans behave alike. Names, descriptions, comments and layout make no difference.
func (p *Plan) SameRules(other *Plan) bool {
	rules := func(p *Plan) []byte {
		return jsontext.Must([]any{p.Steps, p.InputSchema, p.Result, p.TitleFrom, p.IssueFrom})
	}
	return bytes.Equal(rules(p), rules(other))
}
