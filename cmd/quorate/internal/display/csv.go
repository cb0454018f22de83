package display

import (
	"encoding/csv"
	"strings"
)

// CSV writes comma-separated rows for a spreadsheet. It buffers them, so Flush must follow the last row.
type CSV struct {
	rows *csv.Writer
}

// CSV starts an export with its header.
func (p *Printer) CSV(header ...string) *CSV {
	export := &CSV{csv.NewWriter(printerWriter{p})}
	export.Row(header...)
	return export
}

// Row adds one row. Control characters are spelled out as in Text, and no field can run as a formula.
func (c *CSV) Row(fields ...string) {
	safe := make([]string, len(fields))
	for i, field := range fields {
		safe[i] = spreadsheetText(Text(field))
	}
	_ = c.rows.Write(safe) // The Printer keeps the first failed write.
}

// Flush writes the rows that are still buffered.
func (c *CSV) Flush() { c.rows.Flush() }

// spreadsheetText puts an apostrophe before text that a spreadsheet would take for a formula.
// Text that starts with an apostrophe gets one too, so removing one always gives the text back.
func spreadsheetText(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠'") == 0 {
		return "'" + text
	}
	return text
}

type printerWriter struct{ printer *Printer }

func (w printerWriter) Write(text []byte) (int, error) {
	w.printer.write(string(text))
	return len(text), nil
}
