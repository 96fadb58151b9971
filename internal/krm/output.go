package krm

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

const (
	listAPIVersion = "config.kubernetes.io/v1"
	listKind       = "ResourceList"
)

// change is a new value for an item, or for a field of one.
type change struct {
	item  *item
	path  document.Path
	value document.Value
}

// write makes the changes, and fills in the text of the outcome.
func (r *run) write(outcome *Outcome) error {
	if r.file == nil {
		outcome.Format = document.JSON
		return r.writeJSON(outcome)
	}
	outcome.Format = r.file.Format
	result, err := r.file.Apply(r.budget, r.textChanges(outcome.Results), r.aliases())
	if err == nil && r.compiled != nil {
		err = r.compiled.CheckFollowers(r.newCall(), r.targets(), result)
	}
	if err == nil && len(result.ChangedAnchors) > 0 {
		outcome.Results = append(outcome.Results, r.anchorNotes(result.ChangedAnchors)...)
		result, err = r.file.Apply(r.budget, r.textChanges(outcome.Results), r.aliases())
	}
	if err == nil && len(r.marks) > 0 {
		result, err = r.restyle(result)
	}
	if err != nil {
		return err
	}
	// The specification has a list come back as UTF-8. A stream is a file, and comes back as it was saved.
	outcome.Text = []byte(result.Text)
	if !r.list.Exists() {
		outcome.Text = []byte(result.Saved())
	}
	return nil
}

// aliases follow their anchors, as in kpt, unless that could carry a change past a guard.
func (r *run) aliases() edit.Aliases {
	if r.compiled != nil {
		return r.compiled.AliasRule()
	}
	return edit.FollowAliases
}

func (r *run) textChanges(results []Result) []edit.Change {
	changes := make([]edit.Change, len(r.changes))
	for i, c := range r.changes {
		changes[i] = edit.Change{Document: c.item.Document, Path: slices.Concat(c.item.Path, c.path), Value: c.value}
	}
	if !r.list.Exists() {
		return changes
	}
	set := func(key string, value document.Value) {
		changes = append(changes, edit.Change{Path: document.Keys(key), Value: value})
	}
	apiVersion, kind := r.header()
	set("apiVersion", document.NewString(apiVersion))
	set("kind", document.NewString(kind))
	if r.list.Get("items").Len() == 0 {
		set("items", document.NewArray())
	}
	set("results", resultsValue(results))
	return changes
}

// resultsValue is Absent for no results.
func resultsValue(results []Result) document.Value {
	if len(results) == 0 {
		return document.Value{}
	}
	values := make([]document.Value, len(results))
	for i := range results {
		values[i] = results[i].value()
	}
	return document.NewArray(values...)
}

func (r *run) anchorNotes(anchors []edit.Anchor) []Result {
	notes := make([]Result, len(anchors))
	for i, anchor := range anchors {
		notes[i].Diagnostic = anchor.Note("")
		if r.list.Exists() {
			notes[i].Pointer = anchor.Path.Pointer()
		}
	}
	return notes
}

// restyle is a second edit, since the fields that it marks may have been made by the first.
func (r *run) restyle(edited *edit.Result) (*edit.Result, error) {
	file, err := edit.Open(r.reader, edited.Saved(), r.file.Format, r.steps)
	if err != nil {
		return nil, err
	}
	return file.Restyle(r.budget, r.marks)
}

func (r *run) header() (apiVersion, kind string) {
	return cmp.Or(r.list.Get("apiVersion").Str(), listAPIVersion), cmp.Or(r.list.Get("kind").Str(), listKind)
}

func (r *run) writeJSON(outcome *Outcome) error {
	list := document.NewDraft(r.list)
	for _, c := range r.changes {
		list.Set(slices.Concat(c.item.Path, c.path), c.value)
	}
	items := document.NewArray(list.Value().Get("items").Items()...)
	// The results of a JSON list name each item as it is after the change.
	for _, item := range r.items {
		item.Value = list.Value().At(item.Path)
	}
	if err := edit.CheckFitsJSON(items); err != nil {
		return fault.Under("/items", err)
	}
	apiVersion, kind := r.header()
	results := resultsValue(outcome.Results)
	const headerBytes = 256
	size := headerBytes + items.Size() + r.list.Get("functionConfig").Size() + results.Size()
	w := document.NewWriter(make([]byte, 0, min(size, r.budget.ReplyBytes())), r.budget.ReplyBytes())
	w.Open('{')
	w.Key("apiVersion").String(apiVersion)
	w.Key("kind").String(kind)
	w.Key("items").Value(items)
	w.OptionalValue("functionConfig", r.list.Get("functionConfig"))
	w.OptionalValue("results", results)
	w.Close('}')
	if w.Overflowed() {
		return r.budget.ReplyTooLarge()
	}
	outcome.Text = append(w.Bytes(), '\n')
	return nil
}
