package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// unrenderedFile is a file that goes into a Composition or an XRD which only another tool can put together.
type unrenderedFile struct {
	*workspace.File
	tool, manifest string
	essence        digest
}

func (v *Version) unrenderedFiles() []unrenderedFile {
	var all []unrenderedFile
	for _, u := range slices.Concat(v.Charts(), v.Overlays()) {
		for _, f := range slices.Concat(u.Manifests, u.Inputs) {
			manifest := u.Manifests[0]
			if slices.Contains(u.Manifests, f) {
				manifest = f
			}
			all = append(all, unrenderedFile{File: f, tool: u.Tool, manifest: manifest.Name, essence: essenceOfFile(f)})
		}
	}
	return all
}

// unrenderedChanges names the files of Helm charts and the kustomize patches that only one version has in that form.
func (d *Differ) unrenderedChanges() []Change {
	before := d.Old.unrenderedFiles()
	after := d.New.unrenderedFiles()
	var changes []Change
	told := map[string]bool{}
	tell := func(version *Version, own, others []unrenderedFile) {
		spare := map[digest]int{}
		for _, f := range others {
			spare[f.essence]++
		}
		for _, f := range own {
			spare[f.essence]--
			name := strings.Join(version.within(f.Location), "/")
			if spare[f.essence] >= 0 || told[name] {
				continue
			}
			told[name] = true
			changes = append(changes, Change{Kind: Unchecked, subject: name, Place: workspace.Place{File: f.Name, Line: 1},
				Remark: "only " + f.tool + " can put " + f.manifest + " together; compare what it prints for each version"})
		}
	}
	tell(d.New, after, before)
	tell(d.Old, before, after)
	return changes
}

// kustomizationChanges names the Compositions and XRDs that are still among the files, and that a kustomization no
// longer installs under the same name.
func (d *Differ) kustomizationChanges() []Change {
	kept := map[string]bool{}
	for _, manifest := range slices.Concat(d.New.Compositions, d.New.XRDs) {
		kept[object.Title(manifest.Value)] = true
	}
	newer := d.New.Kustomizations()
	var changes []Change
	for _, old := range d.Old.Kustomizations() {
		place := d.New.counterpart(d.Old, old.File.Location)
		i := slices.IndexFunc(newer, func(k project.Kustomization) bool { return slices.Equal(k.File.Location, place) })
		if i < 0 {
			continue
		}
		for _, title := range slices.Sorted(maps.Keys(old.Names)) {
			if kept[title] && newer[i].Names[title] != old.Names[title] {
				changes = append(changes, Change{Kind: Unchecked, subject: title, Place: newer[i].Locate(""),
					Remark: "this kustomization no longer installs it as " + old.Names[title] + "; compare what kustomize prints for each version"})
			}
		}
	}
	return changes
}
