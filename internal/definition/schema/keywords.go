package schema

// keyword is what is known of one of JSON Schema's keywords.
type keyword struct {
	holds content
	// checks is the only type of value that the keyword looks at, if there is one.
	checks string
	// since is the first draft that has the keyword.
	since int
}

// content is what a keyword's value is.
type content uint8

const (
	data         content = iota
	schemas              // one schema, or a list of them
	namedSchemas         // an object whose values are schemas
)

var keywords = map[string]keyword{
	"$schema": {}, "$id": {}, "id": {}, "$ref": {}, "$anchor": {}, "$comment": {}, "$vocabulary": {},
	"$dynamicRef": {since: 2020}, "$dynamicAnchor": {}, "$recursiveRef": {since: 2019}, "$recursiveAnchor": {},
	"$defs": {holds: namedSchemas}, "definitions": {holds: namedSchemas},

	"type": {}, "enum": {}, "const": {since: 6}, "format": {},
	"allOf": {holds: schemas}, "anyOf": {holds: schemas}, "oneOf": {holds: schemas}, "not": {holds: schemas},
	"if": {holds: schemas, since: 7}, "then": {holds: schemas, since: 7}, "else": {holds: schemas, since: 7},

	"properties":            {holds: namedSchemas, checks: "object"},
	"patternProperties":     {holds: namedSchemas, checks: "object"},
	"dependencies":          {holds: namedSchemas, checks: "object"},
	"dependentSchemas":      {holds: namedSchemas, checks: "object", since: 2019},
	"dependentRequired":     {checks: "object", since: 2019},
	"additionalProperties":  {holds: schemas, checks: "object"},
	"unevaluatedProperties": {holds: schemas, checks: "object", since: 2019},
	"propertyNames":         {holds: schemas, checks: "object", since: 6},
	"required":              {checks: "object"},
	"minProperties":         {checks: "object"},
	"maxProperties":         {checks: "object"},

	"items":            {holds: schemas, checks: "array"},
	"prefixItems":      {holds: schemas, checks: "array", since: 2020},
	"additionalItems":  {holds: schemas, checks: "array"},
	"unevaluatedItems": {holds: schemas, checks: "array", since: 2019},
	"contains":         {holds: schemas, checks: "array", since: 6},
	"minContains":      {checks: "array", since: 2019},
	"maxContains":      {checks: "array", since: 2019},
	"minItems":         {checks: "array"},
	"maxItems":         {checks: "array"},
	"uniqueItems":      {checks: "array"},

	"minLength": {checks: "string"}, "maxLength": {checks: "string"}, "pattern": {checks: "string"},

	"minimum": {checks: "number"}, "exclusiveMinimum": {checks: "number"}, "multipleOf": {checks: "number"},
	"maximum": {checks: "number"}, "exclusiveMaximum": {checks: "number"},

	"title": {}, "description": {}, "default": {}, "examples": {}, "deprecated": {}, "readOnly": {}, "writeOnly": {},
	"contentEncoding": {}, "contentMediaType": {}, "contentSchema": {holds: schemas},

	// OpenAPI adds these.
	"nullable": {}, "example": {}, "discriminator": {}, "externalDocs": {}, "xml": {}, "components": {},
}
