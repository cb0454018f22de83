package expression

import (
	"math/bits"
	"strings"

	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/quorate-project/quorate/internal/definition/pattern"
)

const (
	// maxCost bounds an evaluation, in CEL's units: about one for each operation.
	maxCost = 1_000_000
	// bytesInCost is how much text can be read or written for one unit.
	bytesInCost      = 16
	matchStepsInCost = pattern.MaxSteps / maxCost
	// sortByKeys is the function that the sortBy macro calls, with a list and its keys.
	sortByKeys = "@sortByAssociatedKeys"
)

// deepCost prices the calls that CEL underprices: it looks at no more than a
// value's top level, and at none of it where the type was unknown when compiled.
type deepCost struct{}

func (deepCost) CallCost(function, _ string, args []ref.Val, _ ref.Val) *uint64 {
	cost := price(function, args)
	for _, arg := range args {
		cost += length(arg) / bytesInCost
	}
	if cost <= 0 {
		return nil
	}
	return new(uint64(cost))
}

// price is what a call costs beyond reading its text arguments once.
func price(function string, args []ref.Val) int {
	switch function {
	case operators.Equals, operators.NotEquals:
		if args[0].Type() == args[1].Type() {
			return weigh(args[0], 0)
		}
	case operators.In:
		if args[1].Type() == types.ListType {
			return weigh(args[1], 0)
		}
	case overloads.Matches:
		source, _ := args[1].(types.String)
		return matchPrice(length(args[0]), string(source))
	}
	if price := extensionPrices[function]; price != nil {
		return price(args)
	}
	return 0
}

// extensionPrices has each function of the extensions whose work or result can outgrow its text arguments.
var extensionPrices = map[string]func(args []ref.Val) int{
	"indexOf": searchPrice, "lastIndexOf": searchPrice,
	"replace": func(args []ref.Val) int { return occurrences(args[0], args[1]) * length(args[2]) / bytesInCost },
	"split":   func(args []ref.Val) int { return occurrences(args[0], args[1]) },
	"join": func(args []ref.Val) int {
		return weigh(args[0], 0) + size(args[0])*length(args[len(args)-1])/bytesInCost
	},
	"format": lastWeight, "math.@min": lastWeight, "math.@max": lastWeight,
	"flatten": func(args []ref.Val) int { return weigh(args[0], 0) },
	"slice":   firstSize, "reverse": firstSize,
	"sort": sortPrice, sortByKeys: sortPrice,
	"distinct": pairsPrice, "hasOnly": pairsPrice, "hasAny": pairsPrice, "hasAll": pairsPrice, "hasExactly": pairsPrice,
	"lists.range": func(args []ref.Val) int {
		n, _ := args[0].(types.Int)
		return int(min(max(n, 0), maxCost+1))
	},
}

func firstSize(args []ref.Val) int  { return size(args[0]) }
func lastWeight(args []ref.Val) int { return weigh(args[len(args)-1], 0) }

// searchPrice assumes that the whole of the wanted text is compared at each position.
func searchPrice(args []ref.Val) int { return length(args[0]) * length(args[1]) / matchStepsInCost }

func sortPrice(args []ref.Val) int { return lastWeight(args) * bits.Len(uint(size(args[0]))) }

// pairsPrice is for comparing each item of the first list with each of the last, which may be the same list.
func pairsPrice(args []ref.Val) int { return size(args[0]) * lastWeight(args) }

// length is the bytes in a text, and 0 for any other value.
func length(v ref.Val) int {
	switch v := v.(type) {
	case types.String:
		return len(v)
	case types.Bytes:
		return len(v)
	}
	return 0
}

// size is the items in a list, and 0 for any other value. It stops counting past the cost limit.
func size(v ref.Val) int {
	list, ok := v.(traits.Lister)
	if !ok {
		return 0
	}
	n, _ := list.Size().(types.Int)
	return int(min(n, maxCost+1))
}

func occurrences(in, of ref.Val) int {
	text, _ := in.(types.String)
	part, _ := of.(types.String)
	return strings.Count(string(text), string(part))
}

// matchPrice covers compiling the pattern, which CEL does at each call, and matching it.
func matchPrice(textBytes int, source string) int {
	const costOfCompiling = 4
	parsing, instructions, ok := pattern.Measure(source)
	if !ok {
		return maxCost + 1
	}
	return costOfCompiling*(parsing+instructions) + textBytes*instructions/matchStepsInCost
}

// weigh adds the values in v to total, and stops once that is past the cost limit.
func weigh(v ref.Val, total int) int {
	total += 1 + length(v)/bytesInCost
	switch v := v.(type) {
	case *types.Optional:
		if v.HasValue() {
			return weigh(v.GetValue(), total)
		}
	case traits.Iterable:
		mapping, isMap := v.(traits.Mapper)
		for items := v.Iterator(); total <= maxCost && items.HasNext() == types.True; {
			item := items.Next()
			if isMap {
				item = mapping.Get(item)
			}
			total = weigh(item, total)
		}
	}
	return total
}
