package trigger

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
)

// The refusals of a delivery that has nothing wrong with it.
var (
	errPing      = errors.New("GitHub sent a ping, and its signature was right")
	errUnmatched = errors.New("the trigger's `when` was false")
)

// Ignored reports whether a refusal only means that the delivery asks for no run.
func Ignored(refusal error) bool {
	return errors.Is(refusal, errPing) || errors.Is(refusal, errUnmatched)
}

// inputOf returns the run's input for a verified body, or why there is to be no run.
func inputOf(declared *definition.Trigger, header http.Header, body []byte, bounds limits.Limits) (jsontext.Value, error) {
	if declared.Webhook == definition.GitHubSender {
		if header.Get("X-GitHub-Event") == "ping" {
			return nil, errPing
		}
		body = unwrapForm(body)
	}
	text := jsontext.Value(bytes.TrimPrefix(body, []byte("\ufeff")))
	if depth := text.Depth(); depth > bounds.JSONDepth {
		return nil, limits.Exceeded("max-json-depth", bounds.JSONDepth, "the body is nested %d deep", depth)
	}
	if !utf8.Valid(text) {
		return nil, fault.New(fault.ParseFailed, "the body is not JSON: it is not UTF-8")
	}
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		return nil, fault.New(fault.ParseFailed, "the body is not JSON: %v", err)
	}
	// The condition and the input come from one reading, so that a repeated key cannot show each a different value.
	decoded, err := text.Decode()
	if err != nil {
		return nil, fault.New(fault.ParseFailed, "the body is not JSON: %v", err)
	}
	text = jsontext.Must(decoded)
	if declared.When != nil {
		switch holds, err := declared.When.Eval(decoded, readableHeaders(header)); {
		case err != nil:
			return nil, errUnevaluated(err)
		case !holds:
			return nil, errUnmatched
		}
	}
	input, found := text.At(declared.FromBody)
	if !found {
		return nil, fault.New(fault.InvalidInput, "the body has nothing at %s, where the trigger's from_body points", declared.FromBody)
	}
	return input, nil
}

// errUnevaluated replaces the usual advice for a missing key, which is about a schema that a body does not have.
func errUnevaluated(err error) error {
	reason := err.Error()
	if missing, _, _ := strings.Cut(reason, "; "); strings.HasPrefix(missing, "no such key") {
		reason = missing + "; correct the name or, if only some deliveries have it, test for it first with has()"
	}
	return fault.New(fault.InvalidInput, "the trigger's `when` cannot be evaluated on this delivery: %s", reason)
}

// unwrapForm returns the JSON in GitHub's form encoding, and any other body as it is.
// It goes by the body, since the signature does not cover the Content-Type.
func unwrapForm(body []byte) []byte {
	if bytes.HasPrefix(body, []byte("payload=")) {
		if form, err := url.ParseQuery(string(body)); err == nil {
			return []byte(form.Get("payload"))
		}
	}
	return body
}

// readableHeaders leaves out credentials, since an error in a condition may quote a value.
func readableHeaders(header http.Header) map[string]any {
	readable := make(map[string]any, len(header))
	for name, values := range header {
		name = strings.ToLower(name)
		if !strings.HasSuffix(name, "authorization") && !strings.Contains(name, "signature") && name != "cookie" {
			readable[name] = limits.Storable(strings.Join(values, ", "))
		}
	}
	return readable
}
