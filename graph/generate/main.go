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

// lighten swaps some of gqlgen's calls for those in generated/lean.go and write.go, since it has no setting for them.
func lighten(dir string) error {
	swaps := map[string]string{
		"graphql.MarshalSliceConcurrently(": "marshalInTurn(",
		"graphql.ResolveField(":             "resolveField(",
		"graphql.NewDeferredGroup(ctx)":     "nothingDeferred()",
		"graphql.NewFieldSet(":              "newObject(",
		"graphql.MarshalString(":            "marshalText(",
		"graphql.MarshalID(":                "marshalText(",
	}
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
