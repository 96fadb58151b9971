package runner

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Go prints a list as [a b] and a map as map[a:b], and YAML reads either as something else. A template may also do so
// on purpose, on the way to a hash or a replace, so it counts only if that very text reaches the output.

// printers are the functions that spell their arguments as an action does.
var printers = setOf("print println printf quote squote toString cat")

// isCollection reports whether a value is a map, or a list of at least so many items.
func isCollection(value any, leastItems int) bool {
	switch value := value.(type) {
	case nil, string, bool, int, int64, float64, []byte:
		return false
	case []any:
		return len(value) >= leastItems || len(value) > 0 && isCollection(value[0], leastItems)
	}
	reflected := reflect.ValueOf(value)
	return reflected.Kind() == reflect.Map || reflected.Kind() == reflect.Slice && reflected.Len() >= leastItems
}

// notePrinted takes the arguments and the result of one of the printers. The notation of an empty list is JSON's too.
func (r *run) notePrinted(args arguments, result any) {
	if text, _ := result.(string); slices.ContainsFunc(args, func(arg any) bool { return isCollection(arg, 1) }) {
		r.noteNotation(text)
	}
}

// notationStart is as much of a notation as it takes to know it again.
var notationStart = regexp.MustCompile(`(map)?\[[^\]\n]{0,64}\]?`)

func (r *run) noteNotation(text string) {
	const mostKept = 4
	if start := notationStart.FindString(text); start != "" {
		r.notations = append(r.notations[max(len(r.notations)+1-mostKept, 0):], strings.Clone(start))
	}
}

// findNotation takes the text that an action is about to print.
func (r *run) findNotation(text string) {
	const mostPieces = 1000
	if len(r.notations) == 0 || r.includes > 0 || len(r.output.notations) >= mostPieces {
		return
	}
	if i := slices.IndexFunc(r.notations, func(notation string) bool { return strings.Contains(text, notation) }); i >= 0 {
		if r.output.notations == nil {
			r.output.notations = map[int]string{}
		}
		r.output.notations[len(r.text)] = r.notations[i]
	}
}
