package main

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/tidwall/gjson"
	"github.com/valyala/fasthttp"
)

const (
	maxConnections = 1024
	requestTimeout = time.Minute
)

// client calls one server as one member, over keep-alive connections.
type client struct {
	server *server
	http   *fasthttp.HostClient
	bearer string
}

func newClient(s *server, token string) *client {
	return &client{s, &fasthttp.HostClient{Addr: s.address, MaxConns: maxConnections, MaxIdleConnDuration: time.Minute}, "Bearer " + token}
}

// through returns the same member's client for another replica.
func (c *client) through(s *server) *client {
	other := newClient(s, "")
	other.bearer = c.bearer
	return other
}

// object is a JSON object, such as an operation's variables.
type object = map[string]any

// operation is the start of a request's body, up to its variables, so that a hot loop encodes it once.
type operation string

func prepare(document string) operation {
	quoted, _ := json.Marshal(document)
	return operation(`{"query":` + string(quoted) + `,"variables":`)
}

// with finishes the body with variables that are written as JSON by a format.
func (o operation) with(format string, args ...any) []byte {
	body := append(make([]byte, 0, len(o)+256), o...)
	return append(fmt.Appendf(body, format, args...), '}')
}

func requestBody(document string, variables object) []byte {
	body, _ := json.Marshal(object{"query": document, "variables": variables})
	return body
}

// call is for the requests that are not timed.
func (c *client) call(document string, variables object) (gjson.Result, error) {
	return c.post(requestBody(document, variables))
}

// post returns the answer's data. An answer with any error fails the measurement.
func (c *client) post(body []byte) (gjson.Result, error) {
	data, _, err := c.timedPost(body)
	return data, err
}

// timedPost also returns the time from sending the request to the answer's last byte.
func (c *client) timedPost(body []byte) (gjson.Result, time.Duration, error) {
	request, response := fasthttp.AcquireRequest(), fasthttp.AcquireResponse()
	defer fasthttp.ReleaseRequest(request)
	defer fasthttp.ReleaseResponse(response)
	request.Header.SetMethod(fasthttp.MethodPost)
	request.Header.SetContentType("application/json")
	request.Header.Set("Authorization", c.bearer)
	request.SetRequestURI("/graphql")
	request.SetHost(c.server.address)
	request.SetBodyRaw(body)
	began := time.Now()
	if err := c.http.DoTimeout(request, response, requestTimeout); err != nil {
		return gjson.Result{}, 0, err
	}
	took := time.Since(began)

	var data gjson.Result
	failed := response.StatusCode() != fasthttp.StatusOK
	gjson.Parse(string(response.Body())).ForEach(func(key, value gjson.Result) bool {
		if key.Str == "data" {
			data = value
		}
		failed = failed || key.Str == "errors"
		return true
	})
	if failed || !data.IsObject() {
		return data, 0, fmt.Errorf("the server answered %d %.400s to %.200s", response.StatusCode(), response.Body(), body)
	}
	return data, took, nil
}
