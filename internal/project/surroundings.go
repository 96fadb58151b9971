package project

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// surroundings are what the cluster is taken to hold beside an XR. Many XRs share one.
type surroundings struct {
	required, credentials []workspace.Document
	indexed               func() *reconcile.Required         // of required
	extended              Memo[*surroundings, *surroundings] // by those that the user gave
}

func newSurroundings(required, credentials []workspace.Document) *surroundings {
	indexed := sync.OnceValue(func() *reconcile.Required { return reconcile.NewRequired(workspace.Values(required)) })
	return &surroundings{required: slices.Clip(required), credentials: credentials, indexed: indexed}
}

// holds reports whether a list is still the one that was found, and so can be sent in its indexed form.
func (s *surroundings) holds(required []workspace.Document) bool {
	return s != nil && len(required) > 0 && len(required) == len(s.required) && &required[0] == &s.required[0] && s.indexed().Err() == nil
}

// surroundingsKey has all that surroundings depend on.
type surroundingsKey struct {
	place     string // a folder, or a file that holds EnvironmentConfigs itself
	selectors string
}

// surroundingsOf returns the EnvironmentConfigs nearest to a place, and the other resources in its folder.
func (p *Project) surroundingsOf(from workspace.Location, selectors selectors) *surroundings {
	key := surroundingsKey{place: from.Folder(), selectors: fmt.Sprintf("%q", selectors)}
	if file := strings.Join(from, "/"); p.environmentFiles[file] {
		key.place = file
	}
	return p.surroundings.Get(key, func() *surroundings {
		required := p.environmentsNear(from, selectors)
		var credentials []workspace.Document
		for _, neighbour := range p.byFolder[from.Folder()] {
			if p.outputs[neighbour.File] || p.Composes(KindOf(neighbour.Value)) || object.Name(neighbour.Value) == "" || object.Kind(neighbour.Value) == "" {
				continue
			}
			required = append(required, neighbour)
			if object.Kind(neighbour.Value) == "Secret" {
				credentials = append(credentials, neighbour)
			}
		}
		return newSurroundings(required, credentials)
	})
}

// SelectableEnvironments returns the EnvironmentConfigs that the pairing's Compositions name, or may select by labels.
func (p Pairing) SelectableEnvironments() []workspace.Document {
	return filter(p.Environments(), func(config workspace.Document) bool {
		hasKeys := func(keys []string) bool {
			_, hasAll := labelValues(config.Value, keys)
			return hasAll
		}
		return slices.Contains(p.selectors.names, object.Name(config.Value)) || slices.ContainsFunc(p.selectors.labelKeys, hasKeys)
	})
}

// Environments returns the EnvironmentConfigs that were found for a pairing. They stand first in Required.
func (p Pairing) Environments() []workspace.Document {
	end := slices.IndexFunc(p.Required, func(doc workspace.Document) bool { return RoleOf(doc.Value) != EnvironmentConfig })
	if end < 0 {
		return p.Required
	}
	return p.Required[:end]
}

// EnvironmentsFor returns the EnvironmentConfigs that a Composition finds for an XR in some place.
func (p *Project) EnvironmentsFor(composition workspace.Document, from workspace.Location) []workspace.Document {
	return p.environmentsNear(from, selectorsIn(composition))
}

// environmentsNear returns the nearest EnvironmentConfig of each name. Of those that a selector cannot tell apart it
// keeps the nearest, since the others are meant for other clusters.
func (p *Project) environmentsNear(from workspace.Location, s selectors) []workspace.Document {
	configs := p.environments.nearestOfEach(from)
	kept := map[ID]bool{}
	shadowed := map[ID]bool{}
	for _, keys := range s.labelKeys {
		var alike index[string]
		for _, config := range configs {
			if values, hasAll := labelValues(config.Value, keys); hasAll {
				alike.add(values, config)
				shadowed[IDOf(config)] = true
			}
		}
		for _, group := range alike.byKey {
			for _, config := range withLowest(group, func(c workspace.Document) int64 { return folderDistance(from, c.File.Location) }) {
				kept[IDOf(config)] = true
			}
		}
	}
	return slices.DeleteFunc(configs, func(config workspace.Document) bool {
		return shadowed[IDOf(config)] && !kept[IDOf(config)] && !slices.Contains(s.names, object.Name(config.Value))
	})
}

// folderDistance ranks as a distance does, with all files of a folder alike.
func folderDistance(from, to workspace.Location) int64 {
	return distanceBetween(from[:len(from)-1], to[:len(to)-1]).rank()
}

func labelValues(resource document.Value, keys []string) (values string, hasAll bool) {
	for _, key := range keys {
		value := resource.At(object.LabelsPath).Get(key)
		if !value.Exists() {
			return "", false
		}
		values += value.String()
	}
	return values, true
}

// selectors are the ways in which Compositions ask for EnvironmentConfigs.
type selectors struct {
	names     []string
	labelKeys [][]string // of each selector that can do with one match
}

func selectorsIn(compositions ...workspace.Document) selectors {
	var entries []document.Value
	for _, composition := range compositions {
		entries = append(entries, composition.Dig("spec", "environment", "environmentConfigs").Items()...)
		for _, step := range composition.Dig("spec", "pipeline").Items() {
			entries = append(entries, step.Dig("input", "spec", "environmentConfigs").Items()...)
		}
	}
	var s selectors
	for _, entry := range entries {
		if name := entry.Dig("ref", "name").Str(); name != "" {
			s.names = append(s.names, name)
		}
		var keys []string
		for _, label := range entry.Dig("selector", "matchLabels").Items() {
			keys = append(keys, label.Get("key").Str())
		}
		if len(keys) > 0 && entry.Dig("selector", "minMatch").Int() <= 1 {
			s.labelKeys = append(s.labelKeys, keys)
		}
	}
	return s
}
