package main

import (
	"testing"
	"time"
)

func TestAwayHandsAReviewToTheDelegate(t *testing.T) {
	s := newShell(t)
	s.publish(reviewOnly)
	s.ok("member", "add", "ben")
	ana, ben, back := s.as("ana"), s.as("ben"), time.Now().UTC().AddDate(0, 0, 10).Format(time.DateOnly)
	ana.start("away").exits(0, "ana is not away.")
	ana.start("away", "--delegate", "ben").exits(exitUsage, "needs --until")
	ana.start("away", "", "--end").exits(exitUsage, "the handle is empty")
	ana.start("away", "--until", "2020-01-01").exits(exitFailed, "INVALID_INPUT")
	ben.start("away", "ana", "--until", back).exits(exitFailed, "FORBIDDEN")

	ana.start("away", "--until", back, "--delegate", "ben").exits(0, "until "+back+"T00:00:00Z, with ben as delegate.")
	ben.start("away", "ana").exits(0, "ana is away from ")
	s.start("member", "list").exits(0, "ana\tuser\tmember\taway\t")
	s.startJob("1")
	ben.start("approve", ben.waiting()).exits(0, "check: succeeded")

	s.start("away", "ana", "--end").exits(0, "ana is not away.")
}
