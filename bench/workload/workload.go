// Package workload makes the request bodies that benchmarks send.
package workload

import (
	"embed"
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

//go:embed *.yaml
var parts embed.FS

// Workload is one request.
type Workload struct {
	Name string
	Path string // the route, with any query
	Body string // compact JSON
}

// FunctionOnly is the query under which a render does what function-patch-and-transform does.
const FunctionOnly = "?objects=false&trace=none"

// All returns the standard workloads.
func All() []Workload {
	return []Workload{
		PatchTypical(), PatchLarge(1 << 20), RenderTypical(), RenderLarge(), ApplyDeployment(), TemplateTypical(), TemplateLarge(),
	}
}

// PatchTypical is 13 steps on 3 KB.
func PatchTypical() Workload {
	database := part("database.yaml")
	spec := document.NewObject(document.Field("patchSets", database.Get("patchSets")), document.Field("patches", database.Dig("instance", "patches")))
	return build("patch-typical", "/v1/patch",
		document.Field("source", database.Get("composite")), document.Field("target", database.Dig("instance", "base")), document.Field("spec", spec))
}

// PatchLarge is the same steps on a target padded with events to about size bytes.
func PatchLarge(size int) Workload {
	var events []string
	for total := 0; total < size; total += len(events[len(events)-1]) {
		events = append(events, fmt.Sprintf(`{"id":"evt-%06d","time":"2026-01-01T00:00:%02dZ","source":{"kind":"Instance","name":"db-%d"},`+
			`"categories":["backup","notice"],"count":%[1]d,"resolved":%[4]t,"message":"Snapshot %[1]d of the instance has been written"}`,
			len(events), len(events)%60, len(events)%7, len(events)%3 == 0))
	}
	body := Parse(PatchTypical().Body).WithAt(document.Keys("target", "status", "atProvider", "events"), Parse("["+strings.Join(events, ",")+"]"))
	return Workload{Name: "patch-large", Path: "/v1/patch", Body: body.String()}
}

// RenderTypical is 2 resources and 17 steps.
func RenderTypical() Workload {
	database := part("database.yaml")
	return render("render-typical", database.Get("subnets"), database.Get("instance"))
}

// RenderLarge is 33 resources and 122 steps.
func RenderLarge() Workload {
	database := part("database.yaml")
	templates := []document.Value{database.Get("instance"), database.Get("instance")}
	for len(templates) < 33 {
		templates = append(templates, database.Get("release"))
	}
	templates[2] = templates[2].With("patches", document.NewArray(append(templates[2].Get("patches").Items(), templates[0].Get("patches").Items()[:3]...)...))
	return render("render-large", templates...)
}

// ApplyDeployment is a change of image, applied to a live Deployment that two managers own.
func ApplyDeployment() Workload {
	return Workload{Name: "apply-deployment", Path: "/v1/patch", Body: part("deployment.yaml").String()}
}

func render(name string, templates ...document.Value) Workload {
	database := part("database.yaml")
	observed := make([]document.Value, len(templates))
	for i, template := range templates {
		name := document.NewString(fmt.Sprintf("%s-%d", strings.ToLower(template.Dig("base", "kind").Str()), i))
		templates[i] = template.With("name", name)
		metadata := database.Dig("observed", "metadata").With("name", name).
			WithAt(document.Keys("annotations", "crossplane.io/composition-resource-name"), name)
		observed[i] = template.Get("base").With("metadata", metadata).With("status", database.Dig("observed", "status"))
	}
	input := append(document.Keys("spec", "pipeline"), document.Index(0), document.Key("input"))
	composition := database.Get("composition")
	composition = composition.WithAt(input, composition.At(input).With("patchSets", database.Get("patchSets")).With("resources", document.NewArray(templates...)))
	return build(name, "/v1/render"+FunctionOnly, document.Field("composition", composition),
		document.Field("composite", database.Get("composite")), document.Field("observed", document.NewArray(observed...)))
}

func build(name, path string, fields ...document.Member) Workload {
	return Workload{Name: name, Path: path, Body: document.NewObject(fields...).String()}
}

func part(name string) document.Value {
	text, _ := parts.ReadFile(name) // Parse refuses the empty text
	return Parse(string(text))
}

// Read reads a body in JSON or YAML.
func Read(text string) (document.Value, error) {
	v, _, err := yaml.Reader{Limits: new(limit.Defaults())}.One(text, document.Unknown)
	return v, err
}

// Parse reads a body that is known to be good.
func Parse(text string) document.Value {
	v, err := Read(text)
	if err != nil {
		panic(err)
	}
	return v
}
