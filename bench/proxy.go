package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// The messages of PostgreSQL's protocol that the proxy looks for.
const (
	messageQuery   = 'Q'
	messageExecute = 'E'
	messageSync    = 'S'
	messageReady   = 'Z'
)

// sqlCount is statements, and the time from each round trip's last message to the end of its answer.
type sqlCount struct {
	statements int64
	busy       time.Duration
}

// proxy stands on loopback between one replica and PostgreSQL, and counts.
type proxy struct {
	statements, busy atomic.Int64
}

func (p *proxy) count() sqlCount { return sqlCount{p.statements.Load(), time.Duration(p.busy.Load())} }

func (p *proxy) since(earlier sqlCount) sqlCount {
	now := p.count()
	return sqlCount{now.statements - earlier.statements, now.busy - earlier.busy}
}

// addCountedReplica starts a replica whose SQL goes through a new proxy, without TLS.
func (l *lab) addCountedReplica(ctx context.Context, s *site) (*server, *proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, err
	}
	l.onClose(func() { _ = listener.Close() })
	config, p := s.database.pool.Config().ConnConfig, &proxy{}
	network, address := pgconn.NetworkAddress(config.Host, config.Port)
	go func() {
		for {
			front, err := listener.Accept()
			if err != nil {
				return
			}
			go p.relay(front, network, address)
		}
	}()

	detour := database{url: s.database.url}
	detour.url.Host = listener.Addr().String()
	host, port, _ := net.SplitHostPort(detour.url.Host)
	if err := l.addReplica(ctx, s, detour.urlWith(map[string]string{"host": host, "port": port, "sslmode": "disable"})); err != nil {
		return nil, nil, err
	}
	return s.servers[len(s.servers)-1], p, nil
}

func (p *proxy) relay(front net.Conn, network, address string) {
	defer front.Close()
	back, err := net.Dial(network, address)
	if err != nil {
		return
	}
	defer back.Close()
	if err := copyBody(back, front); err != nil { // The start-up message has no type.
		return
	}
	var asked atomic.Pointer[time.Time]
	go func() {
		defer front.Close()
		copyMessages(front, back, func(kind byte) {
			if kind != messageReady {
				return
			}
			if at := asked.Swap(nil); at != nil {
				p.busy.Add(int64(time.Since(*at)))
			}
		})
	}()
	copyMessages(back, front, func(kind byte) {
		if kind == messageQuery || kind == messageExecute {
			p.statements.Add(1)
		}
		if kind == messageQuery || kind == messageSync {
			asked.Store(new(time.Now()))
		}
	})
}

// copyMessages shows each message's type to see before it passes it on, until either side closes.
func copyMessages(to io.Writer, from io.Reader, see func(kind byte)) {
	const bufferBytes = 256 << 10
	reader, writer := bufio.NewReaderSize(from, bufferBytes), bufio.NewWriterSize(to, bufferBytes)
	for {
		kind, err := reader.ReadByte()
		if err != nil {
			return
		}
		see(kind)
		if writer.WriteByte(kind) != nil || copyBody(writer, reader) != nil || reader.Buffered() == 0 && writer.Flush() != nil {
			return
		}
	}
}

// copyBody copies a length, which counts itself, and that many bytes.
func copyBody(to io.Writer, from io.Reader) error {
	var length [4]byte
	if _, err := io.ReadFull(from, length[:]); err != nil {
		return err
	}
	if _, err := to.Write(length[:]); err != nil {
		return err
	}
	_, err := io.CopyN(to, from, int64(binary.BigEndian.Uint32(length[:]))-int64(len(length)))
	return err
}
