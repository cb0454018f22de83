package schema

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/quorate-project/quorate/internal/definition/wording"
)

// maxHints bounds the unknown keywords and required names for which a near name is sought.
const maxHints = 100

type linter struct {
	mistakes []Mistake
	hints    int
}

// lint finds what JSON Schema ignores in silence, though its author surely meant it to check something.
func lint(parts []subschema) []Mistake {
	l := &linter{}
	for _, s := range parts {
		for _, name := range slices.Sorted(maps.Keys(s.keywords)) {
			if why := l.whyIgnored(s, name); why != "" {
				l.mistakes = append(l.mistakes, Mistake{s.at(name), true, why})
			}
		}
		l.required(s)
	}
	return l.mistakes
}

// whyIgnored returns "" for a keyword that has its effect.
func (l *linter) whyIgnored(s subschema, name string) string {
	known, ok := keywords[name]
	switch types := s.types(); {
	case strings.HasPrefix(strings.ToLower(name), "x-"):
	case !ok:
		return wording.Quote(name) + " is not a keyword of JSON Schema, so it checks nothing" + l.cureForUnknown(s, name)
	case name == "nullable" && s.keywords[name] == true && !slices.Contains(types, "null"):
		return "JSON Schema has no nullable, so this does not allow null; " + cureForNullable(s)
	case known.since > s.draft:
		return fmt.Sprintf("the draft that $schema names has no %s, so it checks nothing; remove $schema to use 2020-12", name)
	case name == "additionalItems" && s.draft == latestDraft:
		return "2020-12 has no additionalItems, so it checks nothing; write prefixItems for the first items, and items for the rest"
	case known.checks != "" && len(types) > 0 && !slices.Contains(types, known.checks):
		return fmt.Sprintf("%s applies only to the type %s, so it checks nothing here%s", name, known.checks, cureForType(name, types[0]))
	}
	return ""
}

// types returns the types that s names, with integer as number.
func (s subschema) types() (types []string) {
	listed, isList := s.keywords["type"].([]any)
	if !isList {
		listed = []any{s.keywords["type"]}
	}
	for _, item := range listed {
		if name, ok := item.(string); ok {
			types = append(types, strings.Replace(name, "integer", "number", 1))
		}
	}
	return types
}

func (l *linter) cureForUnknown(s subschema, name string) string {
	if l.hints++; l.hints <= maxHints {
		if near := wording.Misspelled(name, slices.Sorted(maps.Keys(keywords))); near != "" {
			return wording.DidYouMean(near)
		}
	}
	if value, _ := s.keywords[name].(map[string]any); value["type"] != nil {
		return "; if it is a field, put it under properties"
	}
	if bound := map[string]string{"min": "minimum", "max": "maximum", "ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}[name]; bound != "" {
		return "; for a number, write " + bound
	}
	return "; remove it, or start its name with x- if it is a note"
}

func cureForNullable(s subschema) string {
	name, ok := s.keywords["type"].(string)
	switch {
	case !ok:
		return `write anyOf: [{…}, {type: "null"}]`
	case s.keywords["enum"] != nil:
		return fmt.Sprintf(`write type: [%s, "null"], and add null to enum`, name)
	}
	return fmt.Sprintf(`write type: [%s, "null"]`, name)
}

// cureForType names the bound that fits a type, as minItems does where minLength was written on an array.
func cureForType(name, wanted string) string {
	suffix := map[string]string{"array": "Items", "string": "Length", "object": "Properties", "number": "imum"}[wanted]
	if suffix == "" || !strings.HasPrefix(name, "min") && !strings.HasPrefix(name, "max") {
		return "; remove it, or correct type"
	}
	return wording.DidYouMean(name[:len("min")] + suffix)
}

// required finds a required name that is misspelled, or that no value may have.
func (l *linter) required(s subschema) {
	properties, _ := s.keywords["properties"].(map[string]any)
	required, _ := s.keywords["required"].([]any)
	closed := s.keywords["additionalProperties"] == false && s.keywords["patternProperties"] == nil
	for i, item := range required {
		name, _ := item.(string)
		if properties[name] != nil || l.hints >= maxHints {
			continue
		}
		l.hints++
		near := wording.Misspelled(name, slices.Sorted(maps.Keys(properties)))
		if closed || near != "" && !slices.Contains(required, any(near)) {
			message := wording.Quote(name) + " is required, but is not one of properties" + wording.DidYouMean(near)
			l.mistakes = append(l.mistakes, Mistake{Path: s.at("required", strconv.Itoa(i)), Message: message})
		}
	}
}
