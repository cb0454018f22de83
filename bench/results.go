package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"
	"unicode/utf8"
)

// result is what one scenario found.
type result struct {
	At      time.Time `json:"at"`
	Machine string    `json:"machine"`
	Flags   []string  `json:"flags,omitempty"`
	Table   table     `json:"table"`
	Targets []target  `json:"targets,omitempty"`
	Bars    []bar     `json:"bars,omitempty"`
}

// target is a goal, and how a measurement stands to it.
type target struct {
	Work     string `json:"work"`
	Goal     string `json:"goal"`
	Measured string `json:"measured"`
	Met      bool   `json:"met"`
}

// bar is a system's steps a second, for the chart.
type bar struct {
	Label string `json:"label"`
	Ours  bool   `json:"ours"`
	Rate  spread `json:"rate"`
}

func (r *result) judge(work, goal string, met bool, measured string, args ...any) {
	r.Targets = append(r.Targets, target{work, goal, fmt.Sprintf(measured, args...), met})
}

func (r result) String() string {
	if len(r.Targets) == 0 {
		return r.Table.String()
	}
	return r.Table.String() + "\n" + targetTable(r.Targets).String()
}

func targetTable(targets []target) table {
	t := table{{"work", "target", "measured", "verdict"}}
	for _, each := range targets {
		verdict := "**missed**"
		if each.Met {
			verdict = "met"
		}
		t.add(each.Work, each.Goal, each.Measured, verdict)
	}
	return t
}

// table is a header and its rows.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// String is Markdown, padded to be read in a terminal too.
func (t table) String() string {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell), 3)
		}
	}
	var text strings.Builder
	for n, row := range t {
		for i, cell := range row {
			fmt.Fprintf(&text, "| %-*s ", widths[i], cell)
		}
		text.WriteString("|\n")
		if n == 0 {
			for _, width := range widths {
				text.WriteString("| " + strings.Repeat("-", width) + " ")
			}
			text.WriteString("|\n")
		}
	}
	return text.String()
}

// results are the latest of each scenario, by its name.
type results map[string]result

func loadResults(path string) (results, error) {
	saved := results{}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &saved); err != nil {
		return nil, fmt.Errorf("%s does not hold results: %w", path, err)
	}
	return saved, nil
}

func (r results) save(path string) error {
	text, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}
