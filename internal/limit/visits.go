package limit

// A recursive schema can double its work at each level of a document, so a check may visit only so many values
// for each that the document has, and for each that --max-items allows.
const (
	visitsPerValue       = 40_000
	visitsPerAllowedItem = 5
)

// Visits counts the steps of one check of a document against a schema.
type Visits struct {
	budget *Budget
	left   int
}

// NewVisits starts the count for a document of so many items and keys.
func (b *Budget) NewVisits(values int) Visits {
	return Visits{budget: b, left: min(Product(visitsPerAllowedItem, b.Items), Product(visitsPerValue, 1+values))}
}

// Spend charges one step that goes through about size bytes.
func (v *Visits) Spend(size int) error {
	v.left--
	if v.left < 0 {
		return v.budget.refuse(Exceeded("max-items",
			"checking the document against its schema takes too many steps for its size and the limit of %d", v.budget.Items))
	}
	return v.budget.Work(size)
}
