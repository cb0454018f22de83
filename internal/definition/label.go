package definition

import (
	"regexp"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// MaxLabels is how many labels a run can have.
const MaxLabels = 20

// Label gives a run's label its value from the input.
type Label struct {
	Name  string `json:"name"`
	Value *Text  `json:"value"`
}

var labelName = regexp.MustCompile(`^[\pL\pM\p{Nd}_./-]{1,63}$`)

// WhyNoLabelName says what is wrong with the name of a label, or returns "".
func WhyNoLabelName(name string) string {
	if labelName.MatchString(name) {
		return ""
	}
	return "a label's name is from 1 to 63 letters, digits, _, -, . and /, which " + wording.Quote(name) + " is not"
}
