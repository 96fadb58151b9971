package krm

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/search"
	"github.com/patchbay-dev/patchbay/internal/yamledit"
)

// SettingsPointer is where the settings of a search-replace stand in a list.
const SettingsPointer = ConfigPointer + "/data"

// searchReplace is kpt's function of that name.
func (r *run) searchReplace(config document.Value) error {
	query, files, err := r.compileSearch(config)
	if err != nil {
		return err
	}
	err = r.each(r.items, func(item *item) error {
		if wanted, err := files.matches(r.budget, item.orchestratorNote("path")); err != nil || !wanted {
			return fault.Under(item.pointer(), err)
		}
		s := itemSearch{run: r, query: query, item: item, size: item.value.Size()}
		return fault.Under(item.pointer(), s.find())
	})
	if err != nil || len(r.results) > 0 {
		return err
	}
	return r.report(noMatches(query))
}

func noMatches(query *search.Query) Result {
	switch {
	case !query.HasMatcher():
		return Result{Diagnostic: fault.Warning(fault.NoMatch, SettingsPointer, "there is nothing to look for: give by-path, by-value or by-value-regex")}
	case query.PutsValue() || query.PutsComment():
		return Result{Diagnostic: fault.Warning(fault.NoMatch, SettingsPointer, "no field matches, so nothing was put")}
	default:
		return Result{Diagnostic: fault.Note("", "", "no field matches")}
	}
}

func (r *run) compileSearch(config document.Value) (*search.Query, fileGlob, error) {
	config = config.With("kind", document.NewString("ConfigMap"))
	given := map[string]string{}
	for _, setting := range r.Settings {
		config, given[setting.Key] = config.WithAt(document.Keys("data", setting.Key), setting.Value), setting.Value.Text()
	}
	var faults fault.List
	faults.AddUnder(ConfigPointer, r.host.CheckConfig("KrmSearchReplace", config))
	setting := func(name string) search.Setting {
		if value := config.Dig("data", name); value.IsContainer() {
			faults.Add(fault.Invalid(SettingsPointer+"/"+name, "%s must be text, not %s; put it in quotes", name, value.Kind()))
		}
		if text, isGiven := given[name]; isGiven {
			return search.Setting{Name: name, Text: text}
		}
		return search.Setting{Name: name, Text: r.list.settingText(name)}
	}
	query, err := search.Compile(r.budget, search.Settings{
		ByPath: setting("by-path"), ByValue: setting("by-value"), ByValueRegex: setting("by-value-regex"),
		PutValue: setting("put-value"), PutComment: setting("put-comment"), Match: setting("match"),
	})
	faults.AddUnder(SettingsPointer, err)
	files, err := compileFileGlob(setting("by-file-path").Text)
	faults.AddUnder(SettingsPointer+"/by-file-path", err)
	return query, files, faults.Err()
}

// itemSearch is a search-replace in one item.
type itemSearch struct {
	*run
	query *search.Query
	item  *item
	size  int // of the item, with what has been put so far
}

func (s *itemSearch) find() error {
	if s.item.node != nil {
		return s.findInNodes()
	}
	draft := document.NewDraft(s.item.value)
	s.edit(func() { s.item.set(s.editor, draft.Value()) })
	return s.query.Changes(s.budget, s.item.value, func(change document.Change) error {
		return s.accept(change, "", func() {
			if change.After.Exists() {
				draft.Set(change.Path, change.After)
			}
		})
	})
}

// findInNodes goes by the text and the quotes of each scalar as it is written, which its value does not keep.
func (s *itemSearch) findInNodes() error {
	found := false
	err := search.Find(s.budget, s.query, yamledit.Field{Value: s.item.node}, func(hit search.Hit[yamledit.Field]) error {
		found = true
		change := document.Change{Path: hit.Path}
		if text, isScalar := hit.Node.Scalar(); isScalar {
			if change.Before = search.Typed(text, hit.Node.Quoted()); s.query.PutsValue() {
				change.After = search.Typed(hit.Value, hit.Node.Quoted())
			}
		}
		return s.accept(change, hit.Comment, func() {
			s.edit(func() { s.put(hit.Node, hit.Value, change.After, hit.Comment) })
		})
	})
	if err != nil || found || !s.query.Creates() {
		return err
	}
	return s.createInNodes()
}

func (s *itemSearch) createInNodes() error {
	hit, err := s.query.Place(s.item.value)
	if err != nil {
		return err
	}
	change := document.Change{Path: hit.Path, Before: hit.Node, After: search.Typed(hit.Value, hit.Node.Kind() == document.String)}
	return s.accept(change, hit.Comment, func() {
		s.edit(func() {
			s.put(s.editor.Reach(s.item.node, s.item.value, hit.Path), hit.Value, change.After, hit.Comment)
		})
	})
}

func (s *itemSearch) put(field yamledit.Field, text string, value document.Value, comment string) {
	if value.Exists() {
		field.SetText(text, value.Kind())
	}
	if s.query.PutsComment() {
		field.SetComment(comment)
	}
}

// accept reports a hit and calls write, unless the field is the orchestrator's.
func (s *itemSearch) accept(change document.Change, comment string, write func()) error {
	if isOrchestratorsField(change.Path) {
		return nil
	}
	message := matchMessage
	if s.query.PutsComment() && s.item.node != nil {
		message = "put the comment"
	}
	if change.After.Exists() {
		if object.AnnotationsPath.HasPrefix(change.Path) && len(orchestratorsKeys(s.item.value)) > 0 {
			return errNoRoomForAnnotations
		}
		message, s.size = writeMessages[change.Op()], s.size+change.After.Size()-change.Before.Size()
	}
	s.size += len(comment)
	if err := s.budget.CheckSize(s.size); err != nil {
		return err
	}
	if err := s.budget.Grow(len(comment), s.added(change)); err != nil {
		return err
	}
	write()
	return s.report(fieldResult(s.item, message, dotted(change.Path), change.Before, change.After))
}

// added counts the keys that a change makes.
func (s *itemSearch) added(change document.Change) (keys int) {
	for path := change.Path; !change.Before.Exists() && change.After.Exists() && !s.item.value.At(path).Exists(); path = path[:len(path)-1] {
		keys++
	}
	return keys
}

// dotted returns a path as by-path spells it, which is with no brackets around a key that holds dots.
func dotted(path document.Path) string {
	var text []byte
	for i, step := range path {
		switch {
		case step.IsIndex():
			text = document.Path{step}.AppendText(text)
		case i > 0:
			text = append(append(text, '.'), step.Key...)
		default:
			text = append(text, step.Key...)
		}
	}
	return string(text)
}
