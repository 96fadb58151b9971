package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/project"
)

// Each deleted resource is compared with only so many of the new ones: those that share its rarest fields.
const mostCandidates = 8

// markRenames gives each deleted resource the new one of its kind that is most like it, if half their fields agree.
func markRenames(deleted, created []Change) {
	if len(deleted) == 0 {
		return
	}
	s := renameSearch{holders: map[digest][]int{}, taken: make([]bool, len(created))}
	for i, change := range created {
		s.fields = append(s.fields, fieldsOf(change.After))
		for _, field := range s.fields[i] {
			s.holders[field] = append(s.holders[field], i)
		}
	}
	for i, gone := range deleted {
		if found := s.takeLikest(fieldsOf(gone.Before)); found >= 0 {
			deleted[i].RenamedTo = created[found].Resource
		}
	}
}

// renamer puts the new names of renamed resources into a message about the old version.
func (r renderings) renamer() *strings.Replacer {
	var pairs []string
	if r.old.First().Err == nil && r.new.First().Err == nil {
		r.old, r.new = lastRendered(r.old), lastRendered(r.new)
		for _, change := range r.resourceChanges() {
			if change.RenamedTo != "" {
				pairs = append(pairs, strconv.Quote(change.Resource), strconv.Quote(change.RenamedTo))
			}
		}
	}
	return strings.NewReplacer(pairs...)
}

// renameSearch holds the new resources, by their positions.
type renameSearch struct {
	fields  [][]digest
	holders map[digest][]int
	taken   []bool
}

// takeLikest returns -1 if none is like the fields.
func (s *renameSearch) takeLikest(fields []digest) int {
	likest := -1
	best := 0.0
	for _, candidate := range s.candidates(fields) {
		shared := 0
		for _, field := range fields {
			if _, found := slices.BinarySearch(s.fields[candidate], field); found {
				shared++
			}
		}
		if score := float64(shared) / float64(max(len(fields), len(s.fields[candidate]))); score >= 0.5 && score > best {
			likest, best = candidate, score
		}
	}
	if likest >= 0 {
		s.taken[likest] = true
	}
	return likest
}

func (s *renameSearch) candidates(fields []digest) []int {
	var found []int
	for _, field := range slices.SortedStableFunc(slices.Values(fields), func(a, b digest) int { return len(s.holders[a]) - len(s.holders[b]) }) {
		holders := s.holders[field]
		for len(holders) > 0 && s.taken[holders[0]] {
			holders = holders[1:]
		}
		s.holders[field] = holders
		for _, holder := range holders[:min(len(holders), mostCandidates)] {
			if len(found) < mostCandidates && !s.taken[holder] && !slices.Contains(found, holder) {
				found = append(found, holder)
			}
		}
	}
	return found
}

// fieldsOf returns a sorted digest for each field of a resource, which no resource of another kind has.
func fieldsOf(resource document.Value) []digest {
	var fields []digest
	var add func(v document.Value, at digest)
	add = func(v document.Value, at digest) {
		if v.Kind() != document.Object || v.Len() == 0 {
			fields = append(fields, at.then(exactly(v)))
		}
		for key, value := range v.Members() {
			add(value, at.then(digestOfText(key)))
		}
	}
	if resource.Exists() {
		add(resource, digestOfText(project.KindOf(resource).String()))
	}
	slices.Sort(fields)
	return fields
}
