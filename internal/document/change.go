package document

// Op is what a change does.
type Op string

// The operations. OpNone is a write that found its value already there.
const (
	OpAdd     Op = "add"
	OpReplace Op = "replace"
	OpRemove  Op = "remove"
	OpNone    Op = "none"
)

// Change is one difference between two documents. Before is Absent for an addition, After for a removal.
type Change struct {
	Path          Path
	Before, After Value
}

// Op says what the change does.
func (c Change) Op() Op {
	switch {
	case !c.Before.Exists():
		return OpAdd
	case !c.After.Exists():
		return OpRemove
	case Equal(c.Before, c.After):
		return OpNone
	default:
		return OpReplace
	}
}
