package schema

import "slices"

// KindsIn returns the kinds that the catalog has in a group, sorted.
func (c *Catalog) KindsIn(group string) []string {
	if c == nil {
		return nil
	}
	var kinds []string
	for key := range c.entries {
		if key.group == group {
			kinds = append(kinds, key.kind)
		}
	}
	slices.Sort(kinds)
	return kinds
}
