package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	texttemplate "text/template"
	"time"
)

//go:embed project.tmpl
var projectTemplates string

const (
	compositionCount = 100
	examplesEach     = 5
	resourcesEach    = 5
	crdCount         = 50
	projectTarget    = 2 * time.Second
)

type wholeProject struct {
	Patchbay string `required:"" type:"existingfile" help:"The built command."`
	Rounds   int    `default:"3" help:"Each figure is from the median round."`
}

// Run times lint, test and diff on a generated project, and fails if one is slower than the target.
func (p *wholeProject) Run() error {
	folder, err := os.MkdirTemp("", "patchbay-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	before, after := filepath.Join(folder, "old"), filepath.Join(folder, "new")
	if err := errors.Join(writeProject(before, "standard"), writeProject(after, "premium")); err != nil {
		return err
	}
	const examples = compositionCount * examplesEach
	passed := fmt.Sprintf("%d passed\n", examples)
	if _, err := p.once(passed, "test", before+"/...", "--update"); err != nil {
		return err
	}

	lint, lintErr := p.median(fmt.Sprintf("%d Compositions: no findings\n", compositionCount), "lint", before+"/...")
	test, testErr := p.median(passed, "test", before+"/...")
	diff, diffErr := p.median(fmt.Sprintf("updates %d resources\n", compositionCount*resourcesEach), "diff", before, after)
	if err := errors.Join(lintErr, testErr, diffErr); err != nil {
		return err
	}
	fmt.Println("\n| project | `lint` | `test` | `diff` | target |")
	fmt.Println("|---|--:|--:|--:|--:|")
	fmt.Printf("| %d Compositions, %d examples | %s | %s | %s | %s |\n", compositionCount, examples, lint, test, diff, projectTarget)
	if max(lint.wall, test.wall, diff.wall) > projectTarget {
		return fmt.Errorf("a command took more than %s", projectTarget)
	}
	return nil
}

type timing struct{ wall, cpu time.Duration }

func (t timing) String() string {
	return fmt.Sprintf("%.2f s (%.2f s of CPU)", t.wall.Seconds(), t.cpu.Seconds())
}

func (p *wholeProject) median(wanted string, args ...string) (timing, error) {
	timings := make([]timing, max(p.Rounds, 1))
	for i := range timings {
		var err error
		if timings[i], err = p.once(wanted, args...); err != nil {
			return timing{}, err
		}
	}
	return median(timings, func(t timing) time.Duration { return t.wall }), nil
}

// once fails unless the command prints what is wanted, so that a run which does nothing cannot count as fast.
func (p *wholeProject) once(wanted string, args ...string) (timing, error) {
	command := exec.Command(p.Patchbay, args...)
	start := time.Now()
	output, err := command.CombinedOutput()
	if err != nil || !strings.Contains(string(output), wanted) {
		return timing{}, errors.Join(err, fmt.Errorf("patchbay %s did not print %q:\n%.2000s", args[0], wanted, output))
	}
	return timing{wall: time.Since(start), cpu: command.ProcessState.UserTime() + command.ProcessState.SystemTime()}, nil
}

// generatedAPI is what the templates know of one XRD and its Composition.
type generatedAPI struct {
	Number, Example int
	Templated       bool // it uses go-templating, and not patch-and-transform
	Tier            string
	Kinds           []string
}

func writeProject(folder, tier string) error {
	templates := texttemplate.Must(texttemplate.New("").Delims("[[", "]]").Parse(projectTemplates))
	var errs []error
	write := func(name string, data any, path string, args ...any) {
		var text bytes.Buffer
		path = filepath.Join(folder, fmt.Sprintf(path, args...))
		errs = append(errs, templates.ExecuteTemplate(&text, name, data))
		errs = append(errs, os.MkdirAll(filepath.Dir(path), 0o700))
		errs = append(errs, os.WriteFile(path, text.Bytes(), 0o600))
	}
	for i := range crdCount {
		write("crd.yaml", i, "crds/part-%d.yaml", i)
	}
	for i := range compositionCount {
		a := generatedAPI{Number: i, Templated: i%2 == 1, Tier: tier}
		for part := range resourcesEach {
			a.Kinds = append(a.Kinds, fmt.Sprintf("Part%d", (i+part)%crdCount))
		}
		write("definition.yaml", a, "apis/store-%d/definition.yaml", i)
		write("composition.yaml", a, "apis/store-%d/composition.yaml", i)
		for example := range examplesEach {
			a.Example = example
			write("example.yaml", a, "examples/store-%d/example-%d.yaml", i, example)
		}
	}
	return errors.Join(errs...)
}
