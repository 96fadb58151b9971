// Package workload makes the request bodies that benchmarks send.
package workload

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

//go:embed *.yaml
var partFiles embed.FS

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
		PatchTypical(), PatchLarge(1 << 20), RenderTypical(), RenderLarge(), ApplyDeployment(),
		template("template-typical", 4), template("template-large", 32),
	}
}

// PatchTypical is 13 steps on 3 KB.
func PatchTypical() Workload {
	database := readPart("database.yaml")
	spec := document.NewObject(
		document.Field("patchSets", database.Get("patchSets")),
		document.Field("patches", database.Dig("instance", "patches")))
	return build("patch-typical", "/v1/patch",
		document.Field("source", database.Get("composite")),
		document.Field("target", database.Dig("instance", "base")),
		document.Field("spec", spec))
}

// PatchLarge is the same steps on a target padded with events to about size bytes.
func PatchLarge(size int) Workload {
	var events []string
	for total := 0; total < size; {
		event := numberedEvent(len(events))
		events = append(events, event)
		total += len(event)
	}
	padding := Parse("[" + strings.Join(events, ",") + "]")
	body := Parse(PatchTypical().Body).WithAt(document.Keys("target", "status", "atProvider", "events"), padding)
	return Workload{Name: "patch-large", Path: "/v1/patch", Body: body.String()}
}

func numberedEvent(n int) string {
	const format = `{"id":"evt-%06d","time":"2026-01-01T00:00:%02dZ","source":{"kind":"Instance","name":"db-%d"},` +
		`"categories":["backup","notice"],"count":%[1]d,"resolved":%[4]t,"message":"Snapshot %[1]d of the instance has been written"}`
	return fmt.Sprintf(format, n, n%60, n%7, n%3 == 0)
}

// RenderTypical is 2 resources and 17 steps.
func RenderTypical() Workload {
	database := readPart("database.yaml")
	return render("render-typical", database.Get("subnets"), database.Get("instance"))
}

// RenderLarge is 33 resources and 122 steps.
func RenderLarge() Workload {
	database := readPart("database.yaml")
	instance := database.Get("instance")
	release := database.Get("release")
	// One release gets three of the instance's patches, to bring the steps to 122.
	morePatches := slices.Concat(release.Get("patches").Items(), instance.Get("patches").Items()[:3])
	templates := []document.Value{instance, instance, release.With("patches", document.NewArray(morePatches...))}
	for len(templates) < 33 {
		templates = append(templates, release)
	}
	return render("render-large", templates...)
}

// ApplyDeployment is a change of image, applied to a live Deployment that two managers own.
func ApplyDeployment() Workload {
	return Workload{Name: "apply-deployment", Path: "/v1/patch", Body: readPart("deployment.yaml").String()}
}

func render(name string, templates ...document.Value) Workload {
	database := readPart("database.yaml")
	observed := make([]document.Value, len(templates))
	for i, template := range templates {
		name := document.NewString(fmt.Sprintf("%s-%d", strings.ToLower(template.Dig("base", "kind").Str()), i))
		templates[i] = template.With("name", name)
		metadata := database.Dig("observed", "metadata").With("name", name).
			WithAt(document.Keys("annotations", "crossplane.io/composition-resource-name"), name)
		observed[i] = template.Get("base").With("metadata", metadata).With("status", database.Dig("observed", "status"))
	}
	inputPath := append(document.Keys("spec", "pipeline"), document.Index(0), document.Key("input"))
	composition := database.Get("composition")
	input := composition.At(inputPath).
		With("patchSets", database.Get("patchSets")).
		With("resources", document.NewArray(templates...))
	return build(name, "/v1/render"+FunctionOnly,
		document.Field("composition", composition.WithAt(inputPath, input)),
		document.Field("composite", database.Get("composite")),
		document.Field("observed", document.NewArray(observed...)))
}

func build(name, path string, fields ...document.Member) Workload {
	return Workload{Name: name, Path: path, Body: document.NewObject(fields...).String()}
}

func readPart(name string) document.Value {
	text, _ := partFiles.ReadFile(name) // Parse refuses the empty text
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
