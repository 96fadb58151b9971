package yaml_test

import (
	"slices"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

func TestTheLinesOfAStringAreFoundInEveryStyle(t *testing.T) {
	for text, want := range map[string][]int{
		"t: |\n  a\n  b: c\n":                             {1, 2},
		"t: | # note\r\n  a\r\n\r\n  b\r\n":               {1, 3, 3},
		"t: >\n  a\n  b\n\n  c\n    d\n":                  {1, 4, 5},
		"t: 'it''s\n\n  b\n  c\n\n  d'\n":                 {0, 2, 5},
		"t: \"a: \\\"\\u00e9\\\"\\nb\\n\\\n  \\  c\\nd\"": {0, 0, 1, 1},
		`{"t": "a\nb"}`:                                   {0, 0},
	} {
		file, err := yaml.Reader{Limits: new(limit.Defaults())}.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := file.TextLines(file.Node(0, "/t")); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
