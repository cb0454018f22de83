package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// citus measures what a step costs on each node of a cluster, beside plain PostgreSQL. The runs are all in one space.
func citus(ctx context.Context, l *lab) (r result, err error) {
	nodes, err := l.openNodes(ctx)
	if err != nil {
		return r, err
	}
	var entrants []*entrant
	for _, key := range []string{keySingle, keyBatched} {
		plain, err := enterQuorate(ctx, l, 1, key)
		if err != nil {
			return r, err
		}
		l.nodes = nodes
		distributed, err := enterQuorate(ctx, l, 1, key)
		if l.nodes = nil; err != nil {
			return r, err
		}
		plain.system, distributed.system = newMetered(plain.system, l.cluster), newMetered(distributed.system, nodes...)
		distributed.label += ", on Citus"
		entrants = append(entrants, plain, distributed)
	}
	if err := l.race(ctx, entrants, l.inFlight, l.round); err != nil {
		return r, err
	}
	r.Table = table{{"system", "steps/s", "PostgreSQL's CPU µs a step", "coordinator"}}
	for i := range nodes[1:] {
		r.Table[0] = append(r.Table[0], fmt.Sprint("worker ", i+1))
	}
	var plainTotal float64
	for _, e := range entrants {
		each, total := e.system.(*metered).perStep(e.started.Load() * stepsInRun)
		row := []string{e.label, whole(e.rate(stepsInRun).Median), whole(total)}
		if len(each) == 1 {
			plainTotal = total
			for range nodes {
				row = append(row, "–")
			}
		} else {
			for _, cost := range each {
				row = append(row, whole(cost))
			}
			r.judge(e.label+": PostgreSQL's CPU for a step", "within 2× plain PostgreSQL's", total <= 2*plainTotal, "%s", times(total/plainTotal))
			r.judge(e.label+": the coordinator's share", "under 10%", each[0] < total/10, "%.1f%%", 100*each[0]/total)
		}
		r.Table.add(row...)
	}
	return r, nil
}

func (l *lab) openNodes(ctx context.Context) (nodes []*cluster, err error) {
	if len(l.citusURLs) < 2 {
		return nil, errors.New("-citus must give the URL of a coordinator, and then of each worker")
	}
	for _, address := range l.citusURLs {
		node, err := openCluster(ctx, &settings{databaseURL: address})
		if err != nil {
			return nil, err
		}
		l.onClose(node.close)
		if node.postmaster == 0 || l.cluster.postmaster == 0 {
			return nil, errors.New("every PostgreSQL must run on this machine, or its CPU cannot be read")
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

// newDistributedDatabase makes a database on each of the lab's nodes, joins them, and returns the coordinator's.
func (l *lab) newDistributedDatabase(ctx context.Context) (coordinator *database, err error) {
	name := newDatabaseName()
	for _, node := range l.nodes {
		d, drop, err := node.createDatabase(ctx, name)
		if err != nil {
			return nil, err
		}
		l.onClose(drop)
		if _, err := d.pool.Exec(ctx, `CREATE EXTENSION citus`); err != nil {
			return nil, err
		}
		join, address := `SELECT citus_add_node($1, $2)`, d.pool.Config().ConnConfig
		if coordinator == nil {
			coordinator, join = d, `SELECT citus_set_coordinator_host($1, $2)`
		}
		if _, err := coordinator.pool.Exec(ctx, join, address.Host, int(address.Port)); err != nil {
			return nil, err
		}
	}
	distribute := exec.CommandContext(ctx, l.serverPath, "distribute")
	distribute.Env = append(os.Environ(), "DATABASE_URL="+coordinator.url.String())
	if output, err := distribute.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("distribute: %w: %s", err, output)
	}
	return coordinator, nil
}

// metered is a system that counts the CPU of each of some PostgreSQL servers while it is driven, warm-ups included.
type metered struct {
	system
	nodes []*cluster
	cpu   []time.Duration
}

func newMetered(s system, nodes ...*cluster) *metered {
	return &metered{s, nodes, make([]time.Duration, len(nodes))}
}

func (m *metered) drive(ctx context.Context, l *load) error {
	return errors.Join(m.addCPU(-1), m.system.drive(ctx, l), m.addCPU(1))
}

func (m *metered) addCPU(sign time.Duration) error {
	for i, node := range m.nodes {
		used, err := usageSoFar(nil, node.postmaster)
		if err != nil {
			return err
		}
		m.cpu[i] += sign * used.postgres
	}
	return nil
}

// perStep is in microseconds.
func (m *metered) perStep(steps int64) (each []float64, total float64) {
	for _, cpu := range m.cpu {
		cost := ratio(cpu, time.Microsecond) / float64(steps)
		each, total = append(each, cost), total+cost
	}
	return each, total
}
