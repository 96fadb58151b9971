package limit

import "time"

// BeginDocument gives the next document of a stream every limit afresh.
func (b *Budget) BeginDocument() {
	b.BeginItem()
	b.deadline = time.Now().Add(b.Duration)
}

// Widen raises the limits on size and time for a text that is larger than one input may be, in step with its size.
// It is for a List, whose items are each held to the limit on an input.
func (b *Budget) Widen(textBytes int) {
	if textBytes <= int(b.BodyBytes) {
		return
	}
	factor := 1 + textBytes/int(b.BodyBytes)
	wider := *b.Limits
	wider.DocumentBytes *= Bytes(factor)
	wider.Items = Product(wider.Items, factor)
	wider.Duration = time.Duration(Product(int(wider.Duration), factor))
	b.Limits = &wider
	b.BeginDocument()
}
