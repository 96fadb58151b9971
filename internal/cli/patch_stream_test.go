package cli_test

import (
	"fmt"
	"strings"
	"testing"
)

// With so low a limit on an input, a few documents make many pieces.
const smallPieces = " --max-body-bytes 200"

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestAStreamIsNotHeldToTheLimitsOnADocument(t *testing.T) {
	lines := numbered("{\"id\": %d}\n", 100)
	stream := numbered("---\nid: %d # kept\n", 100)
	list := "apiVersion: v1\nitems:\n" + numbered("- kind: A\n  id: %d\n", 50) + "kind: List\n"
	for name, c := range map[string]testCase{
		"JSON lines": {Args: "patch - --set a=1", Stdin: lines, Stdout: numbered("{\"id\": %d, \"a\": 1}\n", 100)},
		"in place": {
			Args: "patch s.yaml --set a=1 -i", Files: map[string]string{"s.yaml": stream},
			After: map[string]string{"s.yaml": numbered("---\nid: %d # kept\na: 1\n", 100)},
		},
		"a diff": {
			Args: "patch - --where id=90 --set id=x --diff", Stdin: lines,
			Stdout: "...\n@@ -88,7 +88,7 @@\n...\n-{\"id\": 90}\n+{\"id\": \"x\"}\n...\n",
		},
		"a List": {Args: "patch - --unset id", Stdin: list, Stdout: "apiVersion: v1\nitems:\n" + strings.Repeat("- kind: A\n", 50) + "kind: List\n"},
		"a late failure prints nothing": {
			Args: "patch - --spec s.yaml", Stdin: lines, Exit: 1,
			Files:  map[string]string{"s.yaml": "[{type: Assert, expression: target.id != 90, message: not 90}]"},
			Stderr: "s.yaml:1: the document at <stdin>:91: not 90\n",
		},
		"a late syntax error has its line": {
			Args: "patch - --set a=1", Stdin: stream + "---\na: b: c\n", Exit: 1,
			Stderr: "<stdin>:202: invalid YAML: mapping values are not allowed here; check the indentation, or quote text that holds ': ' at line 202, column 5\n",
		},
		"and so has a repeated key": {
			Args: "patch - --set a=1", Stdin: stream + "---\na: 1\na: 2\n", Exit: 1,
			Stderr: "<stdin>:202: a step uses a key that has two values: duplicate key \"a\" at line 203, column 1\n",
		},
		"one document is still held to them": {
			Args: "patch - --set a=1", Stdin: numbered("k%d: 1\n", 100), Exit: 1,
			Stderr: "<stdin>:1: the input is larger than the limit of 200 bytes (--max-body-bytes)\n",
		},
	} {
		c.Args += smallPieces
		t.Run(name, c.run)
	}
}
