package httpapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/quorate-project/quorate/internal/document"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
)

const (
	// maxAnonymousBytes is all that is read from a caller with no viewer: enough for introspection or connection_init.
	maxAnonymousBytes = 64 << 10
	// envelopeDepth allows for the message, variables and input objects around a JSON value at the depth limit.
	// The value itself is checked exactly where it is stored.
	envelopeDepth = 10

	// What decoding takes in memory, roughly: a byte is read, buffered and copied into a string.
	memoryPerByte, memoryPerValue, memoryPerObject = 3, 48, 336
)

// params is a GraphQL request as every transport carries it.
type params struct {
	Query         string         `json:"query"`
	OperationName string         `json:"operationName"`
	Variables     map[string]any `json:"variables"`
	Extensions    map[string]any `json:"extensions"`
}

// request is one operation on its way from a transport to its answer.
type request struct {
	id        string
	transport string
	header    http.Header
	caller    caller
	params    params
	memory    reservation
	// bodyLeft is true when the client may still be sending a body that was refused.
	bodyLeft bool

	// Set by prepare.
	operation *document.Operation
	variables map[string]any
}

func (s *Server) newRequest(id, transport string, header http.Header) *request {
	return &request{id: id, transport: transport, header: header, memory: reservation{pool: &s.admission.memory}}
}

var errTooLarge = errors.New("too large")

// readAtMost reads all of a body or message, or returns errTooLarge.
// Memory grows with the bytes that arrive, not with the length that was announced.
func readAtMost(from io.Reader, announced int64, limit int, memory *reservation) ([]byte, error) {
	if announced > int64(limit) {
		return nil, errTooLarge
	}
	text := make([]byte, 0, min(max(announced+1, 512), 32<<10))
	for {
		n, err := from.Read(text[len(text):cap(text)])
		if text = text[:len(text)+n]; len(text) > limit {
			return nil, errTooLarge
		}
		if full := memory.grow(n * memoryPerByte); full != nil {
			return nil, full
		}
		if err == io.EOF {
			return text, nil
		} else if err != nil {
			return nil, err
		}
		if len(text) == cap(text) {
			text = slices.Grow(text, min(len(text), limit+1-len(text)))
		}
	}
}

// decodeJSON decodes text with exact numbers, once it is known not to be too deep or too large for the moment.
func (s *Server) decodeJSON(what string, text []byte, into any, memory *reservation) error {
	objects := bytes.Count(text, []byte("{"))
	arrays := bytes.Count(text, []byte("["))
	if deepest := s.config.MaxJSONDepth + envelopeDepth; objects+arrays > deepest {
		if depth := jsontext.Value(text).Depth(); depth > deepest {
			return limits.Exceeded("max-json-depth", s.config.MaxJSONDepth, "%s is nested %d deep", what, depth)
		}
	}
	if err := memory.grow(objects*memoryPerObject + (arrays+bytes.Count(text, []byte(",")))*memoryPerValue); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return malformed("%s must be one JSON object, not a JSON %s", what, mismatch.Value)
		}
		return malformed("%q cannot be a JSON %s", mismatch.Field, mismatch.Value)
	}
	if err == io.EOF {
		return malformed("%s is empty; send JSON such as {\"query\": \"{ __typename }\"}", what)
	} else if err != nil {
		return malformed("%s is not JSON: %v", what, err)
	}
	if len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return malformed("%s has more text after its JSON", what)
	}
	return nil
}

// decodeURL reads the parameters of a GET request.
func (s *Server) decodeURL(rawQuery string, r *request) error {
	values, err := url.ParseQuery(rawQuery)
	if err != nil {
		return malformed("the URL's query string is malformed: %v", err)
	}
	r.params.Query, r.params.OperationName = values.Get("query"), values.Get("operationName")
	for name, into := range map[string]*map[string]any{"variables": &r.params.Variables, "extensions": &r.params.Extensions} {
		if text := values.Get(name); text != "" {
			if err := s.decodeJSON(name, []byte(text), into, &r.memory); err != nil {
				return err
			}
		}
	}
	return nil
}

// malformed refuses what is not a GraphQL request at all.
func malformed(format string, args ...any) error {
	return withStatus(http.StatusBadRequest, fault.New(fault.InvalidInput, format, args...))
}
