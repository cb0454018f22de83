package pattern

import (
	"regexp"
	"regexp/syntax"
	"strings"
)

// Measure estimates, in instructions, the work of parsing an RE2 pattern and the size of its program.
// The size is 0 if the pattern is invalid. ok is false if it is too large even to parse.
func Measure(source string) (parsing, size int, ok bool) {
	parsing = parseCost(source)
	if len(source) > maxBytes || parsing > maxSetSize {
		return 0, 0, false
	}
	if tree, err := syntax.Parse(source, syntax.Perl); err == nil {
		size = instructions(tree)
	}
	return parsing, size, true
}

var (
	foldsCase = regexp.MustCompile(`\(\?[msU-]*i`)
	wideRange = regexp.MustCompile(`-(?:\\x\{|[^\x00-\x{7ff}])`)
)

// parseCost estimates, in instructions, what parsing alone takes. Each Unicode
// class is a table, and a range that ignores case is folded a character at a time.
func parseCost(source string) int {
	const classCost, foldCost = 130, 10_000
	cost := len(source)/4 + classCost*(strings.Count(source, `\p`)+strings.Count(source, `\P`))
	if foldsCase.MatchString(source) {
		cost += foldCost * len(wideRange.FindAllStringIndex(source, -1))
	}
	return cost
}

// instructions estimates the size of a pattern's program.
func instructions(tree *syntax.Regexp) int {
	size := 1
	if tree.Op == syntax.OpLiteral {
		size = len(tree.Rune)
	}
	for _, sub := range tree.Sub {
		size += instructions(sub)
	}
	if tree.Op == syntax.OpRepeat {
		size *= max(tree.Min, tree.Max, 1)
	}
	return size
}

// backtrackingCost estimates, in instructions, the work of compiling a pattern for the
// backtracking engine. Its optimizer takes cubic time in the number of nested groups.
func backtrackingCost(source string) int {
	const cubesInAnInstruction = 25
	groups := int64(strings.Count(source, "("))
	return len(source) + int(min(groups*groups*groups/cubesInAnInstruction, maxSetSize))
}
