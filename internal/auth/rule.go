package auth

import (
	"fmt"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/ext"
)

const (
	maxRuleLength = 10_000 // characters
	// maxRuleCost is in CEL's units, about one for each operation.
	maxRuleCost = 1_000_000
)

// claimRule is a CEL condition on the claims of a verified JWT.
type claimRule struct {
	setting string
	program cel.Program
}

// compileRule returns nil for an empty text.
func compileRule(setting, text string) (*claimRule, error) {
	if text == "" {
		return nil, nil
	}
	env, err := cel.NewEnv(cel.Variable("claims", cel.MapType(cel.StringType, cel.DynType)), ext.Strings(), cel.OptionalTypes(),
		cel.CrossTypeNumericComparisons(true), cel.ParserExpressionSizeLimit(maxRuleLength), cel.ASTValidators(cel.ValidateRegexLiterals()))
	if err != nil {
		return nil, err
	}
	checked, issues := env.Compile(text)
	if issues.Err() != nil {
		return nil, fmt.Errorf("%s: write a CEL condition on claims, such as claims.hd == \"example.com\": %w", setting, issues.Err())
	}
	if result := checked.OutputType(); !result.IsAssignableType(cel.BoolType) {
		return nil, fmt.Errorf("%s: the condition gives a %s, not true or false", setting, result)
	}
	program, err := env.Program(checked, cel.CostLimit(maxRuleCost))
	return &claimRule{setting, program}, err
}

// holds returns an error if the condition has no answer, as when it reads a claim that the JWT lacks.
func (r *claimRule) holds(claims map[string]any) (bool, error) {
	result, _, err := r.program.Eval(map[string]any{"claims": claims})
	if err != nil {
		return false, err
	}
	answer, ok := result.Value().(bool)
	if !ok {
		return false, fmt.Errorf("it gives a %s, not true or false", result.Type().TypeName())
	}
	return answer, nil
}
