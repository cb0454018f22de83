package faults

import (
	"bytes"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
)

// proxy carries loopback connections to one server of the test's, and breaks them on demand.
type proxy struct {
	addr string
	dial func() (net.Conn, error)
	// trap picks the one answer that is dropped, together with its connection.
	trap atomic.Pointer[trap]

	mu     sync.Mutex
	links  map[*link]bool
	frozen bool
}

type link struct {
	near, far net.Conn
	// frozen links stay open and carry nothing, not even the news that one end has closed.
	frozen atomic.Bool
}

type trap struct {
	matches func(answer []byte) bool
	sprung  chan struct{}
}

func newProxy(t *testing.T, dial func() (net.Conn, error)) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	p := &proxy{addr: listener.Addr().String(), dial: dial, links: map[*link]bool{}}
	go func() {
		for near, err := listener.Accept(); !errors.Is(err, net.ErrClosed); near, err = listener.Accept() {
			if err == nil {
				go p.serve(near)
			}
		}
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		p.cut()
	})
	return p
}

// databaseProxy returns a proxy of a database, and the URL that leads through it.
func databaseProxy(t *testing.T, url string) (*proxy, string) {
	config, err := pgconn.ParseConfig(url)
	must(t, err)
	p := newProxy(t, func() (net.Conn, error) { return net.Dial(pgconn.NetworkAddress(config.Host, config.Port)) })
	return p, urlOf(p.addr, config.Database)
}

func urlOf(hosts, database string) string {
	return "postgres://postgres@" + hosts + "/" + database + "?sslmode=disable"
}

func (p *proxy) serve(near net.Conn) {
	far, err := p.dial()
	if err != nil {
		_ = near.Close()
		return
	}
	l := &link{near: near, far: far}
	p.mu.Lock()
	p.links[l] = true
	l.frozen.Store(p.frozen)
	p.mu.Unlock()
	go p.carry(l, near, far)
	p.carry(l, far, near)
}

func (p *proxy) carry(l *link, from, to net.Conn) {
	for buffer := make([]byte, 16<<10); ; {
		n, err := from.Read(buffer)
		if l.frozen.Load() {
			return
		}
		if err != nil || from == l.far && p.springs(buffer[:n]) {
			break
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			break
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.drop(l)
}

func (p *proxy) drop(l *link) {
	_, _ = l.near.Close(), l.far.Close()
	delete(p.links, l)
}

func (p *proxy) springs(answer []byte) bool {
	set := p.trap.Load()
	if set == nil || !set.matches(answer) || !p.trap.CompareAndSwap(set, nil) {
		return false
	}
	close(set.sprung)
	return true
}

// cut closes every connection.
func (p *proxy) cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		p.drop(l)
	}
}

// freeze turns every connection into a black hole for good, and new ones too until thaw.
func (p *proxy) freeze() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.frozen = true
	for l := range p.links {
		l.frozen.Store(true)
	}
}

func (p *proxy) thaw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.frozen = false
}

// loseAnswer cuts the connection of the next answer that has all the marks, before it is
// passed on. The channel is closed once that has happened.
func (p *proxy) loseAnswer(marks ...string) <-chan struct{} {
	set := &trap{sprung: make(chan struct{}), matches: func(answer []byte) bool {
		for _, mark := range marks {
			if !bytes.Contains(answer, []byte(mark)) {
				return false
			}
		}
		return true
	}}
	p.trap.Store(set)
	return set.sprung
}

// loseCommitAnswer lets the next transaction that writes commit, and keeps the replica from hearing so.
// The marks are PostgreSQL's command tags.
func (p *proxy) loseCommitAnswer() <-chan struct{} { return p.loseAnswer("INSERT 0 ", "COMMIT\x00") }
