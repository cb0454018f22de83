package schema

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
)

// subschema is one object of a schema as it was written.
type subschema struct {
	keywords map[string]any
	path     []string
	// draft is 4, 6, 7, 2019 or 2020.
	draft int
}

const latestDraft = 2020

var draftInURL = regexp.MustCompile(`json-schema\.org/draft[-/](\d+)`)

// at returns the path to a value inside s.
func (s subschema) at(tokens ...string) []string { return slices.Concat(s.path, tokens) }

// subschemas lists every object of a decoded schema that is itself a schema, as
// opposed to data such as a default. The schema need not be valid.
func subschemas(document any) (found []subschema) {
	var visit func(value any, path []string, draft int)
	visit = func(value any, path []string, draft int) {
		switch value := value.(type) {
		case []any:
			for i, item := range value {
				visit(item, slices.Concat(path, []string{strconv.Itoa(i)}), draft)
			}
		case map[string]any:
			url, _ := value["$schema"].(string)
			if named := draftInURL.FindStringSubmatch(url); named != nil {
				draft, _ = strconv.Atoi(named[1])
			}
			s := subschema{value, path, draft}
			found = append(found, s)
			visitEach := func(byName any, tokens ...string) {
				named, _ := byName.(map[string]any)
				for _, name := range slices.Sorted(maps.Keys(named)) {
					visit(named[name], append(s.at(tokens...), name), draft)
				}
			}
			for _, name := range slices.Sorted(maps.Keys(value)) {
				switch keywords[name].holds {
				case schemas:
					visit(value[name], s.at(name), draft)
				case namedSchemas:
					visitEach(value[name], name)
				case data:
				}
			}
			components, _ := value["components"].(map[string]any)
			visitEach(components["schemas"], "components", "schemas")
		}
	}
	visit(document, nil, latestDraft)
	return found
}
