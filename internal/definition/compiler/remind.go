package compiler

import "time"

func (c *compiler) remind(step *draft) {
	at := step.keys["remind"]
	if step.Remind = c.Timer(at); step.Remind > 0 && step.Remind < time.Second {
		c.Fail(at, "remind is at least 1s")
	}
}
