package document

// Join writes the value that another Writer holds.
func (w *Writer) Join(other *Writer) *Writer {
	if w.fits(len(other.out)) {
		w.out = append(separate(w.out), other.out...)
	}
	return w
}
