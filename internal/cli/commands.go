package cli

import "github.com/alecthomas/kong"

// commandsFor returns the commands that a command line could mean. If it starts with one, that is the only one,
// because reading the flags of them all takes a fifth of a short run.
func commandsFor(args []string) []kong.Option {
	var all []kong.Option
	for _, c := range []struct {
		name, help string
		flags      any
		tags       []string
	}{
		{name: "patch", help: "Patch documents, or edit files in place.", flags: new(patchCommand)},
		{name: "get", help: "Print the values at a path.", flags: new(getCommand)},
		{name: "compare", help: "List how two documents differ, or derive a patch.", flags: new(compareCommand)},
		{name: "render", help: "Render a Composition for an XR or a claim, as crossplane render does.", flags: new(renderCommand)},
		{name: "lint", help: "Check specs and Compositions against their schemas, with no documents.", flags: new(lintCommand)},
		{name: "test", help: "Render a project's examples, and run its test files.", flags: new(testCommand)},
		{name: "diff", help: "Say what a change to a project does to its resources.", flags: new(diffCommand)},
		{name: "fetch", help: "Download the CRDs of a project's packages, for the other commands to use.", flags: new(fetchCommand)},
		{name: "fn", help: "Run as a KRM function for kustomize or kpt.", flags: new(fnCommand)},
		{name: "composition", flags: new(compositionCommand), tags: []string{"hidden"}},
	} {
		command := kong.DynamicCommand(c.name, c.help, "", c.flags, c.tags...)
		if len(args) > 0 && args[0] == c.name {
			return []kong.Option{command}
		}
		all = append(all, command)
	}
	return all
}
