package engine

import "fmt"

// recordEffects adds to the transaction what each effect of the accepted jobs needs stored.
// It runs once for a batch, after the rules have run for the last time. A rollback undoes it, so it must send nothing.
func (b *batch) recordEffects() error {
	if len(b.effects) > 0 {
		return fmt.Errorf("no handler for the effect %T", b.effects[0])
	}
	return nil
}
