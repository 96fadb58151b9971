package test

import (
	"cmp"
	"maps"
	"math"
	"os"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// set notes the outcome to write. If it is Absent, the stored one stays.
func (f *snapshotFile) set(key snapshotKey, outcome document.Value) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.updated[key] = outcome
}

// write saves the files whose content has changed, and returns their names.
func (s *snapshots) write() ([]string, error) {
	var written []string
	byPath := func(a, b *snapshotFile) int { return cmp.Compare(a.path, b.path) }
	for _, f := range slices.SortedFunc(maps.Values(s.files), byPath) {
		stored, _ := f.read() // one that cannot be read is written afresh
		wanted := f.wanted(stored)
		isStored := func(v document.Value, doc workspace.Document) bool { return document.Equal(v, doc.Value) }
		if len(wanted) == 0 || maps.EqualFunc(wanted, stored, isStored) {
			continue
		}
		if err := os.WriteFile(f.path, snapshotText(wanted), 0o666); err != nil {
			return written, err
		}
		written = append(written, f.path)
	}
	return written, nil
}

// wanted returns the new snapshots, and the stored ones of the tests that failed.
func (f *snapshotFile) wanted(stored map[snapshotKey]workspace.Document) map[snapshotKey]document.Value {
	wanted := map[snapshotKey]document.Value{}
	for key, outcome := range f.updated {
		if outcome.Exists() {
			wanted[key] = newSnapshot(key, outcome)
		} else if doc, found := stored[key]; found {
			wanted[key] = doc.Value
		}
	}
	return wanted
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
