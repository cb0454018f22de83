// Package outbox sends the deliveries that commands have stored, as webhooks and as mail.
//
// The table is the truth, and any replica may send any delivery. A sender leases some of one receiver's deliveries
// in a short transaction, sends them with no lock or connection held, and stores the results in another. If it dies
// in between, the lease runs out and they are sent again. So each is sent at least once, and in no promised order.
//
// Each receiver that has something due has a goroutine of its own, called its lane, which holds a bounded number of
// deliveries at a time. A slow receiver therefore delays no other, and its backlog stays in the table.
package outbox

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/quorate-project/quorate/internal/catalog"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/notice"
	"github.com/quorate-project/quorate/internal/service"
	"github.com/quorate-project/quorate/internal/store"
)

// pollGap is how soon a retry, a mail, or what a dead replica left is noticed. A commit wakes its own replica's webhook lanes at once.
const pollGap = 500 * time.Millisecond

// Outbox is a service.
type Outbox struct {
	*service.Keyed[store.Lane]
	// PublicURL is where links lead. It may be changed until the service starts.
	PublicURL string

	store   *store.Store
	catalog *catalog.Catalog
	logger  *slog.Logger
	observe func(notice.Receiver, notice.Result)
	client  *http.Client
	// mailer is nil if the server sends no mail.
	mailer *mailer
}

// New returns an outbox. observe is told of each attempt's result.
func New(config Config, db *store.Store, commands *catalog.Catalog, logger *slog.Logger, observe func(notice.Receiver, notice.Result)) (*Outbox, error) {
	settings, err := config.parse()
	if err != nil {
		return nil, err
	}
	o := &Outbox{
		PublicURL: settings.publicURL, store: db, catalog: commands, logger: logger, observe: observe,
		client: newClient(settings.guard, config.RootCAs), mailer: settings.mailer,
	}
	o.Keyed = service.NewKeyed("outbox", pollGap, db.DueLanes, o.drain)
	return o, nil
}

// Close ends the idle connections to receivers.
func (o *Outbox) Close() { o.client.CloseIdleConnections() }

// drain sends a lane's deliveries until none is due.
func (o *Outbox) drain(ctx context.Context, lane store.Lane) {
	send := o.postSome
	if lane.Mail {
		send = o.mailSome
	}
	for more := true; more && ctx.Err() == nil; {
		var err error
		if more, err = send(ctx, lane); err != nil {
			// The store logs outages itself.
			if fault.CodeOf(err) != fault.Unavailable {
				o.logger.Error("deliveries could not be sent", "receiver", lane.ID, "error", err)
			}
			service.Sleep(ctx, pollGap)
			return
		}
	}
}
