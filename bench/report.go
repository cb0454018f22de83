package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	pagePath  = "performance.md"
	chartPath = "images/throughput.svg"
)

// writeReport puts the results into the performance page, and draws its chart.
func writeReport(docsDir string, saved results) error {
	if len(saved) == 0 {
		return errors.New("there are no results to report; run the benchmarks first")
	}
	page, err := os.ReadFile(filepath.Join(docsDir, pagePath))
	if err != nil {
		return err
	}
	filled, err := fillSections(string(page), sections(saved))
	if err != nil {
		return err
	}
	if bars := saved["throughput"].Bars; bars != nil {
		path := filepath.Join(docsDir, chartPath)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(chart(bars)), 0o644)); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(docsDir, pagePath), []byte(filled), 0o644)
}

// sections is the text for each of the page's markers that the results have something for.
func sections(saved results) map[string]string {
	text := map[string]string{}
	var targets []target
	var machines []string
	for _, name := range scenarioNames() {
		r, measured := saved[name]
		if !measured {
			continue
		}
		text[name], targets = r.Table.String(), append(targets, r.Targets...)
		if r.Flags != nil {
			text[name] += "\nMeasured with `" + strings.Join(r.Flags, " ") + "`.\n"
		}
		if machine := "Measured on " + r.At.Format(time.DateOnly) + ": " + r.Machine + ".\n"; !slices.Contains(machines, machine) {
			machines = append(machines, machine)
		}
	}
	text["targets"], text["machine"] = targetTable(targets).String(), strings.Join(machines, "")
	if saved["throughput"].Bars != nil {
		text["chart"] = "![Steps a second of each system, as in the table under Throughput](" + chartPath + ")\n"
	}
	return text
}

// fillSections replaces what stands between <!-- bench:NAME --> and <!-- /bench -->, and leaves other sections as they are.
func fillSections(page string, sections map[string]string) (string, error) {
	for name, text := range sections {
		opening := "<!-- bench:" + name + " -->"
		section := regexp.MustCompile(`(?s)` + opening + `.*?<!-- /bench -->`)
		if !section.MatchString(page) {
			return "", fmt.Errorf("%s has no %s section", pagePath, opening)
		}
		page = section.ReplaceAllLiteralString(page, opening+"\n\n"+text+"\n<!-- /bench -->")
	}
	return page, nil
}
