package document

// PathTree keeps a T for each of some paths, so that what is above or below one is found without comparing every
// path with every other. The zero value is empty.
type PathTree[T any] struct {
	Value    T
	Children map[Segment]*PathTree[T]
}

// Along returns the nodes from the root to the end of a path, and makes those that are missing.
func (t *PathTree[T]) Along(path Path) []*PathTree[T] {
	nodes := append(make([]*PathTree[T], 0, len(path)+1), t)
	for _, segment := range path {
		if t.Children == nil {
			t.Children = map[Segment]*PathTree[T]{}
		}
		if t.Children[segment] == nil {
			t.Children[segment] = new(PathTree[T])
		}
		t = t.Children[segment]
		nodes = append(nodes, t)
	}
	return nodes
}

// At is the last of Along.
func (t *PathTree[T]) At(path Path) *PathTree[T] { return t.Along(path)[len(path)] }

// Child returns nil if no path goes on by the segment, or t is nil.
func (t *PathTree[T]) Child(segment Segment) *PathTree[T] {
	if t == nil {
		return nil
	}
	return t.Children[segment]
}
