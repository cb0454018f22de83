// Package ui serves the console and GraphiQL from assets embedded in the binary.
// A binary built without them serves a stand-in for each.
package ui

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql/playground"
)

//go:embed all:dist
var embedded embed.FS

//go:embed no-console.html
var noConsole []byte

// Console serves the console, mounted at "/". Its pages may connect to this server and to the
// given origins, which are the OpenID Connect issuer's.
func Console(connectTo ...string) http.Handler { return console(built("console"), connectTo) }

// GraphiQL serves GraphiQL, mounted at "/graphiql" and "/graphiql/".
func GraphiQL() http.Handler { return graphiQL(built("graphiql")) }

// Built reports whether the binary holds both the console and GraphiQL, and not their stand-ins.
func Built() bool { return hasIndex(built("console")) && hasIndex(built("graphiql")) }

func console(files fs.FS, connectTo []string) http.Handler {
	s := newSite(files, "")
	if s.index == nil {
		s.index = noConsole
	}
	s.policy = basePolicy + "; style-src 'self' 'nonce-" + noncePlaceholder + "'; connect-src " +
		strings.Join(append([]string{"'self'"}, origins(connectTo)...), " ")
	return s
}

func graphiQL(files fs.FS) http.Handler {
	if !hasIndex(files) {
		return playground.Handler("Quorate", "/graphql")
	}
	s := newSite(files, "/graphiql")
	// GraphiQL's dialogs add style elements that carry no nonce.
	s.policy = basePolicy + "; style-src 'self' 'unsafe-inline'; connect-src 'self'"
	return s
}

func built(name string) fs.FS {
	files, _ := fs.Sub(embedded, "dist/"+name) // fails only for a malformed path
	return files
}

func hasIndex(files fs.FS) bool {
	_, err := fs.Stat(files, indexName)
	return err == nil
}
