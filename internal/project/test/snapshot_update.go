package test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// set notes the outcome to write. If it is Absent, the stored one stays.
func (f *snapshotFile) set(key snapshotKey, outcome document.Value) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.updated[key] = outcome
}

// write saves the files whose content has changed, all or none, and returns their names.
func (s snapshots) write() ([]string, error) {
	var names []string
	var replacements []files.Replacement
	byPath := func(a, b *snapshotFile) int { return cmp.Compare(a.path, b.path) }
	for _, f := range slices.SortedFunc(maps.Values(s), byPath) {
		old, err := f.open()
		if err != nil {
			return nil, err
		}
		stored, unreadable := f.read()
		wanted, complete := f.wanted(stored)
		isStored := func(v document.Value, doc workspace.Document) bool { return document.Equal(v, doc.Value) }
		if len(wanted) == 0 || maps.EqualFunc(wanted, stored, isStored) {
			continue
		}
		if unreadable != nil && !complete {
			return nil, fmt.Errorf("%s cannot be read, and is written afresh only once all its examples pass", f.path)
		}
		names = append(names, f.path)
		replacements = append(replacements, workspace.Replacing(f.path, old, string(snapshotText(wanted))))
	}
	return names, files.Replace(replacements)
}

// wanted returns the new snapshots, and the stored ones of the tests that failed or did not run. It is complete if
// there are no such tests.
func (f *snapshotFile) wanted(stored map[snapshotKey]workspace.Document) (wanted map[snapshotKey]document.Value, complete bool) {
	wanted = map[snapshotKey]document.Value{}
	notRun := maps.Clone(f.examples)
	for key, outcome := range f.updated {
		delete(notRun, key.example)
		if outcome.Exists() {
			wanted[key] = newSnapshot(key, outcome)
		}
	}
	complete = len(wanted) == len(f.updated) && len(notRun) == 0
	for key, doc := range stored {
		outcome, ran := f.updated[key]
		if ran && !outcome.Exists() || notRun[key.example] > 0 {
			wanted[key] = doc.Value
		}
	}
	return wanted, complete
}

func newSnapshot(key snapshotKey, outcome document.Value) document.Value {
	snapshot := document.NewObject(
		document.TextField("apiVersion", apiVersion),
		document.TextField("kind", "Snapshot"),
		document.TextField("example", key.example),
		document.TextField("composition", key.composition),
	)
	for field, value := range outcome.Members() {
		snapshot = snapshot.With(field, value)
	}
	return snapshot
}

func snapshotText(snapshots map[snapshotKey]document.Value) []byte {
	byKey := func(a, b snapshotKey) int {
		return cmp.Or(cmp.Compare(a.example, b.example), cmp.Compare(a.composition, b.composition))
	}
	text := []byte(snapshotHeader)
	for _, key := range slices.SortedFunc(maps.Keys(snapshots), byKey) {
		text, _ = yaml.Append(append(text, "---\n"...), snapshots[key], math.MaxInt)
	}
	return text
}
