// Package casetest reads the case files in testdata folders, and checks a result against what a case expects.
//
// A case file is a YAML list of cases, each with a name. A document before that list may hold the fields that
// the cases share. Where both it and a case have an object for a field, the case's keys are added to the shared ones.
package casetest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// Named is a case with its full name, which is FILE/NAME.
type Named[C any] struct {
	Name string
	Case C
}

// Run gives each case of the files that match a pattern its own subtest.
func Run[C any](t *testing.T, pattern string, check func(*testing.T, C)) {
	t.Helper()
	for _, named := range Load[C](t, pattern) {
		t.Run(named.Name, func(t *testing.T) { check(t, named.Case) })
	}
}

// Load fills a struct for each case of the files that match a pattern. A key matches a field whatever its
// capitals, and one that matches none fails the test. A field of type document.Value takes any value.
func Load[C any](t documenttest.T, pattern string) []Named[C] {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no case file matches %s", pattern)
	}
	var all []Named[C]
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatalf("%v", err)
		}
		cases, err := parse[C](strings.TrimSuffix(filepath.Base(file), ".yaml"), string(text))
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		all = append(all, cases...)
	}
	return all
}

func parse[C any](fileName, text string) ([]Named[C], error) {
	documents, _, err := documenttest.Reader().All(text, document.YAML)
	if err != nil {
		return nil, err
	}
	shared := document.NewObject()
	if len(documents) == 2 && documents[0].Kind() == document.Object {
		shared = documents[0]
		documents = documents[1:]
	}
	if len(documents) != 1 || len(documents[0].Items()) == 0 {
		return nil, errors.New("a case file is a list of cases, after at most one document of shared fields")
	}
	cases := make([]Named[C], documents[0].Len())
	for i, own := range documents[0].Items() {
		name := own.Get("name").Str()
		if name == "" {
			return nil, fmt.Errorf("case %d has no name", i+1)
		}
		cases[i].Name = fileName + "/" + name
		fields := withShared(shared, own.Without("name"))
		if err := json.Unmarshal([]byte(fields.String()), &cases[i].Case, strictOptions); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return cases, nil
}

var strictOptions = json.JoinOptions(
	json.RejectUnknownMembers(true),
	json.MatchCaseInsensitiveNames(true),
	json.WithUnmarshalers(json.UnmarshalFunc(func(text []byte, v *document.Value) (err error) {
		*v, _, err = documenttest.Reader().One(string(text), document.JSON)
		return err
	})),
)

func withShared(shared, own document.Value) document.Value {
	for field, value := range own.Members() {
		if common := shared.Get(field); common.Kind() == document.Object && value.Kind() == document.Object {
			for key, member := range value.Members() {
				common = common.With(key, member)
			}
			value = common
		}
		shared = shared.With(field, value)
	}
	return shared
}
