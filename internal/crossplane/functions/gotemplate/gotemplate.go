// Package gotemplate is function-go-templating: it runs a Go template over the request, and reads resources from
// what that prints. It gives the real function's result, defects included, and says which line of the template is
// behind each field and each fault.
package gotemplate

import (
	"strconv"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Builtin is the function's entry in a registry.
var Builtin = pipeline.Builtin{
	Name:    "function-go-templating",
	Group:   "gotemplating.fn.crossplane.io",
	Kind:    "GoTemplate",
	Compile: compile,
	Folder:  Folder,
}

// Folder returns the folder of the function's container that an input takes its templates from, if it does so.
func Folder(input document.Value) (path string, found bool) {
	return input.Dig("fileSystem", "dirPath").Str(), input.Get("source").Str() == "FileSystem"
}

type input struct {
	pipeline.InputHeader
	Source string `json:"source"`
	Inline struct {
		Template  string   `json:"template"`
		Templates []string `json:"templates"`
	} `json:"inline"`
	FileSystem struct {
		DirPath string `json:"dirPath"`
	} `json:"fileSystem"`
	Environment struct {
		Key string `json:"key"`
	} `json:"environment"`
	Delims struct {
		Left  *string `json:"left"`
		Right *string `json:"right"`
	} `json:"delims"`
	Options []string `json:"options"`
	TTL     string   `json:"ttl"`
}

type function struct {
	input   document.Value
	pointer string
	syntax  runner.Syntax
	ttl     time.Duration

	program        *program // nil if the template comes from the environment
	environmentKey string
}

func compile(source pipeline.Source) (pipeline.Function, error) {
	var in input
	if err := bind.Strict(source.Input, &in); err != nil {
		return nil, fault.Under(source.Pointer, err)
	}
	syntax, err := in.syntax()
	if err != nil {
		return nil, fault.Under(source.Pointer, err)
	}
	f := &function{input: source.Input, pointer: source.Pointer, syntax: syntax, ttl: pipeline.DefaultTTL}
	if ttl, err := time.ParseDuration(in.TTL); err == nil { // the real function ignores a bad one
		f.ttl = ttl
	}

	var parts []part
	switch in.Source {
	case "Inline":
		parts, err = inlineParts(&in, source.Pointer)
	case "FileSystem":
		if in.FileSystem.DirPath == "" {
			return nil, fault.Invalid(source.Pointer+"/fileSystem/dirPath", "is required when the source is FileSystem")
		}
		if source.Files == nil {
			return withoutFolder{pointer: source.Pointer, dirPath: in.FileSystem.DirPath}, nil
		}
		parts, err = fileParts(source, in.FileSystem.DirPath)
	case "Environment":
		f.environmentKey = in.Environment.Key
		if f.environmentKey == "" {
			return nil, fault.Invalid(source.Pointer+"/environment/key", "is required when the source is Environment")
		}
		return f, nil
	default:
		err = fault.Invalid(source.Pointer+"/source", "must be Inline, FileSystem or Environment")
	}
	if err != nil {
		return nil, err
	}
	f.program, err = newProgram(source.Budget, parts, syntax)
	return f, err
}

func (in *input) syntax() (runner.Syntax, error) {
	var syntax runner.Syntax
	if in.Delims.Left != nil && in.Delims.Right != nil {
		syntax.Left = *in.Delims.Left
		syntax.Right = *in.Delims.Right
	}
	for i, option := range in.Options {
		switch option {
		case "missingkey=default", "missingkey=invalid":
			syntax.MissingKey = runner.MissingIsNoValue
		case "missingkey=zero":
			syntax.MissingKey = runner.MissingIsZero
		case "missingkey=error":
			syntax.MissingKey = runner.MissingIsError
		default:
			return syntax, fault.Invalid("/options/"+strconv.Itoa(i),
				"must be missingkey=default, missingkey=invalid, missingkey=zero or missingkey=error")
		}
	}
	return syntax, nil
}

// Run executes the template, and takes the documents that it prints into the desired state.
func (f *function) Run(call *pipeline.Call, request *pipeline.Request) (*pipeline.Response, error) {
	program, err := f.programFor(call.Budget, request)
	if err != nil {
		return nil, err
	}
	data, err := templateData(call.Budget, request, f.input)
	if err != nil {
		return nil, err
	}
	options := runner.Options{
		Seed:       seedFor(call),
		Now:        call.Now,
		TrackReads: call.WithOrigins || call.FailedReads != nil || call.Trace.Level != trace.None,
	}
	if call.WithOrigins || call.Trace.WithBranches {
		const bytesPerBranch = 64
		arms := len(program.template.Arms())
		if err := call.Budget.Grow(arms*bytesPerBranch, 0); err != nil {
			return nil, err
		}
		options.Taken = make([]int, arms)
		defer program.traceBranches(call.Trace, options.Taken)
	}
	output, err := program.template.Run(call.Budget, data, options)
	r := &rendering{
		program:  program,
		call:     call,
		budget:   call.Budget,
		output:   output,
		request:  request,
		response: pipeline.NewResponse(request),
	}
	if err != nil {
		if call.FailedReads != nil {
			*call.FailedReads = r.traceReads(output.Reads)
		}
		return nil, program.locate(err)
	}
	r.response.TTL = f.ttl
	if err := r.takeOutput(); err != nil {
		return nil, program.locate(err)
	}
	if call.Trace.Level != trace.None {
		r.response.Reads = r.traceReads(output.Reads)
	}
	return r.response, nil
}

// traceBranches completes the entry that the pipeline has begun for the call.
func (p *program) traceBranches(record *trace.Trace, taken []int) {
	if len(record.Entries) == 0 {
		return
	}
	entry := &record.Entries[len(record.Entries)-1]
	for i, arm := range p.template.Arms() {
		source, line := p.find(arm.Line)
		branch := trace.Branch{Pointer: source.pointer, File: source.file, Line: line, Taken: taken[i]}
		if arm.First > 0 {
			branch.First = arm.First - arm.Line + line
			branch.Last = arm.Last - arm.Line + line
		}
		entry.Branches = append(entry.Branches, branch)
	}
}

// seedFor gives each step random values of its own, and the same ones at each of its calls.
func seedFor(call *pipeline.Call) string {
	if call.Seed == "" {
		return ""
	}
	return call.Seed + "\x00" + call.Step
}
