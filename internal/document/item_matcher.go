package document

// ItemMatcher finds the item of an array that an item of its edited copy came from, without a schema:
// by the first field that tells all the array's items apart, and otherwise by position.
type ItemMatcher struct {
	key       string
	positions map[string]int
}

// Trying every field of a wide first item would be quadratic.
const candidateKeys = 8

// NewItemMatcher prepares to match items against array.
func NewItemMatcher(array Value) ItemMatcher {
	if m, ok := matchBy("name", array); ok {
		return m
	}
	tried := 0
	for key := range array.Item(0).Keys() {
		if m, ok := matchBy(key, array); ok {
			return m
		}
		tried++
		if tried == candidateKeys {
			break
		}
	}
	return ItemMatcher{}
}

func matchBy(key string, array Value) (ItemMatcher, bool) {
	positions := map[string]int{}
	for i, item := range array.Items() {
		id := item.Get(key).Text()
		if _, taken := positions[id]; taken || id == "" {
			return ItemMatcher{}, false
		}
		positions[id] = i
	}
	return ItemMatcher{key: key, positions: positions}, true
}

// Match returns the index in the original array for the item now at position, whose fields field looks up.
// The index may be past the original's end.
func (m ItemMatcher) Match(position int, field func(key string) Value) int {
	if m.positions != nil {
		if i, ok := m.positions[field(m.key).Text()]; ok {
			return i
		}
	}
	return position
}
