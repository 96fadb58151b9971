package yaml

import (
	"strings"
	"testing"
)

func TestEveryUnusualByteIsFoundAtEveryOffset(t *testing.T) {
	for c := range unusualInText {
		for at := range 18 {
			text := strings.Repeat("a \n~", 5)
			text = text[:at] + string([]byte{byte(c)}) + text[at+1:]
			if got, want := skipUsualText(text, 0), unusualInText.index(text); got != want {
				t.Errorf("%q: stopped at %d, want %d", text, got, want)
			}
		}
	}
}
