package cli

import (
	"slices"
	"strconv"

	"github.com/alecthomas/kong"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// editFlags are the steps that a command line can give with no spec. They run after the spec's, in the order typed.
type editFlags struct {
	Set       []string `sep:"none" placeholder:"PATH=VALUE" help:"Write a value, typed as the field is."`
	SetString []string `sep:"none" placeholder:"PATH=TEXT" help:"Write a string."`
	SetJSON   []string `sep:"none" name:"set-json" placeholder:"PATH=JSON" help:"Write any JSON value."`
	Unset     []string `sep:"none" placeholder:"PATH" help:"Remove all that the path names."`
	Rename    []string `sep:"none" placeholder:"OLD=NEW" help:"Move a field to a path that does not exist."`
	Append    []string `sep:"none" placeholder:"PATH=VALUE" help:"Add an item to a list, unless it is there already."`
	Copy      []string `sep:"none" placeholder:"FROM[=TO]" help:"Copy a field of --source, which must exist."`
	Merge     string   `and:"merge" placeholder:"EDITED" help:"Make the changes that lead from --base to this file."`
	Base      string   `and:"merge" placeholder:"FILE" help:"What both the target and the file of --merge started from."`
	Force     bool     `help:"Let the file of --merge win a conflict."`
}

// editFlag is one of them as it was typed.
type editFlag struct {
	name, argument string
	step           document.Value // of --merge, once its files are read
}

// inOrder takes the order from the parser, which keeps only a list for each flag.
func (f editFlags) inOrder(line *kong.Context) []editFlag {
	left := map[string][]string{
		"set": f.Set, "set-string": f.SetString, "set-json": f.SetJSON,
		"unset": f.Unset, "rename": f.Rename, "append": f.Append, "copy": f.Copy, "merge": {f.Merge},
	}
	var flags []editFlag
	for _, word := range line.Path {
		if word.Flag == nil || len(left[word.Flag.Name]) == 0 {
			continue
		}
		name := word.Flag.Name
		flags = append(flags, editFlag{name: "--" + name, argument: left[name][0]})
		left[name] = left[name][1:]
	}
	return flags
}

// readMerge gives --merge its documents.
func (f editFlags) readMerge(flags []editFlag, files *workspace.Reader) error {
	at := slices.IndexFunc(flags, func(flag editFlag) bool { return flag.name == "--merge" })
	switch {
	case at < 0 && f.Force:
		return misusef("--force has no use without --merge")
	case at < 0:
		return nil
	case f.Merge == "" || f.Base == "":
		return misusef("--merge and --base each take a file")
	}
	step := document.NewObject(document.Field("force", document.NewBool(f.Force)))
	for _, side := range []struct{ field, file string }{{"patch", f.Merge}, {"base", f.Base}} {
		file, err := openAsWritten(files, side.file)
		if err != nil {
			return err
		}
		readWhole(file.Documents)
		documents := documentsOf(file)
		if len(documents) > 1 {
			return misusef("--merge and --base each take one document, and %s has %d", side.file, len(documents))
		}
		step = step.With(side.field, documents[0])
	}
	flags[at].step = step
	return nil
}

// readWhole leaves nothing to be read on demand, so that goroutines may share the nodes and their values.
func readWhole(nodes []yaml.Node) {
	for i := range nodes {
		readWhole(nodes[i].Children())
	}
}

// parseEdits also lets a fault in a step cite its flag. Values stay out, as in any message.
func parseEdits(flags []editFlag, limits *limit.Limits, origins workspace.Origins) ([]engine.Assignment, error) {
	origins.Use("/set", workspace.Flag("--set"))
	edits := make([]engine.Assignment, len(flags))
	for i, flag := range flags {
		var err error
		if edits[i], err = flag.parse(limits); err != nil {
			return nil, err
		}
		origins.Use("/set/"+strconv.Itoa(i), workspace.Flag(flag.name+" "+edits[i].Path))
	}
	return edits, nil
}

func (f editFlag) parse(limits *limit.Limits) (engine.Assignment, error) {
	path, text, isPair := cutAssignment(f.argument)
	switch {
	case f.name == "--merge":
		return engine.Assignment{Edit: engine.ThreeWay, Path: f.argument, Value: f.step}, nil
	case f.name == "--unset" && f.argument != "" && !isPair:
		return engine.Assignment{Edit: engine.Unset, Path: path}, nil
	case f.name == "--unset":
		return engine.Assignment{}, misusef("--unset takes a PATH and no value, such as spec.env.[name=DEBUG] or args.[=--debug]")
	case f.name == "--copy" && path != "" && isPair == (text != ""):
		return engine.Assignment{Edit: engine.CopySource, Path: path, Text: text}, nil
	case f.name == "--copy":
		return engine.Assignment{}, misusef("--copy takes FROM or FROM=TO, such as image.tag or version=image.tag")
	case f.name == "--rename" && text == "":
		return engine.Assignment{}, misusef("--rename takes OLD=NEW, such as spec.size=spec.replicas")
	}

	edit, err := parseAssignment(f.name, f.argument)
	if err != nil {
		return edit, err
	}
	switch f.name {
	case "--rename":
		edit.Edit = engine.Rename
	case "--append":
		edit.Edit = engine.AppendText
	case "--set-string":
		edit.Edit = engine.SetValue
		edit.Value = document.NewString(text)
	case "--set-json":
		edit.Edit = engine.SetValue
		if edit.Value, err = (document.Reader{Limits: limits}).LenientJSON(text); err != nil {
			return edit, misusef("--set-json %s: %s; a string needs double quotes, or use --set-string", path, fault.From(err).Faults[0].Message)
		}
		edit.Value = edit.Value.Shareable()
	}
	return edit, nil
}

func parseAssignment(flag, argument string) (engine.Assignment, error) {
	path, text, isPair := cutAssignment(argument)
	if !isPair {
		return engine.Assignment{}, misusef("%s takes PATH=VALUE, such as spec.containers.[name=app].image=shop:2", flag)
	}
	return engine.Assignment{Path: path, Text: text}, nil
}

// cutAssignment cuts at the first = outside brackets, since a path may hold a selector such as .[name=app].
func cutAssignment(argument string) (path, text string, isPair bool) {
	inBrackets := false
	for i, character := range argument {
		switch {
		case character == '[' || character == ']':
			inBrackets = character == '['
		case character == '=' && !inBrackets && i > 0:
			return argument[:i], argument[i+1:], true
		}
	}
	return argument, "", false
}

// narrowFlags pick the parts of a document in which a command's paths start.
type narrowFlags struct {
	Where          []string `sep:"none" placeholder:"PATH=VALUE" help:"Start each path at every object, at any depth, that has all these values."`
	Within         *string  `placeholder:"PATH" help:"Start each path in the JSON or YAML inside this string."`
	WithinEncoding string   `enum:"base64," default:"" placeholder:"base64" help:"The string of --within is in base64, as in a Secret."`
}

func (f narrowFlags) narrow(edits []engine.Assignment) (engine.Assignments, error) {
	assignments := engine.Assignments{Sets: edits, Encoding: f.WithinEncoding}
	switch {
	case f.Within != nil && *f.Within == "":
		return assignments, misusef("--within is empty; it takes the path of a string, such as data[app.yaml]")
	case f.Within != nil:
		assignments.Within = *f.Within
	case f.WithinEncoding != "":
		return assignments, misusef("--within-encoding has no use without --within")
	}
	seen := map[string]bool{}
	for _, argument := range f.Where {
		condition, err := parseAssignment("--where", argument)
		if err != nil {
			return assignments, err
		}
		if seen[condition.Path] {
			return assignments, misusef("--where has %s twice, and an object must have all the values; run once for each", condition.Path)
		}
		seen[condition.Path] = true
		assignments.Where = append(assignments.Where, condition)
	}
	return assignments, nil
}
