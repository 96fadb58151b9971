package apply

import (
	"encoding/json"
	"sync"

	"k8s.io/kube-openapi/pkg/schemaconv"
	"k8s.io/kube-openapi/pkg/validation/spec"
	smd "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Custom says how the versions of one custom kind merge and default. Goroutines may share it.
type Custom struct {
	versions map[string]*customVersion
}

// customVersion builds each part on first use, because most versions of most kinds are never asked for.
type customVersion struct {
	mergeType func() (*mergeType, error)
	defaults  func() *defaulter
}

// NewCustom takes, by apiVersion, a function that returns the version's structural schema,
// passed through WithObjectMeta and frozen.
func NewCustom(schemas map[string]func() document.Value) *Custom {
	custom := &Custom{versions: make(map[string]*customVersion, len(schemas))}
	for apiVersion, schema := range schemas {
		custom.versions[apiVersion] = &customVersion{
			mergeType: sync.OnceValues(func() (*mergeType, error) { return customType(schema()) }),
			defaults:  sync.OnceValue(func() *defaulter { return newDefaulter(schema()) }),
		}
	}
	return custom
}

func (c *Custom) version(apiVersion string) (*customVersion, error) {
	if version, ok := c.versions[apiVersion]; ok {
		return version, nil
	}
	return nil, fault.Failed("apiVersion names a version that the kind's definition lacks").WithDetail(apiVersion)
}

func customType(schema document.Value) (*mergeType, error) {
	const name = "resource"
	var model spec.Schema
	if err := json.Unmarshal([]byte(schema.SourceJSON()), &model); err != nil {
		return nil, fault.Failed("the kind's schema cannot be read: %v", err)
	}
	types, err := schemaconv.ToSchemaFromOpenAPI(map[string]*spec.Schema{name: &model}, false)
	if err != nil {
		return nil, fault.Failed("the kind's schema does not say how to merge: %v", err)
	}
	return resolveType(types, smd.TypeRef{NamedType: new(name)}), nil
}
