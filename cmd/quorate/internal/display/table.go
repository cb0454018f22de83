package display

import (
	"strings"

	"github.com/mattn/go-runewidth"
)

const (
	gutter = 2
	// narrowest is the least that a column of prose is cut to.
	narrowest = 16
)

// Table writes a list: aligned under a header on a terminal, else as tab-separated rows without one.
func (p *Printer) Table(header []string, rows [][]Cell) {
	if p.IsTerminal() {
		titles := make([]Cell, len(header))
		for i, title := range header {
			titles[i] = Cell{title, Faint}
		}
		p.Columns(append([][]Cell{titles}, rows...))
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

// Columns writes aligned rows. On a terminal it cuts prose to fit, but never a column of single words such as IDs.
func (p *Printer) Columns(rows [][]Cell) {
	width, _ := p.size()
	p.write(p.align(rows, width))
}

// Whole writes aligned rows and cuts nothing.
func (p *Printer) Whole(rows [][]Cell) { p.write(p.align(rows, 0)) }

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
	prose := map[int]bool{}
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			safe := Line(cell.Text)
			widths[i] = max(widths[i], runewidth.StringWidth(safe))
			prose[i] = prose[i] || strings.Contains(safe, " ")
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
			if prose[i] && width > narrowest && (widest < 0 || width > widths[widest]) {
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
