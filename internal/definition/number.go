package definition

import (
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
)

// Exact arithmetic on 1e999999999 would take a gigabyte.
const (
	maxDigits  = 1000
	hugeNumber = "a schema checks numbers of up to 1000 digits, with exponents up to 1000"
)

func isHuge(number string) bool { return len(number) > maxDigits || exponent(number) > maxDigits }

// digits is about how long a number is once written out.
func digits(number string) int { return len(number) + exponent(number) }

// exponent is the size of a number's exponent, whatever its sign.
func exponent(number string) int {
	at := strings.IndexAny(number, "eE")
	if at < 0 || strings.HasPrefix(number, "0x") {
		return 0
	}
	size, _ := strconv.ParseInt(strings.TrimPrefix(number[at+1:], "-"), 10, 24) // the largest, if out of range
	return int(size)
}

// findHugeNumber returns the way to a number in value that is too large to check.
func findHugeNumber(value any) (tokens []string, found bool) {
	switch value := value.(type) {
	case json.Number:
		return nil, isHuge(string(value))
	case []any:
		for i, item := range value {
			if tokens, found = findHugeNumber(item); found {
				return append([]string{strconv.Itoa(i)}, tokens...), true
			}
		}
	case map[string]any:
		for key, item := range value {
			if tokens, found = findHugeNumber(item); found {
				return append([]string{key}, tokens...), true
			}
		}
	}
	return nil, false
}

// jsonNumber respells one of YAML's numbers for JSON, keeping every digit.
// It refuses 007, which may be seven, octal or a code, as well as .inf and .nan.
func jsonNumber(text string) (string, bool) {
	if isHuge(text) {
		return "", false
	}
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o") {
		n, ok := new(big.Int).SetString(text, 0)
		return n.String(), ok
	}
	written, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	if whole, rest, found := strings.Cut(written, "."); found {
		if whole == "" {
			whole = "0"
		}
		if rest == "" || rest[0] == 'e' || rest[0] == 'E' {
			rest = "0" + rest
		}
		written = whole + "." + rest
	}
	if negative {
		written = "-" + written
	}
	return written, json.Valid([]byte(written))
}

// decimal writes a number that came from JSON, exactly.
func decimal(n *big.Rat) string {
	places, _ := n.FloatPrec()
	return n.FloatString(places)
}
