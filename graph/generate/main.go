// Command generate runs gqlgen, and makes the code that it writes resolve an answer in one goroutine.
//
// gqlgen starts a goroutine for each list element and each resolver field, so that
// loaders can collect their keys. Ours know their batches beforehand and gain nothing by it.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/99designs/gqlgen/api"
	"github.com/99designs/gqlgen/codegen"
	"github.com/99designs/gqlgen/codegen/config"
)

func main() {
	log.SetOutput(io.Discard) // gqlgen logs every field that it binds to a resolver.
	if err := generate(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate() error {
	cfg, err := config.LoadConfigFromDefaultLocations()
	if err != nil {
		return err
	}
	if err := api.Generate(cfg, api.AddPlugin(fieldsInTurn{})); err != nil {
		return err
	}
	return lighten(cfg.Exec.DirName)
}

// fieldsInTurn treats every type's fields as gqlgen treats a mutation's.
type fieldsInTurn struct{}

func (fieldsInTurn) Name() string { return "fields in turn" }

func (fieldsInTurn) GenerateCode(data *codegen.Data) error {
	for _, object := range data.Objects {
		object.DisableConcurrency = true
	}
	return nil
}

// swaps maps calls in gqlgen's output to their stand-ins in graph/generated. gqlgen has no setting for them.
// A swap stays only while it pays. The figures are gqlgen's and then ours, from
// `go test ./graph/generated -run '^$' -bench Swaps -cpu 1`. Times vary with the machine; allocations do not.
var swaps = map[string]string{
	// A list of 50: 253 allocations to 2, and about a twentieth of the time.
	"graphql.MarshalSliceConcurrently(": "marshalInTurn(",
	// A leaf field: 5 allocations to none, and about a twentieth of the time.
	// Reusing contexts and arguments for the other fields took a fifth off the CPU for a page of 100 runs.
	"graphql.ResolveField(": "resolveField(",
	// Every object, for a @defer that cannot occur: 5 allocations to none.
	"graphql.NewDeferredGroup(ctx)": "nothingDeferred()",
	// Writing an object of 4 fields: 8 allocations to 1, and about a fifth of the time.
	"graphql.NewFieldSet(": "newObject(",
}

// lighten makes the swaps, and fails if gqlgen no longer writes one of the calls.
func lighten(dir string) error {
	unseen := maps.Clone(swaps)
	paths, err := filepath.Glob(filepath.Join(dir, "*.generated.go"))
	if err != nil {
		return err
	}
	for _, path := range paths {
		code, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		for theirs, ours := range swaps {
			if bytes.Contains(code, []byte(theirs)) {
				code = bytes.ReplaceAll(code, []byte(theirs), []byte(ours))
				delete(unseen, theirs)
			}
		}
		if err := os.WriteFile(path, code, 0o644); err != nil {
			return err
		}
	}
	if len(unseen) > 0 {
		return fmt.Errorf("gqlgen no longer writes %v; see what it calls now", slices.Sorted(maps.Keys(unseen)))
	}
	return nil
}
