package engine

import (
	"context"
	"fmt"

	"github.com/quorate-project/quorate/internal/workflow"
)

// recordEffects adds to the transaction what each effect of the accepted jobs needs stored.
// It runs once for a batch, after the rules have run for the last time. A rollback undoes it, so it must send nothing.
func (b *batch) recordEffects(ctx context.Context) error {
	var settled []*workflow.ReviewSettled
	var messages []workflow.Message
	var broadcasts []workflow.Broadcast
	for _, effect := range b.effects {
		switch effect := effect.(type) {
		case workflow.Message:
			messages = append(messages, effect)
		case workflow.Broadcast:
			broadcasts = append(broadcasts, effect)
		case *workflow.ReviewSettled:
			settled = append(settled, effect)
		case *workflow.UsageReported:
			b.tx.AddUsage(effect)
		default:
			return fmt.Errorf("no handler for the effect %T", effect)
		}
	}
	b.tx.Post(messages, broadcasts)
	b.tx.RemoveLetters(b.delivered)
	return b.recordReceipts(ctx, settled)
}
