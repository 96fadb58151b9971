package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
)

// findingFlags are those that lint, test and diff share.
type findingFlags struct {
	Ignore         []fault.Code `placeholder:"CODE" help:"Leave out the findings with this code."`
	Baseline       string       `placeholder:"FILE" help:"Accept the findings in this file, on whichever line they now stand."`
	UpdateBaseline bool         `help:"Write this run's findings to the baseline."`

	listedCRDs []string // in patchbay.yaml
}

// AfterApply is called by kong.
func (f *findingFlags) AfterApply() error {
	for _, code := range f.Ignore {
		if err := project.CheckCode(code); err != nil {
			return fmt.Errorf("--ignore: %w", err)
		}
	}
	return nil
}

// projectFlags are those that test and diff share.
type projectFlags struct {
	CRDs         []string `name:"crds" sep:"none" placeholder:"PATH" help:"A file or folder of CRDs and XRDs from outside the project."`
	Explore      bool     `help:"Also render XRs that are derived from each XRD."`
	ExploreLimit int      `name:"explore-limit" default:"1000" validate:"gt=0" placeholder:"N" help:"Most derived XRs for each Composition."`
	ExploreSeed  string   `placeholder:"TEXT" help:"Gives other mixes of fields, and another sample where there are more XRs than the limit."`

	Findings findingFlags  `embed:""`
	Outside  functionFlags `embed:""`
}

func (f *projectFlags) exploration() explore.Options {
	return explore.Options{Seed: f.ExploreSeed, Most: f.ExploreLimit}
}

// configure gives projects the definitions of --crds, and the codes to ignore.
func (f *projectFlags) configure(s *session, projects ...*project.Project) error {
	definitions, err := s.files.Definitions(f.CRDs...)
	for _, p := range projects {
		p.Prefer(definitions)
		p.Ignore = f.Findings.Ignore
		if f.Outside.Remote.Start {
			f.Outside.Remote.NotBuiltIn = append(f.Outside.Remote.NotBuiltIn, p.NotBuiltIn()...)
		}
	}
	return cmp.Or(err, s.complete(f.Findings.listedCRDs, projects...))
}

// missingFunctionsNote names each function that could not run, and counts the tests or XRs that needed it.
func missingFunctionsNote(counts map[string]int, noun string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%s (%s)", name, spelling.Count(counts[name], noun)))
	}
	return "could not run " + strings.Join(parts, ", ") + "; add --function NAME=ADDRESS or --replay DIR"
}

// ballastFor returns memory that is never touched, to be kept while a large project is rendered. The renders make
// much garbage beside a small heap, and the collector waits longer the larger that is.
func ballastFor(p *project.Project) []byte {
	const manyExamples, size = 100, 128 << 20
	if len(p.Examples()) < manyExamples {
		return nil
	}
	return make([]byte, size)
}
