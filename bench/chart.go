package main

import (
	"fmt"
	"html"
	"strings"
)

// The chart's layout, in pixels.
const (
	chartWidth  = 830
	labelsWidth = 290
	barsWidth   = 460
	headHeight  = 52
	rowHeight   = 36
	barHeight   = 22
)

// chartStyle paints its own background, so the chart is readable even on a page whose theme differs from the system's.
const chartStyle = `
svg { font: 14px system-ui, sans-serif; }
.paper { fill: #ffffff; } text { fill: #1f2328; } line { stroke: #1f2328; stroke-width: 1.5; }
.ours { fill: #54a3f5; } .theirs { fill: #b6bfc9; }
@media (prefers-color-scheme: dark) {
  .paper { fill: #0d1117; } text { fill: #e6edf3; } line { stroke: #e6edf3; }
  .ours { fill: #2f74d0; } .theirs { fill: #59636e; }
}
`

// chart draws each system's median as a bar from zero, and its range as a line.
func chart(bars []bar) string {
	const title = "Steps a second: the median, and the range of the rounds"
	highest := 0.0
	for _, b := range bars {
		highest = max(highest, b.Rate.High)
	}
	x := func(rate float64) float64 { return labelsWidth + barsWidth*rate/highest }

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img">
<title>%[3]s</title>
<style>%[4]s</style>
<rect class="paper" width="100%%" height="100%%" rx="6"/>
<text x="16" y="28" font-weight="600">%[3]s</text>
`, chartWidth, headHeight+rowHeight*len(bars), title, chartStyle)
	for i, b := range bars {
		top, class := headHeight+i*rowHeight, "theirs"
		middle := top + barHeight/2
		if b.Ours {
			class = "ours"
		}
		fmt.Fprintf(&svg, `<text x="%d" y="%d" dy="5" text-anchor="end">%s</text>`+"\n", labelsWidth-10, middle, html.EscapeString(b.Label))
		fmt.Fprintf(&svg, `<rect class="%s" x="%d" y="%d" width="%.1f" height="%d"/>`+"\n", class, labelsWidth, top, x(b.Rate.Median)-labelsWidth, barHeight)
		fmt.Fprintf(&svg, `<line x1="%.1f" x2="%.1f" y1="%[3]d" y2="%[3]d"/>`+"\n", x(b.Rate.Low), x(b.Rate.High), middle)
		fmt.Fprintf(&svg, `<text x="%.1f" y="%d" dy="5">%s</text>`+"\n", x(b.Rate.High)+8, middle, whole(b.Rate.Median))
	}
	return svg.String() + "</svg>\n"
}
