package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/baseline"
	"github.com/patchbay-dev/patchbay/internal/project/diff"
	"github.com/patchbay-dev/patchbay/internal/project/packages"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// readSettings reads the patchbay.yaml for some paths, and takes its exclusions. Call it before any of them is read.
func (s *session) readSettings(paths ...string) (project.Settings, error) {
	settings, err := project.ReadSettings(s.files, paths...)
	s.files.Walker.Exclude = slices.Concat(s.files.Walker.Exclude, settings.Exclude)
	return settings, err
}

// useSettings adds what patchbay.yaml gives to the flags, which go first.
func (f *findingFlags) useSettings(s *session, templateDirs *[]string, paths ...string) error {
	settings, err := s.readSettings(paths...)
	f.Ignore = slices.Concat(settings.Ignore, f.Ignore)
	f.Baseline = cmp.Or(f.Baseline, settings.Baseline)
	f.listedCRDs = settings.CRDs
	*templateDirs = slices.Concat(settings.TemplateDirs, *templateDirs)
	return err
}

// complete gives projects the definitions that they lack: those at some paths, and then those of their packages. Each
// falls back on the others' packages, so that two versions are held to the same CRDs if only one's have been fetched.
func (s *session) complete(crds []string, projects ...*project.Project) error {
	listed, err := s.files.Definitions(crds...)
	if err != nil {
		return err
	}
	var named []packages.Package
	for _, p := range projects {
		named = append(named, p.Packages()...)
	}
	for _, p := range projects {
		fetched := packages.Definitions(s.files, slices.Concat(p.Packages(), named))
		if err := p.FallBackOn(slices.Concat(listed, fetched)); err != nil {
			return err
		}
	}
	return nil
}

// accepts returns a test of whether the baseline accepts one of the findings of a command's run on some paths.
func (f *findingFlags) accepts(s *session, command string, paths []string, findings []workspace.Located) (func(workspace.Located) bool, error) {
	name := f.Baseline
	switch {
	case f.UpdateBaseline && name == "":
		return nil, misusef("--update-baseline needs --baseline FILE, or a baseline in patchbay.yaml")
	case f.UpdateBaseline && s.config.ShowSecrets:
		return nil, misusef("--update-baseline cannot be used with --show-secrets, which would put secrets in the file")
	case name == "":
		return func(workspace.Located) bool { return false }, nil
	}
	known, err := baseline.Open(s.files, name, command, f.UpdateBaseline)
	if err == nil && f.UpdateBaseline {
		err = known.Update(findings, paths)
	}
	if err != nil {
		return nil, err
	}
	isAccepted := known.Accepts(findings)
	if count := len(findings) - len(slices.DeleteFunc(slices.Clone(findings), isAccepted)); count > 0 || f.UpdateBaseline {
		s.stderr.line(faint.of(fmt.Sprintf("%s accepts %s", name, spelling.Count(count, "finding"))))
	}
	return isAccepted, nil
}

// acceptChanges drops the changes that the baseline accepts.
func (f *findingFlags) acceptChanges(s *session, report *diff.Report) error {
	var findings []workspace.Located
	for _, change := range report.Changes {
		if finding, isKnown := change.Finding(); isKnown {
			findings = append(findings, finding)
		}
	}
	isAccepted, err := f.accepts(s, "diff", nil, findings)
	if err != nil {
		return err
	}
	report.Changes = slices.DeleteFunc(report.Changes, func(change diff.Change) bool {
		finding, isKnown := change.Finding()
		return isKnown && isAccepted(finding)
	})
	return nil
}
