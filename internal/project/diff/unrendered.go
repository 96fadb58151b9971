package diff

import (
	"slices"
	"strings"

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
