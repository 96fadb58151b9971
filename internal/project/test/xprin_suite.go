package test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// xprinJobs runs each file's tests in order. Under hooks the files go in order too, since one may write what the
// next one reads.
func (r *Runner) xprinJobs() []job {
	var jobs []job
	for _, file := range r.project.XprinSuites {
		jobs = append(jobs, func(ctx context.Context) []*Result { return r.runXprinSuite(ctx, file) })
	}
	if !r.Hooks {
		return jobs
	}
	return []job{func(ctx context.Context) []*Result {
		var results []*Result
		for _, run := range jobs {
			results = append(results, run(ctx)...)
		}
		return results
	}}
}

// xprinSuite is a test file of xprin.
type xprinSuite struct {
	workspace.Document
	actions  []string // the {{ }} that were set aside, so that the rest is YAML
	finished map[string]xprinFinished
	scratch  string // a temporary folder, once there is one
}

// xprinFinished is what a template knows of an earlier test that has an id.
type xprinFinished struct{ Outputs *xprinOutputs }

var (
	templateAction = regexp.MustCompile(`\{\{.*?\}\}`)
	actionStandIn  = regexp.MustCompile(`__patchbay_action_([0-9]+)__`)
)

func (r *Runner) runXprinSuite(ctx context.Context, file *workspace.File) []*Result {
	suite := &xprinSuite{finished: map[string]xprinFinished{}}
	tests, err := suite.parse(r.Reader, file)
	if err != nil {
		return []*Result{r.failed(file.Name, "syntax", err, workspace.Place{File: file.Name, Line: 1})}
	}
	defer func() { _ = os.RemoveAll(suite.scratch) }()

	var results []*Result
	for _, test := range tests {
		results = append(results, r.runTest(test, suite.restore(test.Get("name").Text()), func(result *Result) error {
			t := &xprinTest{Document: test, runner: r, suite: suite, result: result, copies: map[string]string{}}
			return t.run(ctx)
		}))
	}
	return results
}

func (s *xprinSuite) parse(reader *workspace.Reader, file *workspace.File) ([]workspace.Document, error) {
	text, err := document.DecodeText(file.Text)
	if err != nil {
		return nil, &workspace.FileError{Name: file.Name, Cause: err}
	}
	text = templateAction.ReplaceAllStringFunc(text, func(action string) string {
		s.actions = append(s.actions, action)
		return fmt.Sprintf("__patchbay_action_%d__", len(s.actions)-1)
	})
	if s.Document, err = reader.ParseOne(workspace.NewFile(file.Name, text)); err != nil {
		return nil, err
	}
	tests, err := testsIn(s.Document)
	ids := map[string]bool{}
	for _, test := range tests {
		id := test.Get("id").Text()
		switch {
		case test.Get("name").Text() == "":
			return nil, faultAt(test, "a test must have a name")
		case id != "" && ids[id]:
			return nil, faultAt(test.Field("id"), "an earlier test has the id %q", id)
		}
		ids[id] = true
	}
	return tests, err
}

// restore puts the {{ }} back into a string of the file.
func (s *xprinSuite) restore(text string) string {
	return actionStandIn.ReplaceAllStringFunc(text, func(standIn string) string {
		i, err := strconv.Atoi(actionStandIn.FindStringSubmatch(standIn)[1])
		if err != nil || i >= len(s.actions) {
			return standIn
		}
		return s.actions[i]
	})
}

// xprinVariables are what a template in a test file sees.
type xprinVariables struct {
	Inputs  xprinInputs
	Outputs *xprinOutputs
	Tests   map[string]xprinFinished

	reader *workspace.Reader
}

// Repositories returns the folders that xprin's own configuration file names. That file is the user's, so a test
// may read them.
func (v xprinVariables) Repositories() (map[string]string, error) {
	config, err := v.reader.Within(nil).One(expandHome("~/.config/xprin.yaml"))
	repositories := map[string]string{}
	for name, folder := range config.Get("repositories").Members() {
		repositories[name] = expandHome(folder.Str())
		v.reader.Bounds().Add(repositories[name])
	}
	return repositories, err
}

func expandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.HasPrefix(path, "~/") {
		return path
	}
	return filepath.Join(home, path[2:])
}

// These could run for ever, which a file that has no hooks must not be able to do.
var repeatingAction = regexp.MustCompile(`\{\{-?\s*(range|template|block)\b`)

var templatePosition = regexp.MustCompile(`^template: [0-9:]+ (executing "" at <.*>: )?`)

// expand runs the template in a string of the file.
func (t *xprinTest) expand(part workspace.Document) (string, error) {
	if part.IsContainer() {
		return "", faultAt(part, "expected a string, not %s", part.Kind())
	}
	if !part.IsSet() {
		return "", nil
	}
	text := t.suite.restore(part.Text())
	if !t.runner.Hooks && repeatingAction.MatchString(text) {
		return "", faultAt(part, "a template with a loop or a call runs only under --hooks")
	}
	var expanded strings.Builder
	parsed, err := template.New("").Option("missingkey=error").Parse(text)
	if err == nil {
		err = parsed.Execute(&expanded, xprinVariables{Inputs: t.inputs, Outputs: t.outputs, Tests: t.suite.finished, reader: t.runner.Reader})
	}
	if err != nil {
		return "", faultAt(part, "%s: %s", text, templatePosition.ReplaceAllString(err.Error(), ""))
	}
	return expanded.String(), nil
}

// newFolder returns a temporary folder that lasts as long as the suite.
func (t *xprinTest) newFolder() (string, error) {
	if t.suite.scratch == "" {
		var err error
		if t.suite.scratch, err = os.MkdirTemp("", "patchbay-test-"); err != nil {
			return "", err
		}
		t.runner.Reader.Bounds().Add(t.suite.scratch)
	}
	return os.MkdirTemp(t.suite.scratch, "")
}
