package httpapi

import "sync"

// maxTakers is how many of a socket's subscriptions are at work at once, apart from those that have stepped aside.
// It lets a few read the database together, and keeps a change with many subscribers from needing a stack for each.
const maxTakers = 4

// turns runs the steps of one socket's subscriptions, in the order in which they were woken.
// It has goroutines only while there is work.
type turns struct {
	mu          sync.Mutex
	first, last *turn
	takers      int
}

// turn is one subscription's place. The mu of its turns guards it.
type turn struct {
	// step is nil until the subscription has been added.
	step func() progress
	next *turn
	// due is set while it is in line or at work, and for good once it has ended.
	due bool
	// woken and aside say what has happened during the step at work.
	woken, aside bool
}

// add takes a subscription's first step soon, and each later one when there is reason to. Two never overlap.
func (q *turns) add(t *turn, step func() progress) {
	q.mu.Lock()
	t.step = step
	q.mu.Unlock()
	q.wake(t)
}

func (q *turns) wake(t *turn) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if t.woken = true; !t.due && t.step != nil {
		q.push(t)
		q.addTaker()
	}
}

// stepAside lets the step at work keep its goroutine, and no longer counts that as a taker.
func (q *turns) stepAside(t *turn) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !t.aside {
		t.aside = true
		q.takers--
		q.addTaker()
	}
}

func (q *turns) push(t *turn) {
	if q.first == nil {
		q.first = t
	} else {
		q.last.next = t
	}
	q.last, t.due = t, true
}

func (q *turns) addTaker() {
	if q.first != nil && q.takers < maxTakers {
		q.takers++
		go q.take()
	}
}

// take runs steps until the line is empty, or one of them has stepped aside.
func (q *turns) take() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.first != nil {
		t := q.first
		q.first, t.next, t.woken = t.next, nil, false
		q.mu.Unlock()
		made := t.step()
		q.mu.Lock()
		if made == sent || made == idle && t.woken {
			q.push(t)
		} else if made == idle {
			t.due = false
		}
		if t.aside {
			t.aside = false
			q.addTaker()
			return
		}
	}
	q.last = nil
	q.takers--
}
