package engine_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// The oracle judges a change with none of the guard's code. It lists every place in both documents with what it holds,
// and holds each place that differs against the paths.

// guardPath is a path in both spellings. In levels, * is a wildcard, #0 an index and name=app a selector.
type guardPath struct {
	text   string
	levels []string
}

func (p guardPath) hasSelector() bool { return strings.Contains(p.text, "=") }

// places holds what is at each address: a scalar as JSON, {} for any object, or [] for any array.
type places map[string]string

const levelBreak = "\x00"

func listPlaces(root document.Value, containersByName bool) places {
	all := places{}
	var walk func(address string, v any)
	walk = func(address string, v any) {
		switch v := v.(type) {
		case map[string]any:
			all[address] = "{}"
			for key, member := range v {
				walk(address+levelBreak+key, member)
			}
		case []any:
			all[address] = "[]"
			byName := containersByName && address == levelBreak+"spec"+levelBreak+"containers"
			seen := map[string]int{}
			for _, item := range v {
				name := ""
				if fields, _ := item.(map[string]any); byName && isScalar(fields, "name") {
					name = fmt.Sprint("name=", fields["name"])
				}
				walk(fmt.Sprintf("%s%s%s#%d", address, levelBreak, name, seen[name]), item)
				seen[name]++
			}
		default:
			all[address] = fmt.Sprintf("%#v", v)
		}
	}
	walk("", document.ToAny(root))
	return all
}

func isScalar(fields map[string]any, key string) bool {
	switch value, exists := fields[key]; value.(type) {
	case map[string]any, []any:
		return false
	default:
		return exists
	}
}

func changedPlaces(before, after places) (addresses []string) {
	for address, was := range before {
		if after[address] != was {
			addresses = append(addresses, address)
		}
	}
	for address := range after {
		if before[address] == "" {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// agrees reports whether the levels that the path and an address both have are the same.
func (p guardPath) agrees(levels []string) bool {
	for i := range min(len(levels), len(p.levels)) {
		want := p.levels[i]
		if want != "*" && want != levels[i] && !strings.HasPrefix(levels[i], want+"#") {
			return false
		}
	}
	return true
}

func (p guardPath) covers(levels []string) bool {
	return len(levels) >= len(p.levels) && p.agrees(levels)
}

// namesOutright reports whether an address is on the path, with a last level that no wildcard stands for.
func (p guardPath) namesOutright(levels []string) bool {
	last := len(levels) - 1
	return last >= 0 && last < len(p.levels) && p.agrees(levels) && p.levels[last] == levels[last]
}

// needs reports whether a new place is a parent that the path needs, or the key of an item that it selects.
func (p guardPath) needs(levels []string, content string) bool {
	last := len(levels) - 1
	if last > 0 && levels[last] == "name" && last < len(p.levels) && levels[last-1] == p.levels[last-1]+"#0" {
		return p.agrees(levels[:last])
	}
	if len(levels) >= len(p.levels) || !p.agrees(levels) {
		return false
	}
	next := p.levels[len(levels)]
	return content == "[]" && strings.ContainsAny(next, "*#=") || content == "{}" && !strings.ContainsAny(next, "#=")
}

func levelsOf(address string) []string { return strings.Split(address, levelBreak)[1:] }

func breaksDenied(denied []guardPath, before, after document.Value) bool {
	return slices.ContainsFunc(denied, func(path guardPath) bool {
		was, is := listPlaces(before, path.hasSelector()), listPlaces(after, path.hasSelector())
		return slices.ContainsFunc(changedPlaces(was, is), func(address string) bool {
			levels := levelsOf(address)
			isString := strings.HasPrefix(was[address], `"`) && is[address] != "{}" && is[address] != "[]"
			return path.covers(levels) || isString && path.namesOutright(levels)
		})
	})
}

func breaksAllowed(allowed []guardPath, before, after document.Value) bool {
	byName := slices.ContainsFunc(allowed, guardPath.hasSelector)
	was, is := listPlaces(before, byName), listPlaces(after, byName)
	return slices.ContainsFunc(changedPlaces(was, is), func(address string) bool {
		levels := levelsOf(address)
		return !slices.ContainsFunc(allowed, func(path guardPath) bool {
			return path.covers(levels) || was[address] == "" && path.needs(levels, is[address])
		})
	})
}
