package project

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Unrendered is some Compositions or XRDs that only another tool can put together.
type Unrendered struct {
	Tool      string
	Manifests []*workspace.File // those that hold the Compositions and XRDs, or parts of them
	Inputs    []*workspace.File // the others that go into them
}

var (
	manifestKind = regexp.MustCompile(`(^|[\r\n])kind: *["']?(Composition|CompositeResourceDefinition)\b|\b(compositeTypeRef|referenceable)"?:`)
	namesKind    = regexp.MustCompile(`\bkind"?: *\\?["']?(Composition|CompositeResourceDefinition)\b`)
	callsHelper  = regexp.MustCompile(`\b(include|template) +"`)
)

// Charts returns the Helm charts whose templates hold Compositions or XRDs.
func (p *Project) Charts() []Unrendered {
	var charts []Unrendered
	for _, folder := range p.ChartFolders {
		if chart := p.readChart(folder); len(chart.Manifests) > 0 {
			charts = append(charts, chart)
		}
	}
	return charts
}

func (p *Project) readChart(folder string) Unrendered {
	chart := Unrendered{Tool: "Helm"}
	templates := filepath.Join(folder, "templates")
	if p.reader.Walker.Excludes(templates) {
		return chart
	}
	var helpers []*workspace.File
	for _, f := range p.OpenAll(p.FilesBelow(templates)) {
		if manifestKind.MatchString(f.Decoded()) {
			chart.Manifests = append(chart.Manifests, f)
		} else if strings.HasPrefix(filepath.Base(f.Path), "_") {
			helpers = append(helpers, f)
		}
	}
	mentions := func(found func(string) bool) bool {
		return slices.ContainsFunc(slices.Concat(chart.Manifests, chart.Inputs), func(f *workspace.File) bool { return found(f.Decoded()) })
	}
	word := func(word string) func(string) bool {
		return func(text string) bool { return strings.Contains(text, word) }
	}
	if mentions(callsHelper.MatchString) {
		chart.Inputs = helpers
	}
	readsValues := mentions(word(".Values"))
	readsFiles := mentions(word(".Files"))
	for _, name := range p.FilesBelow(folder) {
		isValues := filepath.Dir(name) == folder && strings.HasPrefix(filepath.Base(name), "values")
		isData := filepath.Dir(name) != folder && !strings.HasPrefix(name, templates+string(filepath.Separator))
		if isValues && readsValues || isData && readsFiles {
			chart.Inputs = append(chart.Inputs, p.OpenAll([]string{name})...)
		}
	}
	return chart
}

// Overlays returns the patches that kustomizations make to Compositions or XRDs.
func (p *Project) Overlays() []Unrendered {
	var overlays []Unrendered
	for _, kustomization := range p.kustomizations {
		for _, patch := range patchesOf(kustomization.Value) {
			written := workspace.NewFile(kustomization.File.Name, patch.String())
			overlay := Unrendered{Tool: "kustomize", Manifests: []*workspace.File{written}}
			if name := patch.Get("path").Or(patch).Str(); name != "" && !strings.Contains(name, "\n") {
				written.Text = patch.Get("target").Or(document.NewObject()).String()
				overlay.Manifests = append(p.OpenAll([]string{filepath.Join(filepath.Dir(kustomization.File.Path), name)}), written)
			}
			if slices.ContainsFunc(overlay.Manifests, func(f *workspace.File) bool { return namesKind.MatchString(f.Decoded()) }) {
				overlays = append(overlays, overlay)
			}
		}
	}
	return overlays
}
