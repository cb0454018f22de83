// Command generate runs gqlgen, and makes the code that it writes resolve an answer in one goroutine.
//
// gqlgen starts a goroutine for each list element and each resolver field, so that
// loaders can collect their keys. Ours know their batches beforehand and gain nothing by it.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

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
	return listsInTurn(cfg.Exec.DirName)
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

// listsInTurn swaps one function for another of the same signature, since gqlgen has no setting for it.
func listsInTurn(dir string) error {
	paths, err := filepath.Glob(filepath.Join(dir, "*.generated.go"))
	if err != nil {
		return err
	}
	swapped := false
	for _, path := range paths {
		code, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		edited := strings.ReplaceAll(string(code), "graphql.MarshalSliceConcurrently(", "marshalInTurn(")
		swapped = swapped || edited != string(code)
		if err := os.WriteFile(path, []byte(edited), 0o644); err != nil {
			return err
		}
	}
	if !swapped {
		return fmt.Errorf("gqlgen no longer calls MarshalSliceConcurrently in %s; see how it marshals lists now", dir)
	}
	return nil
}
