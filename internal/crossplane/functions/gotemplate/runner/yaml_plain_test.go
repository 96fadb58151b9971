package runner

import (
	"math/rand/v2"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

func randomScalarText(dice *rand.Rand) string {
	words := strings.Split("a|b|Z|key|Value|y|No|ON|null|e|inf|a|b|c| | |:|-|_|/|.|#|,|[|}|'|\"|*|&|!|?|%|~|=|<<|---|0|1|10|0x|2001-01-02|é|\n", "|")
	if dice.IntN(3) > 0 {
		words = words[:14]
	}
	var text strings.Builder
	for range dice.IntN(4) {
		text.WriteString(words[dice.IntN(len(words))])
	}
	if dice.IntN(50) == 0 {
		return strings.Repeat(text.String()+" a", 40)
	}
	return text.String()
}

func randomValue(dice *rand.Rand, depth int) any {
	switch choice := dice.IntN(6); {
	case depth > 0 && choice < 3:
		entries := dict{}
		for range dice.IntN(4) {
			entries[randomScalarText(dice)] = randomValue(dice, depth-1)
		}
		return entries
	case depth > 0 && choice == 3:
		var items []any
		for range dice.IntN(3) {
			items = append(items, randomValue(dice, depth-1))
		}
		return items
	case choice%2 == 0:
		return randomScalarText(dice)
	default:
		return []any{nil, true, -1, int64(7), 1.5, 1e21, dict(nil)}[dice.IntN(7)]
	}
}

func TestPlainYAMLIsWhatTheLibraryPrints(t *testing.T) {
	const runs = 10_000
	dice := rand.New(rand.NewPCG(1, 2))
	taken := 0
	for range runs {
		value := randomValue(dice, 4)
		got, ok := plainYAML(nil, value)
		if !ok {
			continue
		}
		taken++
		if want, err := yaml.Marshal(value); err != nil || got != string(want) {
			t.Fatalf("%#v\ngot:\n%s\nwant:\n%s%v", value, got, want, err)
		}
	}
	if taken < runs/2 {
		t.Errorf("the fast path took only %d of %d values", taken, runs)
	}
}
