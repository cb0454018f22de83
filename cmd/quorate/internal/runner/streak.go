package runner

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/quorate-project/quorate/client"
)

// longestStreak is how many tasks in a row the endpoint may fail alike. The last is handed back, and the worker stops.
const longestStreak = 3

// particular matches the counts and request IDs by which two tellings of one refusal differ.
var particular = regexp.MustCompile(`\S*\d\S*`)

// streak notices an endpoint that answers trial requests and yet fails every task. It is safe for concurrent use.
type streak struct {
	mu      sync.Mutex
	failure string
	taskIDs []string
}

// note records how a task's request ended. It returns err, as client.Fatal if the streak is now too long.
func (s *streak) note(taskID string, err error) error {
	var failure string
	if t, ok := errors.AsType[*trouble](err); ok {
		failure = fmt.Sprint(t.status, particular.ReplaceAllString(t.reason, ""))
	} else if unfinished, ok := errors.AsType[unfinishedError](err); ok {
		failure = unfinished.Error()
	} else if errors.Is(err, errPromptCut) || errors.Is(err, errEmpty) {
		failure = particular.ReplaceAllString(err.Error(), "")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if failure != s.failure {
		s.failure, s.taskIDs = failure, nil
	}
	if failure != "" && !slices.Contains(s.taskIDs, taskID) {
		s.taskIDs = append(s.taskIDs, taskID)
	}
	if len(s.taskIDs) >= longestStreak {
		return client.Fatal(fmt.Errorf("%d tasks in a row failed alike, so the worker stops: %w", len(s.taskIDs), err))
	}
	return err
}
