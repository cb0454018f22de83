// Command findpostgres prints the folder of the PostgreSQL that the server would use, or fails.
// It lets setup.sh search exactly as the server does.
package main

import (
	"fmt"
	"os"

	"github.com/quorate-project/quorate/internal/localpg"
)

func main() {
	binaries, err := localpg.Find(os.Getenv("QUORATE_PG_BIN"))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(binaries.Dir)
}
