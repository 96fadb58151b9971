package edit

import "github.com/patchbay-dev/patchbay/internal/document"

// pathTree is a set of paths, which a walk through a file can follow a step at a time. The first step of each is
// the index of its document. A nil tree is empty.
type pathTree struct {
	branches map[document.Segment]*pathTree
	mark     *Mark
}

// add returns the tree at the end of the path.
func (t *pathTree) add(nth int, path document.Path) *pathTree {
	t = t.grow(document.Index(nth))
	for _, step := range path {
		t = t.grow(step)
	}
	return t
}

func (t *pathTree) grow(step document.Segment) *pathTree {
	if t.branches == nil {
		t.branches = map[document.Segment]*pathTree{}
	}
	if t.branches[step] == nil {
		t.branches[step] = &pathTree{}
	}
	return t.branches[step]
}

func (t *pathTree) branch(step document.Segment) *pathTree {
	if t == nil {
		return nil
	}
	return t.branches[step]
}
