package workflow_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/member"
	"github.com/quorate-project/quorate/internal/workflow"
)

const marker = `"marker"`

// eachText visits the stored fields that can hold text. With fill, it first gives each nil pointer and list an element.
func eachText(value reflect.Value, path string, fill bool, visit func(path string, text reflect.Value)) {
	switch kind := value.Kind(); {
	case kind == reflect.String || value.Type() == reflect.TypeFor[jsontext.Value]():
		visit(path, value)
	case kind == reflect.Pointer:
		if fill {
			value.Set(reflect.New(value.Type().Elem()))
		}
		if !value.IsNil() {
			eachText(value.Elem(), path, fill, visit)
		}
	case kind == reflect.Slice:
		if fill {
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		}
		for i := range value.Len() {
			eachText(value.Index(i), path, fill, visit)
		}
	case kind == reflect.Struct:
		for field, inner := range value.Fields() {
			if field.IsExported() && field.Tag.Get("json") != "-" {
				eachText(inner, path+"."+field.Name, fill, visit)
			}
		}
	}
}

// surviving marks every text of a part, redacts it, and lists the fields that still have the marker.
func surviving[T any](redact func(T) T) (paths []string) {
	var part T
	name := reflect.TypeFor[T]().Name()
	eachText(reflect.ValueOf(&part).Elem(), name, true, func(_ string, text reflect.Value) { text.Set(reflect.ValueOf(marker).Convert(text.Type())) })
	eachText(reflect.ValueOf(redact(part)), name, false, func(path string, text reflect.Value) {
		if text.Convert(reflect.TypeFor[string]()).String() == marker {
			paths = append(paths, path)
		}
	})
	return paths
}

func TestRedactionDecidesEveryStoredText(t *testing.T) {
	// These hold the values of enums, digests, and names from the catalog. Each stands for the fields within it too.
	kept := strings.Fields(`
		Run.Status Run.Priority Run.Lineage Run.Slot.State Run.FixedOutcome Run.Trigger Run.Unseated.Role
		Step.Status Step.Given.Name Step.Given.Source Step.Given.FromStep Step.Digest Step.Exclusions Step.Closed Step.DataRules Step.Inbox.Kind
		Attempt.Status Item.Status`)
	for _, field := range strings.Fields("SeatRole DeciderType Via Verdict SubjectDigest SupersededBy") {
		kept = append(kept, "Decision."+field, "Step.CarriedVotes."+field)
	}
	redaction := workflow.Redaction{By: &member.Member{}}
	run := func(run workflow.Run) workflow.Run {
		run, _ = redaction.Run(run)
		return run
	}
	left := slices.Concat(surviving(run), surviving(redaction.Step), surviving(redaction.Attempt), surviving(redaction.Decision), surviving(redaction.Item))
	within := func(path, field string) bool { return strings.HasPrefix(path+".", field+".") }
	for _, path := range left {
		if !slices.ContainsFunc(kept, func(field string) bool { return within(path, field) }) {
			t.Errorf("%s survives a redaction: blank it, or list it here if it never holds users' text", path)
		}
	}
	for _, field := range kept {
		if !slices.ContainsFunc(left, func(path string) bool { return within(path, field) }) {
			t.Errorf("%s was erased", field)
		}
	}
}
