package httpapi

import (
	"strconv"
	"strings"
)

const (
	mediaJSON    = "application/json"
	mediaGraphQL = "application/graphql-response+json"
	mediaEvents  = "text/event-stream"
)

// acceptance is what a client can take for an answer.
type acceptance struct {
	// json is the kind of JSON that it prefers, or empty if it takes none.
	json   string
	events bool
}

// negotiate reads the lines of an Accept header. Among equals, the first named wins.
func negotiate(lines []string) acceptance {
	if len(lines) == 0 || lines[0] == "" {
		return acceptance{json: mediaJSON}
	}
	var accepted acceptance
	best := 0.0
	for _, line := range lines {
		for entry := range strings.SplitSeq(line, ",") {
			media, parameters, _ := strings.Cut(entry, ";")
			weight := quality(parameters)
			switch media = strings.ToLower(strings.TrimSpace(media)); media {
			case mediaEvents:
				accepted.events = weight > 0
			case "*/*", "application/*":
				// A wildcard yields to any type that is named.
				if weight /= 1e4; weight > best {
					accepted.json, best = mediaJSON, weight
				}
			case mediaJSON, mediaGraphQL:
				if weight > best {
					accepted.json, best = media, weight
				}
			}
		}
	}
	return accepted
}

func quality(parameters string) float64 {
	for parameter := range strings.SplitSeq(parameters, ";") {
		if text, ok := strings.CutPrefix(strings.TrimSpace(parameter), "q="); ok {
			weight, _ := strconv.ParseFloat(text, 64)
			return weight
		}
	}
	return 1
}
