package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"sync"
	"syscall"
	"time"
)

// portPatience is how long a server that was just killed gets to free its port.
const portPatience = time.Second

// listen opens the server's port, and returns the URL at which this machine reaches it.
func listen(ctx context.Context, s *settings) (net.Listener, string, error) {
	host, _, err := net.SplitHostPort(s.addr)
	if err != nil {
		return nil, "", fmt.Errorf("addr: %q is not a host and port such as 127.0.0.1:8080 or :8080", s.addr)
	}
	var listener net.Listener
	for deadline := time.Now().Add(portPatience); ; time.Sleep(portPatience / 20) {
		listener, err = new(net.ListenConfig).Listen(ctx, "tcp", s.addr)
		if !errors.Is(err, syscall.EADDRINUSE) {
			break
		}
		if time.Now().After(deadline) {
			return nil, "", fmt.Errorf("%s is in use, perhaps by another Quorate. Stop that program, "+
				"or choose another port with --addr or QUORATE_ADDR, such as 127.0.0.1:8081", s.addr)
		}
	}
	if err != nil {
		return nil, "", fmt.Errorf("%w; choose another address with --addr or QUORATE_ADDR", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	if bound.IP.IsUnspecified() {
		host = "localhost"
	}
	authority := net.JoinHostPort(host, fmt.Sprint(bound.Port))
	if s.tlsCert == "" {
		return listener, "http://" + authority, nil
	}

	pair := &keyPair{certFile: s.tlsCert, keyFile: s.tlsKey, log: s.Logger}
	if _, err := pair.current(nil); err != nil {
		_ = listener.Close()
		return nil, "", fmt.Errorf("tls-cert and tls-key: %w", err)
	}
	config := &tls.Config{GetCertificate: pair.current, NextProtos: []string{"h2", "http/1.1"}}
	return tls.NewListener(listener, config), "https://" + authority, nil
}

// keyPair follows a certificate's files, so that a renewal needs no restart.
type keyPair struct {
	certFile, keyFile string
	log               *slog.Logger

	mu       sync.Mutex
	loaded   *tls.Certificate
	modified [2]time.Time
}

// current keeps the last good pair while a renewal is half written.
func (p *keyPair) current(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	var modified [2]time.Time
	for i, path := range []string{p.certFile, p.keyFile} {
		if info, err := os.Stat(path); err == nil {
			modified[i] = info.ModTime()
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.loaded != nil && modified == p.modified {
		return p.loaded, nil
	}
	p.modified = modified
	switch pair, err := tls.LoadX509KeyPair(p.certFile, p.keyFile); {
	case err == nil:
		p.loaded = &pair
	case p.loaded == nil:
		return nil, err
	default:
		p.log.Warn("cannot load the changed TLS certificate; serving the earlier one", "error", err)
	}
	return p.loaded, nil
}
