package outbox

import (
	"fmt"
	"net/netip"
	"syscall"

	"code.dny.dev/ssrf"
)

// guard keeps webhooks from reaching the server's own machine and networks.
type guard struct {
	allowed []netip.Prefix
	public  *ssrf.Guardian
}

func newGuard(allow []string) (guard, error) {
	g := guard{public: ssrf.New()}
	for _, text := range allow {
		prefix, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			prefix, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return g, fmt.Errorf("webhook-allow: %q is not an IP address or a range such as 10.1.0.0/16", text)
		}
		g.allowed = append(g.allowed, prefix)
	}
	return g, nil
}

// permits reports whether an address is public, or in an allowed range. An IPv4 address counts as itself in any spelling.
func (g guard) permits(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	for _, prefix := range g.allowed {
		if prefix.Contains(address) {
			return true
		}
	}
	return address.IsValid() && g.public.SafeAddr(address) == nil
}

// refusedAddressError is the error of a connection that the guard stopped.
type refusedAddressError struct{ address netip.Addr }

func (e *refusedAddressError) Error() string {
	return e.address.String() + " is not a public address, and the server's webhook-allow does not list it"
}

// control is a net.Dialer's. It judges the address that is about to be connected to, so a name that resolves differently from one moment to the next gains nothing.
func (g guard) control(_, hostPort string, _ syscall.RawConn) error {
	target, err := netip.ParseAddrPort(hostPort)
	if err == nil && !g.permits(target.Addr()) {
		err = &refusedAddressError{target.Addr()}
	}
	return err
}
