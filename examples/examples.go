// Package examples holds requests that show what Patchbay does. Each YAML file is a request body, and
// replies/ has what the server answers.
package examples

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.yaml
var files embed.FS

// Example is one request.
type Example struct {
	Name        string // the file's, without .yaml
	Title       string // the first line of its leading comment
	Description string // the rest of that comment
	Path        string // the route, with any query
	Body        string // the file, without that comment
}

// All returns the examples, by name.
func All() []Example {
	names, _ := fs.Glob(files, "*.yaml") // neither this nor reading can fail on embedded files
	all := make([]Example, len(names))
	for i, name := range names {
		text, _ := files.ReadFile(name)
		all[i] = parse(strings.TrimSuffix(name, ".yaml"), string(text))
	}
	return all
}

// parse takes the route from a comment line such as "# POST /v1/patch?diff=true", or else from the name's first word.
func parse(name, text string) Example {
	e := Example{Name: name, Path: "/v1/patch", Body: text}
	if route, _, _ := strings.Cut(name, "-"); route == "render" || route == "lint" || route == "krm" {
		e.Path = "/v1/" + route
	}
	for strings.HasPrefix(e.Body, "#") {
		var line string
		line, e.Body, _ = strings.Cut(e.Body, "\n")
		line = strings.TrimSpace(line[1:])
		if path, isRoute := strings.CutPrefix(line, "POST "); isRoute {
			e.Path = path
		} else if e.Title == "" {
			e.Title = line
		} else {
			e.Description = strings.TrimSpace(e.Description + " " + line)
		}
	}
	return e
}
