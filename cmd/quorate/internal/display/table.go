package display

import (
	"strings"

	"github.com/mattn/go-runewidth"
)

const (
	gutter = 2
	// narrowest is the least that a column is cut to.
	narrowest = 16
)

// Table writes a list: aligned under a header on a terminal, else as tab-separated rows without one.
// It cuts columns to fit the terminal, but never the first, which names the row.
func (p *Printer) Table(header []string, rows [][]Cell) {
	if p.IsTerminal() {
		titles := make([]Cell, len(header))
		for i, title := range header {
			titles[i] = Cell{title, Faint}
		}
		width, _ := p.size()
		p.write(p.align(append([][]Cell{titles}, rows...), width))
		return
	}
	var text strings.Builder
	for _, row := range rows {
		fields := make([]string, len(row))
		for i, cell := range row {
			fields[i] = Line(cell.Text)
		}
		text.WriteString(strings.Join(fields, "\t") + "\n")
	}
	p.write(text.String())
}

// Columns writes aligned rows and cuts nothing.
func (p *Printer) Columns(rows [][]Cell) { p.write(p.align(rows, 0)) }

// align lays rows out within limit, as far as they can be cut. A limit of zero is none.
func (p *Printer) align(rows [][]Cell, limit int) string {
	widths := columnWidths(rows, limit)
	var text strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] > 0 {
				safe := runewidth.Truncate(Line(cell.Text), widths[i], "…")
				line.WriteString(p.paint(safe, cell.Style) + strings.Repeat(" ", widths[i]-runewidth.StringWidth(safe)+gutter))
			}
		}
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return text.String()
}

func columnWidths(rows [][]Cell, limit int) []int {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], runewidth.StringWidth(Line(cell.Text)))
		}
	}
	excess := -gutter - limit
	for _, width := range widths {
		if width > 0 {
			excess += width + gutter
		}
	}
	for ; limit > 0 && excess > 0; excess-- {
		widest := -1
		for i, width := range widths {
			if i > 0 && width > narrowest && (widest < 0 || width > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}
	return widths
}
