package test

import (
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// States returns the pairing of each test that gives observed resources. It runs nothing, and so leaves out a test
// whose inputs need a hook or an earlier test.
func States(s *service.Service, p *project.Project) []project.Pairing {
	r := &Runner{Service: s, Reader: p.Reader(), project: p}
	var states []project.Pairing
	add := func(pairing project.Pairing, err error) {
		if err == nil && len(pairing.Observed) > 0 {
			for key, doc := range pairing.Context {
				pairing.Context[key] = doc.Frozen()
			}
			states = append(states, pairing)
		}
	}
	for _, doc := range p.Tests {
		if doc.Dig("spec", "observedResources").Len() > 0 {
			add(compositionTest{spec: doc.Field("spec"), runner: r}.pairing())
		}
	}
	for _, file := range p.XprinSuites {
		suite := &xprinSuite{}
		tests, _ := suite.parse(r.Reader, file) // patchbay test tells of a broken one
		for _, test := range tests {
			run := &xprinTest{Document: test, runner: r, suite: suite}
			needsHook := run.setting("hooks", "pre-test").Len() > 0
			if !needsHook && run.setting("inputs", "observed-resources").IsSet() && run.findInputs(false) == nil {
				add(run.readInputs())
			}
		}
	}
	return states
}
