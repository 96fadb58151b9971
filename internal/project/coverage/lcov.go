package coverage

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Totals are the counts of all files together.
type Totals struct {
	Patches, PatchesApplied, Branches, BranchesTaken int
}

// LCOV returns a tracefile in which a line is a patch or the start of a template's branch.
func (c *Coverage) LCOV() (string, Totals) {
	t := tracefile{files: map[string]*fileRecord{}}
	byPlace := func(a, b unitKey) int {
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.nth, b.nth), cmp.Compare(a.pointer, b.pointer))
	}
	for _, key := range slices.SortedFunc(maps.Keys(c.units), byPlace) {
		t.addPatches(c.units[key])
		t.addBranches(c.units[key])
	}
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t.files)) {
		t.files[name].write(&text, name)
	}
	return text.String(), t.totals
}

type tracefile struct {
	files  map[string]*fileRecord
	totals Totals
}

// fileRecord is one file's part of a tracefile.
type fileRecord struct {
	lines    map[int]int
	branches []string
	taken    int
}

func (t *tracefile) recordOf(name string) *fileRecord {
	name = filepath.ToSlash(filepath.Clean(name))
	if t.files[name] == nil {
		t.files[name] = &fileRecord{lines: map[int]int{}}
	}
	return t.files[name]
}

// addPatches lets the least count stand for a line that several patches share.
func (t *tracefile) addPatches(u *unit) {
	for _, pointer := range patchPointers(u.Value, "", u.Kind() == document.Array) {
		place := u.Locate(pointer)
		record := t.recordOf(place.File)
		times := u.applied[pointer]
		if earlier, shared := record.lines[place.Line]; !shared || times < earlier {
			record.lines[place.Line] = times
		}
		t.totals.Patches++
		t.totals.PatchesApplied += min(times, 1)
	}
}

func (t *tracefile) addBranches(u *unit) {
	inOrder := func(a, b branch) int {
		return cmp.Or(cmp.Compare(a.template, b.template), cmp.Compare(a.index, b.index))
	}
	for _, b := range slices.SortedFunc(maps.Keys(u.branches), inOrder) {
		place := workspace.Place{File: b.file, Line: b.line}
		if b.file == "" {
			place = u.LocateLine(b.template, b.line)
		}
		record := t.recordOf(place.File)
		times := u.branches[b]
		record.lines[place.Line] += times
		record.branches = append(record.branches, fmt.Sprintf("BRDA:%d,0,%d,%d\n", place.Line, len(record.branches), times))
		record.taken += min(times, 1)
		t.totals.Branches++
		t.totals.BranchesTaken += min(times, 1)
	}
}

func (r *fileRecord) write(text *strings.Builder, name string) {
	fmt.Fprintf(text, "TN:\nSF:%s\n", strings.NewReplacer("\n", " ", "\r", " ").Replace(name))
	text.WriteString(strings.Join(r.branches, ""))
	fmt.Fprintf(text, "BRF:%d\nBRH:%d\n", len(r.branches), r.taken)
	hit := 0
	for _, line := range slices.Sorted(maps.Keys(r.lines)) {
		fmt.Fprintf(text, "DA:%d,%d\n", line, r.lines[line])
		hit += min(r.lines[line], 1)
	}
	fmt.Fprintf(text, "LF:%d\nLH:%d\nend_of_record\n", len(r.lines), hit)
}

// The fields on the way from the top of a Composition or a spec to its lists of patches.
var leadToPatches = []string{"spec", "pipeline", "input", "environment", "resources", "patchSets", "writeConnectionSecretToRef", "patches"}

// patchPointers lists the patches below a value. One that only brings in a patch set is not counted.
func patchPointers(v document.Value, pointer string, holdsPatches bool) []string {
	var pointers []string
	for i, item := range v.Items() {
		at := pointer + "/" + strconv.Itoa(i)
		if !holdsPatches {
			pointers = append(pointers, patchPointers(item, at, false)...)
		} else if item.Get("type").Str() != "PatchSet" {
			pointers = append(pointers, at)
		}
	}
	for key, value := range v.Members() {
		if slices.Contains(leadToPatches, key) {
			pointers = append(pointers, patchPointers(value, pointer+"/"+key, key == "patches")...)
		}
	}
	return pointers
}
