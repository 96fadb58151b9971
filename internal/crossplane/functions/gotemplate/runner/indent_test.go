package runner

import "testing"

func TestIndentIsWhatSprigPrints(t *testing.T) {
	for _, name := range []string{"indent", "nindent"} {
		sprigs, _ := library()[name].(func(int, string) string)
		for _, text := range []string{"", "a", "\n", "a\n\nb\r\nc\n"} {
			for _, width := range []int{0, 1, 32, 33, 2000} {
				got, err := functions()[name].body(&run{buffers: &buffers{}}, arguments{width, text})
				if want := sprigs(width, text); err != nil || got != want {
					t.Errorf("%s %d %q: got %q, %v; want %q", name, width, text, got, err, want)
				}
			}
		}
	}
}
