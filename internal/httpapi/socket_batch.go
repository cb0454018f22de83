package httpapi

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// batchBytes is how much may wait to be sent before the writer has to wait too.
	batchBytes = 16 << 10
	// frameBufferBytes replaces net/http's 4 KiB, since a batch does the buffering.
	frameBufferBytes = 512
	// closeTimeout is how long a connection that is being closed has to take its last batch.
	closeTimeout = time.Second
)

// batches are pooled, so that an idle connection holds none.
var batches = sync.Pool{New: func() any { return new([]byte) }}

// batchingConn sends together the messages that are written while it is sending or waiting for a core.
// The WebSocket library would make a system call for each. It never waits for a batch to fill.
// A write that fails, or outlasts the time-out, closes the connection.
type batchingConn struct {
	net.Conn
	timeout time.Duration
	// sending is held from taking a batch until it is sent, which keeps batches in order.
	sending sync.Mutex

	mu    sync.Mutex
	batch *[]byte
}

// Write must not be called concurrently.
func (c *batchingConn) Write(data []byte) (int, error) {
	if len(data) >= batchBytes {
		return len(data), c.flush(data)
	}
	c.mu.Lock()
	first := c.batch == nil
	if first {
		c.batch = batches.Get().(*[]byte)
	}
	*c.batch = append(*c.batch, data...)
	full := len(*c.batch) >= batchBytes
	c.mu.Unlock()
	if full {
		return len(data), c.flush(nil)
	}
	if first {
		go func() { _ = c.flush(nil) }()
	}
	return len(data), nil
}

// flush sends the batch, and then more.
func (c *batchingConn) flush(more []byte) (err error) {
	c.sending.Lock()
	defer c.sending.Unlock()
	c.mu.Lock()
	batch := c.batch
	c.batch = nil
	c.mu.Unlock()
	if batch != nil {
		err = c.send(*batch)
		*batch = (*batch)[:0]
		batches.Put(batch)
	}
	if err == nil && len(more) > 0 {
		err = c.send(more)
	}
	return err
}

func (c *batchingConn) send(data []byte) error {
	_ = c.SetWriteDeadline(time.Now().Add(c.timeout))
	_, err := c.Conn.Write(data)
	if err != nil {
		_ = c.Conn.Close()
	}
	return err
}

// Close first sends what is left, which may end with a close frame.
func (c *batchingConn) Close() error {
	defer time.AfterFunc(closeTimeout, func() { _ = c.Conn.Close() }).Stop()
	_ = c.flush(nil)
	return c.Conn.Close()
}

// batchingHijacker gives the WebSocket library a batchingConn.
type batchingHijacker struct {
	http.ResponseWriter
	timeout time.Duration
}

func (h batchingHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	batching := &batchingConn{Conn: conn, timeout: h.timeout}
	return batching, bufio.NewReadWriter(buffers.Reader, bufio.NewWriterSize(batching, frameBufferBytes)), nil
}
