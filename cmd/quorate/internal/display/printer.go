package display

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

// Style is a terminal's code for a look.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Cell is text with a look.
type Cell struct {
	Text  string
	Style Style
}

// Printer writes to one stream. It is safe for concurrent use.
type Printer struct {
	out      io.Writer
	terminal *os.File
	colored  bool
	movable  bool

	mu  sync.Mutex
	err error
	// live is the block at the bottom of the terminal, if any.
	live string
}

// NewPrinter returns a printer that uses colour if out is a terminal, unless NO_COLOR is set.
func NewPrinter(out io.Writer) *Printer {
	p := &Printer{out: out}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
		p.movable = os.Getenv("TERM") != "dumb"
		p.colored = p.movable && os.Getenv("NO_COLOR") == ""
	}
	return p
}

// IsTerminal reports whether a person is likely to be reading.
func (p *Printer) IsTerminal() bool { return p.terminal != nil }

// Err returns the first failure to write.
func (p *Printer) Err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err
}

// Printf writes a message and a line break.
func (p *Printer) Printf(format string, args ...any) {
	p.write(Text(fmt.Sprintf(format, args...)) + "\n")
}

// Line writes cells on one line, with a space between them.
func (p *Printer) Line(cells ...Cell) {
	var parts []string
	for _, cell := range cells {
		if cell.Text != "" {
			parts = append(parts, p.paint(Line(cell.Text), cell.Style))
		}
	}
	p.write(strings.Join(parts, " ") + "\n")
}

// Heading starts a section.
func (p *Printer) Heading(title string) { p.write("\n" + p.paint(Line(title), Bold) + "\n") }

// Section writes text under a heading, indented so that it cannot pose as one. Empty text writes nothing.
func (p *Printer) Section(title, text string) {
	if text != "" {
		p.Heading(title)
		p.write("  " + strings.ReplaceAll(strings.TrimRight(Text(text), "\n"), "\n", "\n  ") + "\n")
	}
}

// JSON writes a value: indented on a terminal, else on one line.
func (p *Printer) JSON(value any) error {
	text, err := JSON(value, p.IsTerminal())
	if err == nil {
		p.write(string(text))
	}
	return err
}

// Live shows rows below all other output, until anything else is written. It needs a terminal that can move its cursor.
func (p *Printer) Live(rows [][]Cell) {
	if !p.movable {
		return
	}
	width, height := p.size()
	if room := max(height-4, 1); len(rows) > room {
		rows = append(rows[:room:room], []Cell{{"…", Faint}})
	}
	// With wrapping off, each row takes one line whatever its width.
	text := "\x1b[?7l\n" + p.align(rows, width) + "\x1b[?7h"
	p.mu.Lock()
	defer p.mu.Unlock()
	p.put(text)
	p.live = text
}

// IsLive reports whether Live shows anything.
func (p *Printer) IsLive() bool { return p.movable }

// EndLive removes what Live showed.
func (p *Printer) EndLive() { p.write("") }

// above lets another printer write to the same terminal, and then shows the live rows again below that.
func (p *Printer) above(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	live := p.live
	p.put("")
	write()
	p.put(live)
	p.live = live
}

func (p *Printer) write(safe string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.put(safe)
}

func (p *Printer) put(safe string) {
	if p.live != "" {
		safe = fmt.Sprintf("\r\x1b[%dA\x1b[J", strings.Count(p.live, "\n")) + safe
		p.live = ""
	}
	if safe == "" {
		return
	}
	if _, err := io.WriteString(p.out, safe); err != nil && p.err == nil {
		p.err = err
	}
}

func (p *Printer) paint(safe string, style Style) string {
	if !p.colored || style == Plain || safe == "" {
		return safe
	}
	return "\x1b[" + string(style) + "m" + safe + "\x1b[0m"
}

// size is zero when unknown.
func (p *Printer) size() (width, height int) {
	if p.terminal != nil {
		width, height, _ = term.GetSize(int(p.terminal.Fd()))
	}
	return width, height
}
