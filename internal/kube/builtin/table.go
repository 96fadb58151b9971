// Package builtin knows the types of Kubernetes's built-in kinds, and how they merge.
//
// The same facts are in k8s.io/api and client-go, which would add a third to a program's size and much of its
// start-up. So they are generated from those libraries into one table, which is read a kind at a time.
// `go test ./internal/kube/builtin -update` writes the table, and without -update holds it to the libraries.
package builtin

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
)

// Each line is a key, a tab and a JSON record.
//
//go:embed table.tsv
var table string

var records = sync.OnceValue(func() map[string]string {
	byKey := make(map[string]string, strings.Count(table, "\n"))
	for line := range strings.Lines(table) {
		key, record, _ := strings.Cut(line, "\t")
		byKey[key] = record
	}
	return byKey
})

func kindKey(apiVersion, kind string) string { return "kind " + apiVersion + " " + kind }
func mergeKey(name string) string            { return "merge " + name }
func structKey(name string) string           { return "struct " + name }

// kindRecord names the two descriptions of a kind. They differ, since apply and strategic merge have their own rules.
type kindRecord struct {
	Merge  string `json:"merge,omitempty"` // empty for a kind that is never stored, such as DeleteOptions
	Struct string `json:"struct"`
	// Removed is the minor version of Kubernetes that stops serving the kind in this version, if one is planned.
	Removed int `json:"removed,omitempty"`
}

var kinds sync.Map // of kindRecord, by key

// kindOf keeps what it has read, since each document of a stream asks for its kind.
func kindOf(apiVersion, kind string) (kindRecord, bool) {
	key := kindKey(apiVersion, kind)
	if known, ok := kinds.Load(key); ok {
		return known.(kindRecord), true
	}
	record, found := lookUp[kindRecord](key)
	if found {
		kinds.Store(key, record)
	}
	return record, found
}

func lookUp[T any](key string) (record T, found bool) {
	text, found := records()[key]
	if !found {
		return record, false
	}
	if err := json.Unmarshal([]byte(text), &record); err != nil {
		panic(fmt.Sprintf("the embedded table of built-in kinds is broken at %s: %v", key, err))
	}
	return record, true
}
