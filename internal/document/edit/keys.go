package edit

import (
	"regexp"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// keyNames names a key such as `on` by its spelling. But a spec is YAML too, and a bare `on:` in its patch has
// become "true". So where the steps use only kubectl's name for a key, that is its name.
func keyNames(steps document.Value) func(spelling, kubectlName string) string {
	used := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		collectNames(steps, names)
		return names
	})
	return func(spelling, kubectlName string) string {
		if used()[kubectlName] && !used()[spelling] && kubectlName != "null" {
			return kubectlName
		}
		return spelling
	}
}

// collectNames gathers the keys in a spec, and the parts of its paths. Those of guards and expressions count too, or a
// step could get past a check of `on` by calling the key "true".
func collectNames(v document.Value, names map[string]bool) {
	for _, item := range v.Items() {
		collectNames(item, names)
	}
	for key, value := range v.Members() {
		names[key] = true
		collectNames(value, names)
		switch {
		case key == "expression" || key == "when":
			for _, field := range celField.FindAllStringSubmatch(value.Str(), -1) {
				names[field[1]] = true
			}
		case key == "where":
			for path := range value.Keys() {
				collectParts(path, names)
			}
		case key == "from" || key == "forEach" || strings.HasSuffix(strings.ToLower(key), "path"):
			collectParts(value.Str(), names)
		case key == "allowWrites" || key == "denyWrites":
			for _, path := range value.Items() {
				collectParts(path.Str(), names)
			}
		}
	}
}

// celField finds the key in a.on, a.?on, a['on'] and 'on' in a.
var celField = regexp.MustCompile(`[.?'"]\s*(\w+)`)

func collectParts(path string, names map[string]bool) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(`./[]'"`, r) }
	for part := range strings.FieldsFuncSeq(path, isSeparator) {
		names[part] = true
	}
}

// checkNewKeys refuses to add a key that kubectl would take for one that is there under another spelling.
func (u *mapUpdate) checkNewKeys(added []entry) {
	if u.isJSON || len(added)+len(u.newKeys) == 0 {
		return
	}
	var spellings map[string]string
	for i := range u.node.Children() {
		child := &u.node.Children()[i]
		isBare := strings.HasPrefix(string(u.text[child.Entry:]), child.Name)
		if name := yaml.PlainScalar(child.Name).Text(); isBare && name != child.Name && name != "null" {
			if spellings == nil {
				spellings = map[string]string{}
			}
			spellings[name] = child.Name
		}
	}
	check := func(key string) {
		if spelling, isTaken := spellings[key]; isTaken && key != "" {
			u.stop(fault.Failed("the key %q would be written twice, since YAML reads the key %.80s as that; name it %.80q",
				key, spelling, spelling))
		}
	}
	for _, renamed := range u.newKeys {
		check(renamed.to)
	}
	for _, a := range added {
		check(a.key)
	}
}
