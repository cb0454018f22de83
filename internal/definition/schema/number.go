package schema

import (
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
)

// Exact arithmetic on 1e999999999 would take a gigabyte.
const (
	maxDigits  = 1000
	HugeNumber = "a schema checks numbers of up to 1000 digits, with exponents up to 1000"
)

// IsHuge reports whether a number is too long to check exactly. HugeNumber says so to a user.
func IsHuge(number string) bool { return len(number) > maxDigits || exponent(number) > maxDigits }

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
		return nil, IsHuge(string(value))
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

// decimal writes a number that came from JSON, exactly.
func decimal(n *big.Rat) string {
	places, _ := n.FloatPrec()
	return n.FloatString(places)
}
