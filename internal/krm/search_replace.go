package krm

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/search"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/patch"
)

// SettingsPointer is where the settings of a search-replace stand in a list.
const SettingsPointer = ConfigPointer + "/data"

// searchReplace is kpt's function of that name.
func (r *run) searchReplace(config document.Value) error {
	query, files, err := r.compileSearch(config)
	if err != nil {
		return err
	}
	typing := patch.Typing(r.host.Kinds(), nil)
	anyPlain := false
	err = r.forEach(func(item *item) error {
		if wanted, err := files.matches(r.budget, item.orchestratorAnnotation("path")); err != nil || !wanted {
			return fault.Under(item.pointer, err)
		}
		anyPlain = anyPlain || !item.IsEncrypted()
		s := itemSearch{run: r, query: query, typing: typing, item: item, size: item.Value.Size()}
		return fault.Under(item.pointer, query.Hits(r.budget, search.Node{Value: item.Value, Written: item.Written}, s.accept))
	})
	if err == nil && !anyPlain && len(r.results) > 0 && r.results[0].Code == fault.Encrypted {
		return patch.Unchangeable(r.results[0].Pointer)
	}
	if err != nil || len(r.results) > 0 {
		return err
	}
	return r.report(noMatches(query))
}

func noMatches(query *search.Query) Result {
	switch {
	case !query.HasMatcher():
		return Result{Diagnostic: fault.Warning(fault.NoMatch, SettingsPointer,
			"there is nothing to look for: give by-path, by-value or by-value-regex")}
	case query.PutsValue() || query.PutsComment():
		return Result{Diagnostic: fault.Warning(fault.NoMatch, SettingsPointer, "no field matches, so nothing was put")}
	default:
		return Result{Diagnostic: fault.Note("", "", "no field matches")}
	}
}

func (r *run) compileSearch(config document.Value) (*search.Query, fileGlob, error) {
	config = config.With("kind", document.NewString("ConfigMap"))
	given := map[string]string{}
	for _, setting := range r.settings {
		config = config.WithAt(document.Keys("data", setting.Key), setting.Value)
		given[setting.Key] = setting.Value.Text()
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
		return search.Setting{Name: name, Text: r.settingText(name)}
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
