// Package pgconfig reads a database URL, the same way for every connection that the server makes.
package pgconfig

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const connectTimeout = 3 * time.Second

// Pool returns the settings of a pool. Of several hosts it takes the one that
// accepts writes, unless the URL says otherwise, and so follows a failover.
func Pool(databaseURL string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(databaseURL)
	if err != nil {
		return nil, fmt.Errorf("read the database URL: %w", err)
	}
	conn := config.ConnConfig
	for _, fallback := range conn.Fallbacks {
		if conn.ValidateConnect == nil && (fallback.Host != conn.Host || fallback.Port != conn.Port) {
			conn.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
		}
	}
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectTimeout
	}
	// Keep-alives find a host that vanished without closing its connections.
	dialer := &net.Dialer{
		Timeout:         conn.ConnectTimeout,
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 5 * time.Second, Interval: 2 * time.Second, Count: 3},
	}
	conn.DialFunc = dialer.DialContext
	if conn.RuntimeParams["application_name"] == "" {
		conn.RuntimeParams["application_name"] = "quorate"
	}
	conn.RuntimeParams["client_encoding"] = "UTF8" // Go's strings are, whatever the database's default is.
	return config, nil
}

// Connect opens a single connection with the settings of Direct.
func Connect(ctx context.Context, databaseURL string) (*pgx.Conn, error) {
	config, err := Direct(databaseURL)
	if err != nil {
		return nil, err
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	return conn, nil
}

// Direct returns the settings of a single connection. It prepares no statements, so it works behind any pooler.
func Direct(databaseURL string) (*pgx.ConnConfig, error) {
	config, err := Pool(databaseURL)
	if err != nil {
		return nil, err
	}
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeSimpleProtocol
	return config.ConnConfig, nil
}

// Redirect points the settings of a connection at another server, with the same user, database and choice of TLS.
func Redirect(config *pgx.ConnConfig, host string, port uint16) {
	// The fallbacks at the first host are other ways to reach it, with or without TLS. The rest are its standbys.
	config.Fallbacks = slices.DeleteFunc(config.Fallbacks, func(f *pgconn.FallbackConfig) bool { return f.Host != config.Host || f.Port != config.Port })
	config.Host, config.Port, config.TLSConfig = host, port, forHost(config.TLSConfig, host)
	for _, fallback := range config.Fallbacks {
		fallback.Host, fallback.Port, fallback.TLSConfig = host, port, forHost(fallback.TLSConfig, host)
	}
}

func forHost(config *tls.Config, host string) *tls.Config {
	if config = config.Clone(); config != nil {
		config.ServerName = host
	}
	return config
}
