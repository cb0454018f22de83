package ui

import (
	"bytes"
	"crypto/rand"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

const (
	indexName        = "index.html"
	noncePlaceholder = "__CSP_NONCE__"
	// hashedFolder is where Vite puts files whose names change with their content.
	hashedFolder = "assets/"
	basePolicy   = "default-src 'none'; script-src 'self'; worker-src 'self'; manifest-src 'self'; img-src 'self' data:; " +
		"font-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

// site serves a single-page application: its files, and its page for any other path.
type site struct {
	files  fs.FS
	prefix string
	index  []byte
	policy string
}

func newSite(files fs.FS, prefix string) *site {
	index, err := fs.ReadFile(files, indexName)
	if err != nil {
		index = nil
	}
	return &site{files: files, prefix: prefix, index: index}
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "This address serves pages. The API is at /graphql.", http.StatusMethodNotAllowed)
		return
	}
	name := strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, s.prefix), "/")
	hashed := strings.HasPrefix(name, hashedFolder)
	if info, err := fs.Stat(s.files, name); err == nil && !info.IsDir() && name != indexName {
		header.Set("Cache-Control", "no-cache")
		if hashed {
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		http.ServeFileFS(w, r, s.files, name)
	} else if hashed {
		http.NotFound(w, r)
	} else {
		s.servePage(w)
	}
}

// servePage is never cached, as its nonce is good for one page.
func (s *site) servePage(w http.ResponseWriter) {
	nonce := rand.Text()
	header := w.Header()
	header.Set("Content-Security-Policy", strings.ReplaceAll(s.policy, noncePlaceholder, nonce))
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "no-referrer")
	_, _ = w.Write(bytes.ReplaceAll(s.index, []byte(noncePlaceholder), []byte(nonce)))
}

var plainOrigin = regexp.MustCompile(`^https?://[\w.:\[\]-]+$`)

// origins reduces URLs to their origins, and drops whatever could add to a policy more than one host.
func origins(urls []string) []string {
	var kept []string
	for _, text := range urls {
		if parsed, err := url.Parse(text); err == nil {
			if origin := parsed.Scheme + "://" + parsed.Host; plainOrigin.MatchString(origin) {
				kept = append(kept, origin)
			}
		}
	}
	return kept
}
