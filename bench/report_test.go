package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReportFillsThePerformancePage(t *testing.T) {
	docs := t.TempDir()
	page, err := os.ReadFile(filepath.Join("../docs", pagePath))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(docs, pagePath), page, 0o644); err != nil {
		t.Fatal(err)
	}
	report := func(cell string) string {
		saved := results{}
		for _, name := range scenarioNames() {
			r := result{Table: table{{"of"}, {cell + name}}, Bars: []bar{{Label: "<a & b>", Rate: spread{2, 1, 3}}}}
			r.judge("work", "goal", false, "$1")
			saved[name] = r
		}
		if err := writeReport(docs, saved); err != nil {
			t.Fatal(err)
		}
		written, _ := os.ReadFile(filepath.Join(docs, pagePath))
		return string(written)
	}

	report("earlier-")
	written := report("later-")
	for _, name := range scenarioNames() {
		if !strings.Contains(written, "later-"+name) || strings.Contains(written, "earlier-"+name) {
			t.Errorf("the page does not hold just the latest table of %s", name)
		}
	}
	if !strings.Contains(written, "| work | goal   | $1       | **missed** |") {
		t.Errorf("the page does not show the missed target:\n%s", written)
	}
	drawn, _ := os.ReadFile(filepath.Join(docs, chartPath))
	if err := xml.Unmarshal(drawn, new(struct{})); err != nil {
		t.Errorf("the chart is not XML: %v", err)
	}
}
