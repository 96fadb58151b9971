package schema

import "strings"

// Catalog finds a CRD or XRD by the kind that it defines. Goroutines may share it.
type Catalog struct {
	schemas map[groupKind]*Schema
}

type groupKind struct{ group, kind string }

// NewCatalog returns a catalog of the CRDs and XRDs among schemas. Of two that define one kind, the later counts.
func NewCatalog(schemas ...*Schema) *Catalog {
	c := &Catalog{schemas: map[groupKind]*Schema{}}
	for _, s := range schemas {
		for _, kind := range s.Definition().Kinds {
			c.schemas[groupKind{kind.Group, kind.Name}] = s
		}
	}
	return c
}

// Find returns the definition of a group and kind, or nil. It may lack the version, which its Check then reports.
func (c *Catalog) Find(apiVersion, kind string) *Schema {
	if c == nil {
		return nil
	}
	group, _, _ := strings.Cut(apiVersion, "/")
	return c.schemas[groupKind{group, kind}]
}
