package client

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/Khan/genqlient/graphql"
)

// silenceTimeout drops a stream that has sent nothing, not even a keep-alive, for this long.
const silenceTimeout = 60 * time.Second

// subscribe runs a subscription over server-sent events. It calls opened once the server
// has accepted the stream, then receive with each result until that returns false.
// It returns nil if receive stopped it or the server completed it.
func subscribe[T any](ctx context.Context, c *Client, request *graphql.Request, opened func(), receive func(*T) bool) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(silenceTimeout, cancel)
	defer silence.Stop()

	response, err := c.post(ctx, request, "text/event-stream")
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK || !strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		if err := c.read(response, nil); err != nil {
			return err
		}
		return c.statusError(response)
	}
	opened()

	lines := bufio.NewReader(response.Body)
	for {
		silence.Reset(silenceTimeout)
		name, data, err := readEvent(lines)
		silence.Stop()
		switch {
		case err != nil:
			return c.unanswered(err)
		case name == "complete":
			return nil
		case len(data) == 0:
			continue
		}
		var reply envelope
		if err := json.Unmarshal(data, &reply); err != nil {
			return c.unanswered(err)
		}
		var result T
		if err := reply.open(&result); err != nil {
			return err
		}
		if !receive(&result) {
			return nil
		}
	}
}

// readEvent reads up to the next blank line. A keep-alive has no name and no data.
func readEvent(lines *bufio.Reader) (name string, data []byte, err error) {
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return "", nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return "", nil, err
		}
		line = bytes.TrimRight(line, "\r\n")
		if len(line) == 0 {
			return name, bytes.TrimSpace(data), nil
		}
		switch field, value, _ := bytes.Cut(line, []byte(":")); string(field) {
		case "event":
			name = string(bytes.TrimSpace(value))
		case "data":
			data = append(append(data, value...), '\n')
		}
	}
}
