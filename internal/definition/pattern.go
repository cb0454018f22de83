package definition

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
)

const (
	maxPatternBytes = 4096
	// maxPatternsSize bounds the memory of a definition's compiled patterns, in instructions.
	maxPatternsSize = 200_000
	// maxMatchSteps bounds the sum, over the matches of one check, of the text's length times the pattern's size.
	maxMatchSteps = 200_000_000
)

var errPatternsTooLarge = errors.New("the patterns are too large; use fewer of them, or smaller counts in {…}")

// pattern is a regular expression with the size of its program, which bounds the work for each character.
type pattern struct {
	*regexp.Regexp
	size int
}

// patterns compiles regular expressions, each once, within one allowance of memory.
type patterns struct {
	compiled map[string]pattern
	size     int
}

func newPatterns() *patterns { return &patterns{compiled: map[string]pattern{}} }

func (p *patterns) compile(source string) (pattern, error) {
	if known, ok := p.compiled[source]; ok {
		return known, nil
	}
	if len(source) > maxPatternBytes {
		return pattern{}, fmt.Errorf("a pattern is at most %d bytes", maxPatternBytes)
	}
	if p.size += parseCost(source); p.size > maxPatternsSize {
		return pattern{}, errPatternsTooLarge
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return pattern{}, fmt.Errorf("%w (patterns are RE2, with no lookaround or back-references)", err)
	}
	size := instructions(tree)
	if p.size += size; p.size > maxPatternsSize {
		return pattern{}, errPatternsTooLarge
	}
	compiled, err := regexp.Compile(source)
	if err != nil {
		return pattern{}, err
	}
	p.compiled[source] = pattern{compiled, size}
	return p.compiled[source], nil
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
