package test

import (
	"encoding/xml"
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitVerdict `xml:"failure"`
	Error   *junitVerdict `xml:"error"`
	Skipped *junitVerdict `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitVerdict struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the report as JUnit XML, with a suite for each file. A test that could not run is an error.
func (r *Report) JUnit() ([]byte, error) {
	var report junitReport
	suites := map[string]*junitSuite{}
	for _, result := range r.Results {
		suite := suites[result.File]
		if suite == nil {
			suite = &junitSuite{Name: result.File}
			suites[result.File] = suite
			report.Suites = append(report.Suites, suite)
		}
		suite.Cases = append(suite.Cases, newJUnitCase(result))
		suite.add(result.Status)
		report.add(result.Status)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}

func (c *junitCounts) add(status Status) {
	c.Tests++
	switch status {
	case Failed:
		c.Failures++
	case NotRun:
		c.Errors++
	case Skipped:
		c.Skipped++
	case Passed:
	}
}

func newJUnitCase(result *Result) junitCase {
	c := junitCase{Name: result.Name, Class: result.File, File: result.File, Time: fmt.Sprintf("%.3f", result.Duration.Seconds())}
	verdict := &junitVerdict{Text: asText(result.Findings)}
	for _, finding := range result.Findings {
		if verdict.Message == "" && (finding.Severity != fault.SeverityInfo || result.Status == Skipped) {
			verdict.Message = finding.Text(true)
		}
	}
	switch result.Status {
	case Failed:
		c.Failure = verdict
	case NotRun:
		c.Error = verdict
	case Skipped:
		c.Skipped = verdict
	case Passed:
		c.Output = verdict.Text
	}
	return c
}
