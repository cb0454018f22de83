package httpapi

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"runtime"
	"strings"

	"github.com/quorate-project/quorate/internal/document"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/lru"
)

const (
	documentCacheBytes  = 16 << 20
	persistedCacheBytes = 8 << 20
	// leastCached is how many entries a cache must have room for. A larger entry is not kept, since it would push out many others.
	leastCached = 8
	// persistedEntryBytes is roughly what a persisted query takes besides its text.
	persistedEntryBytes = 200
	// largeDocumentBytes is the size from which documents take turns to be compiled.
	largeDocumentBytes = 8 << 10

	// persistedQueryNotFound is the code on which clients send the document behind a hash.
	persistedQueryNotFound fault.Code = "PERSISTED_QUERY_NOT_FOUND"
)

// documents remembers compiled documents by their text, and persisted queries by their hash.
type documents struct {
	compiler  *document.Compiler
	admission *admission
	compiled  *lru.Cache[string, *document.Document]
	persisted *lru.Cache[string, string]
	turns     chan struct{}
}

func newDocuments(config Config, admission *admission) *documents {
	return &documents{
		compiler: &document.Compiler{Schema: config.Schema.Schema(), Limits: document.Limits{
			Tokens: config.MaxQueryTokens, Depth: config.MaxQueryDepth, Selections: config.MaxSelections,
			RequestBytes: config.MaxRequestBytes, PageSize: config.MaxPageSize,
		}},
		admission: admission,
		compiled:  lru.New[string, *document.Document](documentCacheBytes),
		persisted: lru.New[string, string](persistedCacheBytes),
		turns:     make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
	}
}

// find returns the operation that a request names.
func (d *documents) find(ctx context.Context, p *params) (*document.Operation, error) {
	text, err := d.text(p)
	if err != nil {
		return nil, err
	}
	doc, ok := d.compiled.Get(text)
	if !ok {
		if doc, err = d.compileInTurn(ctx, text); err != nil {
			return nil, err
		}
	}
	return doc.Operation(p.OperationName)
}

// text returns the request's document, following the protocol of automatic persisted queries.
func (d *documents) text(p *params) (string, error) {
	extension := p.Extensions["persistedQuery"]
	if extension == nil {
		if p.Query == "" {
			return "", malformed("the request has no query")
		}
		return p.Query, nil
	}
	fields, _ := extension.(map[string]any)
	hash, _ := fields["sha256Hash"].(string)
	if fields["version"] != json.Number("1") || hash == "" {
		return "", malformed("extensions.persistedQuery needs version 1 and a sha256Hash")
	}
	hash = strings.ToLower(hash)
	if p.Query == "" {
		if text, ok := d.persisted.Get(hash); ok {
			return text, nil
		}
		return "", fault.New(persistedQueryNotFound, "PersistedQueryNotFound")
	}
	if sum := sha256.Sum256([]byte(p.Query)); hex.EncodeToString(sum[:]) != hash {
		return "", malformed("extensions.persistedQuery.sha256Hash is not the SHA-256 of the query")
	}
	if size := len(p.Query) + persistedEntryBytes; size <= persistedCacheBytes/leastCached {
		d.persisted.Put(hash, p.Query, size)
	}
	return p.Query, nil
}

// compileInTurn leaves half of the cores to other work, however many large documents arrive.
func (d *documents) compileInTurn(ctx context.Context, text string) (*document.Document, error) {
	if len(text) < largeDocumentBytes {
		return d.compile(text)
	}
	if err := d.admission.requests.enter(); err != nil {
		return nil, err
	}
	defer d.admission.requests.leave()
	select {
	case d.turns <- struct{}{}:
		defer func() { <-d.turns }()
		return d.compile(text)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (d *documents) compile(text string) (*document.Document, error) {
	doc, err := d.compiler.Compile(text)
	if err == nil && doc.Size <= documentCacheBytes/leastCached {
		d.compiled.Put(text, doc, doc.Size)
	}
	return doc, err
}
