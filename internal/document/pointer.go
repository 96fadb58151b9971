package document

import "strconv"

// PathOf returns the place in v that the tokens of a JSON Pointer mean. Alone they do not tell a key from an index.
func (v Value) PathOf(tokens []string) Path {
	path := make(Path, len(tokens))
	for i, token := range tokens {
		path[i] = Key(token)
		if index, err := strconv.Atoi(token); err == nil && index >= 0 && v.Kind() == Array {
			path[i] = Index(index)
		}
		v = v.Child(path[i])
	}
	return path
}
