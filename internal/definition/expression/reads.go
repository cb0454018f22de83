package expression

import (
	"slices"
	"strconv"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// Read is one use of a variable, such as input.order["id"].
type Read struct {
	Variable string
	// Path is the keys that follow the variable, for as long as they are literals.
	Path []string
	// Guarded says for each key whether the expression tests for it anywhere, with has(), ? or in.
	Guarded []bool
	// ComparedWith is the literal text that the value is tested against with == or !=, if any.
	ComparedWith *string
}

// Reads lists the uses of the scope's variables, in the order of the source.
func (p *Parsed) Reads() []Read {
	var reads []Read
	tested := map[string]bool{}
	address := func(read Read, keys int) string { return read.Variable + wording.PointerTo(read.Path[:keys]) }
	for _, e := range p.nodes {
		i := slices.IndexFunc(p.scope.variables, func(name string) bool { return isVariable(e, name) })
		if i < 0 {
			continue
		}
		read, optional := Read{Variable: p.scope.variables[i]}, false
		for picked, key, ok := selection(e); ok; picked, key, ok = selection(e) {
			e, read.Path = picked, append(read.Path, key)
			// After one ?, CEL treats every later key as optional too.
			function := e.AsCall().FunctionName()
			optional = optional || function == operators.OptIndex || function == operators.OptSelect
			if optional || e.AsSelect().IsTestOnly() {
				tested[address(read, len(read.Path))] = true
			}
		}
		if key := otherOperand(e, operators.In); key != nil {
			tested[address(read, len(read.Path))+wording.PointerTo([]string{*key})] = true
		}
		read.ComparedWith = otherOperand(e, operators.Equals, operators.NotEquals)
		reads = append(reads, read)
	}
	for i, read := range reads {
		for keys := range read.Path {
			reads[i].Guarded = append(reads[i].Guarded, tested[address(read, keys+1)])
		}
	}
	return reads
}

// otherOperand returns the literal text beside e, if e is an operand of one of these operators.
func otherOperand(e ast.NavigableExpr, anyOf ...string) *string {
	if parent, ok := e.Parent(); ok && slices.Contains(anyOf, parent.AsCall().FunctionName()) {
		for _, arg := range parent.AsCall().Args() {
			if text, ok := literalText(arg); ok {
				return &text
			}
		}
	}
	return nil
}

// isVariable reports whether e is the variable name, and not a loop's variable of the same name.
func isVariable(e ast.NavigableExpr, name string) bool {
	if e.Kind() != ast.IdentKind || e.AsIdent() != name {
		return e.Kind() == ast.IdentKind && e.AsIdent() == "."+name
	}
	for parent, ok := e.Parent(); ok; parent, ok = e.Parent() {
		if parent.Kind() == ast.ComprehensionKind {
			loop := parent.AsComprehension()
			if loop.IterVar() == name && loop.IterRange().ID() != e.ID() && loop.AccuInit().ID() != e.ID() {
				return false
			}
		}
		e = parent
	}
	return true
}

// selection returns the expression that picks a fixed key from e, as e.key or e["key"] does.
func selection(e ast.NavigableExpr) (picked ast.NavigableExpr, key string, ok bool) {
	parent, ok := e.Parent()
	switch {
	case !ok:
	case parent.Kind() == ast.SelectKind:
		return parent, parent.AsSelect().FieldName(), true
	case parent.Kind() == ast.CallKind:
		call := parent.AsCall()
		if slices.Contains([]string{operators.Index, operators.OptIndex, operators.OptSelect}, call.FunctionName()) && call.Args()[0].ID() == e.ID() {
			if index, ok := call.Args()[1].AsLiteral().(types.Int); ok {
				return parent, strconv.FormatInt(int64(index), 10), true
			}
			key, ok = literalText(call.Args()[1])
			return parent, key, ok
		}
	}
	return nil, "", false
}

func literalText(e ast.Expr) (string, bool) {
	text, ok := e.AsLiteral().(types.String)
	return string(text), ok
}
