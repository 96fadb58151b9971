package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

const description = `Patches JSON and YAML documents, and explains every step. Any FILE may be - for standard input,
and DIR/... stands for a folder and all below it.

Examples:

  patchbay patch --source xr.yaml --target bucket.yaml --spec patches.yaml --explain
  patchbay render xr.yaml composition.yaml --xrd xrd.yaml
  patchbay lint ./...
  patchbay test ./... --explore
  patchbay diff . --base origin/main
  patchbay fn by-path=metadata.namespace put-value=dev < resource-list.yaml`

// nameVariables gives each flag that all commands share its variable, as the server names it.
func nameVariables(parser *kong.Kong) error {
	for _, flag := range parser.Model.Flags {
		if flag.Name != "help" && flag.Name != "version" {
			flag.Envs = []string{"PATCHBAY_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))}
			flag.Tag.Envs = flag.Envs
		}
	}
	return nil
}

// showDefaults adds a flag's default to its help where a placeholder stands in the default's usual place.
func showDefaults(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && flag.PlaceHolder != "" && flag.Default != "" {
			flag.Help += " The default is " + flag.Default + "."
		}
		return next(nil)
	})
}

// helpFor keeps the limits, which few runs need, out of the short help that -h asks for.
func helpFor(args []string) kong.HelpPrinter {
	return func(options kong.HelpOptions, line *kong.Context) error {
		isShort := !slices.Contains(args, "--help")
		for _, flag := range line.Model.Flags {
			flag.Hidden = isShort && flag.Group != nil && flag.Group.Key == "Limits"
		}
		if err := kong.DefaultHelpPrinter(options, line); err != nil || !isShort {
			return err
		}
		_, err := fmt.Fprintln(line.Stdout, "\n--help also lists the limits.")
		return err
	}
}
