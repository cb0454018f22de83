// Package pattern compiles the regular expressions of a definition, and bounds their memory and time.
//
// JSON Schema's patterns are ECMA-262. Most can run on Go's engine, whose time is
// linear in the text. Only those that cannot, such as lookarounds, run on one that backtracks.
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"time"

	"github.com/dlclark/regexp2/v2"
)

const (
	maxBytes = 4096
	// maxSetSize bounds the memory of a definition's compiled patterns, in instructions.
	maxSetSize = 200_000
	// MaxSteps is the allowance for all the matches of one check. A linear match
	// takes a step for each byte of the text and instruction of the pattern.
	MaxSteps = 200_000_000

	// Backtracking cannot be priced in advance, so it is timed, and charged a step for each stepTime.
	stepTime     = 10 * time.Nanosecond
	maxMatchTime = time.Second
	// maxBacktracking bounds the stack of one match, in words.
	maxBacktracking = 1 << 20
)

var errTooLarge = errors.New("the patterns are too large; use fewer of them, or smaller counts in {…}")

// Pattern is a compiled pattern of a schema. It is safe for concurrent use.
type Pattern struct {
	source string
	// Exactly one of linear and backtracking is set.
	linear       *regexp.Regexp
	backtracking *regexp2.Regexp
	size         int
}

// String returns the pattern as it was written.
func (p *Pattern) String() string { return p.source }

// Match reports whether the pattern matches anywhere in text, and takes the work from allowance.
// If allowance is negative afterwards, the match was given up and the answer means nothing.
func (p *Pattern) Match(text string, allowance *int) bool {
	if p.linear != nil {
		*allowance -= (len(text) + 1) * p.size
		return *allowance >= 0 && p.linear.MatchString(text)
	}
	start := time.Now()
	matched, err := p.backtracking.MatchString(text)
	if *allowance -= int(time.Since(start) / stepTime); err != nil {
		*allowance = -1
	}
	return matched
}

// Set compiles the patterns of one definition, each once, within one allowance of memory.
type Set struct {
	compiled map[string]*Pattern
	checked  map[string]bool
	size     int
}

// NewSet returns a Set with its whole allowance.
func NewSet() *Set { return &Set{compiled: map[string]*Pattern{}, checked: map[string]bool{}} }

// Compile compiles a schema's pattern, which is ECMA-262 or RE2.
func (s *Set) Compile(source string) (*Pattern, error) {
	if known := s.compiled[source]; known != nil {
		return known, nil
	}
	if err := s.admit(source); err != nil {
		return nil, err
	}
	p, asRE2 := &Pattern{source: source}, toRE2(source)
	tree, err := syntax.Parse(asRE2, syntax.Perl)
	switch {
	case err == nil:
		p.size = instructions(tree)
	case onlyRE2.MatchString(source):
		return nil, fmt.Errorf("%w (a pattern with flags or \\Q is RE2, with no lookaround or back-references)", err)
	default:
		p.size = backtrackingCost(source)
	}
	if err := s.reserve(p.size); err != nil {
		return nil, err
	}
	if err == nil {
		p.linear, err = regexp.Compile(asRE2)
	} else {
		p.backtracking, err = compileBacktracking(source)
	}
	if err != nil {
		return nil, err
	}
	s.compiled[source] = p
	return p, nil
}

// CheckRE2 checks a pattern of CEL's, which is always RE2, and counts it against the allowance.
func (s *Set) CheckRE2(source string) error {
	if s.checked[source] {
		return nil
	}
	if err := s.admit(source); err != nil {
		return err
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return fmt.Errorf("%w (CEL's patterns are RE2, with no lookaround or back-references)", err)
	}
	s.checked[source] = true
	return s.reserve(instructions(tree))
}

// admit pays for parsing a pattern.
func (s *Set) admit(source string) error {
	if len(source) > maxBytes {
		return fmt.Errorf("a pattern is at most %d bytes", maxBytes)
	}
	return s.reserve(parseCost(source))
}

func (s *Set) reserve(instructions int) error {
	if s.size += instructions; s.size > maxSetSize {
		return errTooLarge
	}
	return nil
}

// compileBacktracking reads a pattern as JavaScript does with the u flag, as JSON Schema recommends.
// That flag forbids escapes such as \_, which generators emit, so it then tries without.
func compileBacktracking(source string) (*regexp2.Regexp, error) {
	stack := regexp2.OptionMaxBacktrackingStackSize(maxBacktracking)
	compiled, err := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode, stack)
	if err != nil {
		var legacyErr error
		if compiled, legacyErr = regexp2.Compile(source, regexp2.ECMAScript, stack); legacyErr != nil {
			return nil, err
		}
	}
	compiled.MatchTimeout = maxMatchTime
	return compiled, nil
}
