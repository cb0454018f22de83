// Demomail is the mail server of `make demo`. It writes its URL to the file that it is given, and prints each message until it is ended.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"
	"unicode"

	"github.com/quorate-project/quorate/internal/mailsink"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: demomail FILE")
	}
	sink, err := mailsink.Start(mailsink.Config{Receive: show})
	if err == nil {
		err = os.WriteFile(os.Args[1], []byte("smtp://"+sink.Addr), 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
	select {}
}

func show(message mailsink.Message) error {
	news, _, _ := strings.Cut(message.Text, "\n-- \n")
	text := fmt.Sprintf("Mail to %s: %s\n%s", strings.Join(message.To, ", "), message.Subject, strings.ReplaceAll(strings.TrimSpace(news), "\n\n", "\n"))
	fmt.Printf("\n%s\n", strings.ReplaceAll(strings.Map(printable, text), "\n", "\n  "))
	return nil
}

func printable(r rune) rune {
	if r != '\n' && unicode.IsControl(r) {
		return ' '
	}
	return r
}
