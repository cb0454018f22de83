package httpapi

import (
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/limits"
)

const (
	// compressFrom is the size below which compressing an answer costs more than it saves.
	compressFrom = 4 << 10
	// writeChunk is how much of an answer a client must take within write-timeout.
	writeChunk = 1 << 20
	// discardTimeout is how long the rest of a refused body is read and thrown away.
	discardTimeout = 5 * time.Second
)

func newCompressor() func(http.Handler) http.HandlerFunc {
	// This fails only for an option out of range. Zstandard is off for the memory that its encoders keep.
	wrap, _ := gzhttp.NewWrapper(gzhttp.MinSize(compressFrom), gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false))
	return wrap
}

// serveGraphQL follows the GraphQL over HTTP specification.
func (s *Server) serveGraphQL(w http.ResponseWriter, httpRequest *http.Request) {
	ctx, header := httpRequest.Context(), httpRequest.Header
	r := s.newRequest(requestID(header), "http", header)
	defer r.memory.release()
	w.Header()[requestIDHeader] = []string{r.id}
	if upgrade := header["Upgrade"]; upgrade != nil && strings.EqualFold(upgrade[0], "websocket") {
		s.serveSocket(w, httpRequest, r)
		return
	}

	accepted := negotiate(header["Accept"])
	var response *graphql.Response
	err := s.receive(httpRequest, accepted, r)
	if err == nil {
		err = s.prepare(ctx, r)
	}
	if err == nil {
		err = fitsTransport(httpRequest.Method, accepted, r)
	}
	// A client that takes both JSON and events gets events only for a subscription.
	if accepted.events && (accepted.json == "" || err == nil && r.isSubscription()) && (err == nil || statusOf(err) == 0) {
		if err = s.serveSSE(w, httpRequest, r, err); err == nil {
			return
		}
	}
	if err == nil {
		response, err = s.run(ctx, r)
	}
	if err != nil {
		s.refuse(w, httpRequest, accepted, r, err)
		return
	}
	s.answer(w, httpRequest, accepted, http.StatusOK, response)
}

// receive fills in who is calling and what they ask.
func (s *Server) receive(httpRequest *http.Request, accepted acceptance, r *request) error {
	method := httpRequest.Method
	if method != http.MethodPost && method != http.MethodGet {
		return withStatus(http.StatusMethodNotAllowed, fault.New(fault.InvalidInput, "send GraphQL with POST, or a query with GET"))
	}
	if accepted.json == "" && !accepted.events {
		return withStatus(http.StatusNotAcceptable, fault.New(fault.InvalidInput, "Accept must allow %s, %s or %s", mediaGraphQL, mediaJSON, mediaEvents))
	}
	r.caller = s.identify(httpRequest.Context(), r.header.Get("Authorization"))
	if method == http.MethodGet {
		return s.decodeURL(httpRequest.URL.RawQuery, r)
	}
	if !isJSON(r.header.Get("Content-Type")) {
		return withStatus(http.StatusUnsupportedMediaType, fault.New(fault.InvalidInput, "send the request as UTF-8, with `Content-Type: application/json`"))
	}
	body, err := s.readBody(httpRequest, r)
	if err != nil {
		return err
	}
	return s.decodeJSON("the request", body, &r.params, &r.memory)
}

func (s *Server) readBody(httpRequest *http.Request, r *request) ([]byte, error) {
	limit := s.config.MaxRequestBytes
	if r.caller.err != nil && httpRequest.ContentLength <= int64(limit) {
		limit = min(limit, maxAnonymousBytes)
	}
	body, err := readAtMost(httpRequest.Body, httpRequest.ContentLength, limit, &r.memory)
	r.bodyLeft = errors.Is(err, errTooLarge) || fault.CodeOf(err) == fault.Unavailable
	switch {
	case err == nil || fault.CodeOf(err) != fault.Internal:
		return body, err
	case errors.Is(err, errTooLarge) && limit < s.config.MaxRequestBytes:
		return nil, r.caller.err
	case errors.Is(err, errTooLarge):
		return nil, withStatus(http.StatusRequestEntityTooLarge, limits.Exceeded("max-request-bytes", limit, "the request has too many bytes"))
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, withStatus(http.StatusRequestTimeout,
			fault.New(fault.LimitExceeded, "the request did not arrive within %s (read-timeout)", s.config.ReadTimeout).With("limit", "read-timeout"))
	}
	return nil, malformed("the request's body was cut short")
}

