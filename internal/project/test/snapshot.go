package test

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

const (
	apiVersion = project.TestGroup + "/v1"
	// The name does not end in .yaml, so that tools which take a folder of manifests pass it over.
	snapshotSuffix = ".snap"
	snapshotHeader = "# Written by patchbay test --update.\n"
)

// snapshots holds the snapshot file of each file of examples.
type snapshots map[*workspace.File]*snapshotFile

type snapshotKey struct{ example, composition string }

type snapshotFile struct {
	path     string
	examples map[string]int                  // how many have each title
	open     func() (*workspace.File, error) // nil if there is no such file
	read     func() (map[snapshotKey]workspace.Document, error)

	mutex   sync.Mutex
	updated map[snapshotKey]document.Value
}

func (s snapshots) of(reader *workspace.Reader, examples *workspace.File) *snapshotFile {
	if s[examples] == nil {
		path := examples.Path + snapshotSuffix
		open := sync.OnceValues(func() (*workspace.File, error) { return reader.OpenIfThere(path) })
		s[examples] = &snapshotFile{
			path:     path,
			examples: map[string]int{},
			open:     open,
			read:     sync.OnceValues(func() (map[snapshotKey]workspace.Document, error) { return readSnapshots(reader, open) }),
			updated:  map[snapshotKey]document.Value{},
		}
	}
	return s[examples]
}

// register returns the name of an example, which is its title unless an earlier one in the file has that.
func (f *snapshotFile) register(title string) string {
	f.examples[title]++
	if count := f.examples[title]; count > 1 {
		return f.register(fmt.Sprintf("%s (%d)", title, count))
	}
	return title
}

// readSnapshots returns nil if there is no such file.
func readSnapshots(reader *workspace.Reader, open func() (*workspace.File, error)) (map[snapshotKey]workspace.Document, error) {
	file, err := open()
	if file == nil {
		return nil, err
	}
	documents, err := reader.ParseAll(file)
	if err != nil {
		return nil, err
	}
	stored := map[snapshotKey]workspace.Document{}
	for _, doc := range documents {
		if doc.Get("apiVersion").Str() != apiVersion || doc.Get("kind").Str() != "Snapshot" {
			return nil, faultAt(doc, "expected a Snapshot of %s", apiVersion)
		}
		stored[snapshotKey{doc.Get("example").Str(), doc.Get("composition").Str()}] = doc.Frozen()
	}
	return stored, nil
}

// compare fails a test whose outcome is not the stored one. With no file, there is nothing to compare.
func (f *snapshotFile) compare(result *Result, key snapshotKey, rendering *project.Rendering, secrets *secret.Places) {
	stored, err := f.read()
	top := workspace.Place{File: f.path, Line: 1}
	snapshot, found := stored[key]
	switch {
	case err != nil:
		result.fail(err, top)
	case found:
		snapshot.Value = secrets.Mark(snapshot.Value)
		describeDifferences(result, snapshot, rendering)
	case stored != nil:
		result.errorf(top, project.SnapshotDiffers, "there is no snapshot of this example with this Composition; --update writes it")
	}
}

func describeDifferences(result *Result, snapshot workspace.Document, rendering *project.Rendering) {
	const mostShown = 20
	resources := map[string]project.Resource{}
	for _, resource := range rendering.Resources() {
		resources[resource.Title] = resource
	}
	changes := differences(snapshot.Without("apiVersion", "kind", "example", "composition"), rendering.Outcome())
	for _, change := range changes[:min(len(changes), mostShown)] {
		stored := snapshot.Locate(change.From.Pointer())
		place := stored
		subject := change.Field
		if len(change.To) > 1 && change.To[0].Key == "resources" {
			title := change.To[1].Key
			subject = fmt.Sprintf("resource %q", title)
			if len(change.To) > 2 {
				field := strings.TrimPrefix(change.Field, change.To[:2].String())
				subject = fmt.Sprintf("%s of %s", strings.TrimPrefix(field, "."), subject)
			}
			if change.After.Exists() {
				place = cmp.Or(rendering.CauseOf(resources[title], change.To[2:]).Place, stored)
			}
		}
		actual, wanted := sidesOf(change)
		result.errorf(place, project.SnapshotDiffers, "%s is %s, and %s in the snapshot at %s", subject, actual, wanted, stored)
	}
	if len(changes) > mostShown {
		result.errorf(snapshot.Locate(""), project.SnapshotDiffers, "and %d more differences", len(changes)-mostShown)
	}
}

// shown spells a value for a message.
func shown(v document.Value) string {
	if !v.Exists() {
		return "missing"
	}
	return project.Abridged(v)
}
