package model

// ExactValue is a value as JSON text, with the schema of the input or output that holds it at Pointer.
type ExactValue struct {
	JSON       string
	SchemaText *string
	Pointer    string
}
