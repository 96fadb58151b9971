// Package kubernetestest has the cases of the built-in kinds' rules, which run both alone and beside a real API server.
package kubernetestest

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/kube/stored"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

//go:embed cases.yaml
var cases string

// Manager is the field manager of every apply.
const Manager = "test"

// Case is an apply, and what a cluster makes of it.
type Case struct {
	Name     string
	Resource string         // the kind's name in a URL
	Before   document.Value // what was applied earlier, if anything was
	Status   document.Value // that a controller gave it
	Config   document.Value
	Refused  string // a part of the first reason, or "" if the apply goes through
}

// Cases gives each object a name of its own.
func Cases(t documenttest.T) []Case {
	t.Helper()
	var all []Case
	for _, kind := range documenttest.Parse(t, cases).Items() {
		for _, c := range kind.Get("cases").Items() {
			valid := kind.Get("valid").WithAt(object.NamePath, document.NewString("case-"+strconv.Itoa(len(all))))
			made := Case{
				Name: object.Kind(valid) + " " + c.Without("refused").String(), Resource: kind.Get("resource").Str(),
				Status: c.Get("status"), Refused: c.Get("refused").Str(),
			}
			if c.Get("from").Exists() {
				valid = edited(valid, kind.Get("under").Str(), c.Get("from"))
				made.Before = valid
			}
			made.Config = edited(valid, kind.Get("under").Str(), c.Get("set"))
			all = append(all, made)
		}
	}
	return all
}

func edited(obj document.Value, under string, edits document.Value) document.Value {
	for pointer, value := range edits.Members() {
		if !strings.HasPrefix(pointer, "/") {
			pointer = under + "/" + pointer
		}
		switch value.Str() {
		case "REMOVED":
			value = document.Value{}
		case "HUGE":
			value = document.NewString(strings.Repeat("a", 1<<20+1))
		}
		obj = obj.WithAt(obj.PathTo(pointer), value)
	}
	return obj
}

// Apply returns the object as it would be stored, and the first reason to refuse it, if there is one.
func Apply(t documenttest.T, live, config document.Value) (obj document.Value, refusal string) {
	t.Helper()
	applied, err := apply.ServerSide(documenttest.Budget(), apply.Request{Live: live, Config: config, Manager: Manager, Force: true})
	if err != nil {
		return document.Value{}, err.Error()
	}
	obj = stored.Form(live, applied.Object)
	report, err := schema.BuiltIn(object.TypeOf(obj)).CheckUpdate(documenttest.Budget(), live, obj)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if len(report.Violations) == 0 {
		return obj, ""
	}
	return obj, report.Violations[0].Path.String() + " " + report.Violations[0].Message
}
