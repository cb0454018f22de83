package definition

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
)

const (
	maxPatternBytes = 4096
	// maxPatternsSize bounds the memory of a definition's compiled patterns, in instructions.
	maxPatternsSize = 200_000
	// maxMatchSteps bounds the sum, over the matches of one check, of the text's length times the pattern's size.
	maxMatchSteps = 200_000_000
)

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
	tooLarge := errors.New("the patterns are too large; use fewer of them, or smaller counts in {…}")
	if p.size > maxPatternsSize {
		return pattern{}, tooLarge
	}
	instructions, classes, err := measurePattern(source)
	if err != nil {
		return pattern{}, err
	}
	if p.size += instructions + classes; p.size > maxPatternsSize {
		return pattern{}, tooLarge
	}
	compiled, err := regexp.Compile(source)
	if err != nil {
		return pattern{}, err
	}
	p.compiled[source] = pattern{compiled, instructions}
	return p.compiled[source], nil
}

// measurePattern estimates a program's instructions, and its character classes in the same unit of memory.
func measurePattern(source string) (instructions, classes int, err error) {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return 0, 0, fmt.Errorf("%w (patterns are RE2, with no lookaround or back-references)", err)
	}
	instructions, classes = patternSize(tree)
	return instructions, classes, nil
}

func patternSize(tree *syntax.Regexp) (instructions, classes int) {
	const runesInAnInstruction = 10
	instructions = 1
	if tree.Op == syntax.OpLiteral {
		instructions = len(tree.Rune)
	} else {
		classes = len(tree.Rune) / runesInAnInstruction
	}
	for _, sub := range tree.Sub {
		subInstructions, subClasses := patternSize(sub)
		instructions, classes = instructions+subInstructions, classes+subClasses
	}
	if tree.Op == syntax.OpRepeat {
		instructions *= max(tree.Min, tree.Max, 1)
	}
	return instructions, classes
}
