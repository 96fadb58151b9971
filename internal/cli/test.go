package cli

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/test"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

type testCommand struct {
	Paths []string `arg:"" name:"path" sep:"none" help:"Folders and files of a project, or of tests."`

	Update   bool   `help:"Write each example's snapshot, as FILE.snap beside it."`
	Hooks    bool   `help:"Run the hooks in xprin's test files. They are shell commands."`
	Coverage string `placeholder:"FILE" help:"Write the coverage of patches and template branches as LCOV."`
	JUnit    string `name:"junit" placeholder:"FILE" help:"Write the results as JUnit XML."`
	Verbose  bool   `short:"v" help:"List the tests that pass too, and all the branches that none reaches."`

	Project projectFlags `embed:""`
}

func (*testCommand) Help() string {
	return `Renders each example XR and claim, and holds it to its CRDs and its snapshot. Runs each *_xprin.yaml,
CompositionTest and PatchTest, and the example of each Spec. Exits 1 if a test fails or cannot run, or if there is nothing to test.

Examples:

  patchbay test ./...
  patchbay test ./... --update
  patchbay test ./... --explore --junit junit.xml --coverage lcov.info`
}

// Validate is called by kong.
func (c *testCommand) Validate() error { return bind.CheckFlags(c) }

func (c *testCommand) Run(s *session) error {
	if err := c.Project.Findings.useSettings(s, &c.Project.Outside.TemplateDirs, c.Paths...); err != nil {
		return err
	}
	s.files.Leniency = new(workspace.Leniency)
	p, err := project.Load(s.files, c.Paths...)
	if err != nil {
		return err
	}
	if err := c.Project.configure(s, p); err != nil {
		return err
	}
	stop, err := c.Project.Outside.connect(s, nil)
	if err != nil {
		return err
	}
	defer stop()

	defer runtime.KeepAlive(ballastFor(p))
	runner := test.Runner{
		Service: p.NewService(s.config),
		Reader:  s.files.Within(files.BoundsOf(c.Paths...)),
		Catalog: s.config.Catalog,
		Update:  c.Update,
		Hooks:   c.Hooks,
		Strict:  s.strict,
	}
	if c.Project.Explore {
		runner.Explore = new(c.Project.exploration())
	}
	report, err := runner.Run(context.Background(), p)
	if err != nil {
		return err
	}
	isAccepted, err := c.Project.Findings.accepts(s, "test", c.Paths, slices.Concat(p.Tolerated, report.Findings()))
	if err != nil {
		return err
	}
	runner.Accept(report, isAccepted)
	p.Tolerated = slices.DeleteFunc(p.Tolerated, isAccepted)
	for _, warning := range p.Tolerated {
		s.stdout.tellInFull(warning)
	}
	for _, result := range report.Results {
		c.printResult(s.stdout, result)
	}
	printTestNotes(s.stdout, report, p, c.Verbose)
	if err := c.writeFiles(s.stdout, report); err != nil {
		return err
	}
	s.stdout.line(bold.of(testSummary(report)))
	return testVerdict(report, s.strict && len(p.Tolerated) > 0)
}

// testVerdict is the error that the tests end in. hasStrictWarnings is about the warnings that belong to no test.
func testVerdict(report *test.Report, hasStrictWarnings bool) error {
	failed := report.Count(test.Failed)
	ran := failed + report.Count(test.Passed)
	switch {
	case ran == 0, report.Count(test.NotRun) > 0, report.HasErrors():
		return errReported
	case failed > 0, hasStrictWarnings:
		return errStrict
	default:
		return nil
	}
}

var testMarks = map[test.Status]span{
	test.Passed:  green.of("ok   "),
	test.Failed:  red.of("FAIL "),
	test.NotRun:  red.of("NOT RUN "),
	test.Skipped: yellow.of("skip "),
}

func (c *testCommand) printResult(out *printer, result *test.Result) {
	if result.Status == test.Passed && len(result.Findings) == 0 && !c.Verbose {
		return
	}
	title := bold.of(result.File + ": " + result.Name)
	if result.Status == test.NotRun {
		out.line(testMarks[result.Status], title, plain.of(" needs "+strings.Join(result.MissingFunctions, ", ")))
		return
	}
	out.line(testMarks[result.Status], title)
	for _, finding := range result.Findings {
		out.document([]byte("  "))
		out.tellInFull(finding.Located)
		for line := range strings.Lines(finding.Excerpt) {
			out.line(plain.of("      " + strings.TrimSuffix(line, "\n")))
		}
	}
}

// printTestNotes says what was written, and what was not tested.
func printTestNotes(out *printer, report *test.Report, p *project.Project, verbose bool) {
	for _, name := range report.Updated {
		out.line(plain.of("wrote " + name))
	}
	note := func(format, noun string, names []string) {
		if len(names) > 0 {
			out.line(yellow.of(fmt.Sprintf(format, spelling.Count(len(names), noun), project.Sample(names))))
		}
	}
	note("no example or test for %s: %s", "Composition", report.Untested)
	if places := report.Unreached; len(places) > 0 {
		out.line(yellow.of(unreachedNote(places, verbose)))
	}
	note("could not check %s without a CRD: %s", "kind", report.WithoutCRD)
	var unread []string
	for _, broken := range p.Unread {
		unread = append(unread, broken.Name)
	}
	note("passed over %s: %s", "unreadable file", unread)
	if missing := report.MissingFunctions(); len(missing) > 0 {
		out.line(red.of(missingFunctionsNote(missing, "test")))
	}
}

func unreachedNote(names []string, listsAll bool) string {
	list := project.Sample(names)
	if listsAll {
		list = strings.Join(names, ", ")
	}
	if len(names) == 1 {
		return "never reached 1 branch: " + list
	}
	return fmt.Sprintf("never reached %d branches: %s", len(names), list)
}

func (c *testCommand) writeFiles(out *printer, report *test.Report) error {
	if c.JUnit != "" {
		text, err := report.JUnit()
		if err != nil {
			return err
		}
		if err := writeReport(c.JUnit, text); err != nil {
			return err
		}
	}
	if c.Coverage == "" {
		return nil
	}
	text, totals := report.Coverage.LCOV()
	out.line(plain.of(fmt.Sprintf("coverage: %d of %d patches, %d of %d template branches",
		totals.PatchesApplied, totals.Patches, totals.BranchesTaken, totals.Branches)))
	return writeReport(c.Coverage, []byte(text))
}

// writeReport writes where the name leads, which may be a pipe.
func writeReport(name string, text []byte) error {
	if err := files.CheckGiven(name); err != nil {
		return err
	}
	return os.WriteFile(name, text, 0o666)
}

func testSummary(report *test.Report) string {
	var parts []string
	for _, status := range []test.Status{test.Passed, test.Failed, test.NotRun, test.Skipped} {
		if count := report.Count(status); count > 0 || status == test.Passed {
			parts = append(parts, fmt.Sprintf("%d %s", count, status))
		}
	}
	return spelling.Count(len(report.Results), "test") + ": " + strings.Join(parts, ", ")
}