func isJSON(contentType string) bool {
	if contentType == mediaJSON {
		return true
	}
	media, parameters, err := mime.ParseMediaType(contentType)
	charset := strings.ToLower(parameters["charset"])
	return err == nil && media == mediaJSON && (charset == "" || charset == "utf-8" || charset == "utf8")
}

func fitsTransport(method string, accepted acceptance, r *request) error {
	if r.operation.Operation == ast.Mutation && method == http.MethodGet {
		return withStatus(http.StatusMethodNotAllowed, fault.New(fault.InvalidInput, "send a mutation with POST, not GET"))
	}
	if r.isSubscription() && !accepted.events {
		return fault.New(fault.InvalidInput, "a subscription needs a stream: use a WebSocket, or send `Accept: text/event-stream`")
	}
	return nil
}

func (s *Server) refuse(w http.ResponseWriter, httpRequest *http.Request, accepted acceptance, r *request, err error) {
	status := statusOf(err)
	switch status {
	case 0:
		// Clients that know only application/json cannot tell the server's 400 from a proxy's.
		if status = http.StatusOK; accepted.json == mediaGraphQL {
			status = http.StatusBadRequest
		}
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusMethodNotAllowed:
		w.Header().Set("Allow", "GET, POST")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	response := s.refusal(httpRequest.Context(), r, err)
	s.log.DebugContext(httpRequest.Context(), "refused", "requestId", r.id, "status", status, "code", codeOf(response))
	if !r.bodyLeft || httpRequest.ProtoMajor > 1 {
		s.answer(w, httpRequest, accepted, status, response)
		return
	}
	// Many clients send all before they read. Closing on them would show a broken pipe, not the refusal.
	control := http.NewResponseController(w)
	_ = control.EnableFullDuplex()
	w.Header().Set("Connection", "close")
	s.answer(w, httpRequest, accepted, status, response)
	_ = control.Flush()
	_ = control.SetReadDeadline(time.Now().Add(discardTimeout))
	_, _ = io.Copy(io.Discard, httpRequest.Body)
}

func (s *Server) answer(w http.ResponseWriter, httpRequest *http.Request, accepted acceptance, status int, response *graphql.Response) {
	s.metrics.countAnswer(status)
	header := w.Header()
	if accepted.json == mediaGraphQL {
		header["Content-Type"] = []string{mediaGraphQL + "; charset=utf-8"}
	} else {
		header["Content-Type"] = []string{mediaJSON + "; charset=utf-8"}
	}
	if httpRequest.Method == http.MethodGet {
		header.Set("Cache-Control", "no-store")
	}
	control := http.NewResponseController(w)
	head := opening(make([]byte, 0, 8), response)
	write := func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		s.allowWrite(control)
		_, _ = w.Write(head)
		for chunk := range slices.Chunk(response.Data, writeChunk) {
			if _, err := w.Write(chunk); err != nil {
				return
			}
			if len(chunk) == writeChunk {
				s.allowWrite(control)
			}
		}
		_, _ = w.Write([]byte{'}'})
	}
	length := len(head) + len(response.Data) + 1
	header["Content-Length"] = []string{strconv.Itoa(length)}
	if length < compressFrom {
		write(w, httpRequest)
		return
	}
	s.compress(http.HandlerFunc(write))(w, httpRequest)
}

// allowWrite gives the client write-timeout, from now, to take what is written next.
func (s *Server) allowWrite(control *http.ResponseController) {
	_ = control.SetWriteDeadline(time.Now().Add(s.config.WriteTimeout))
}
