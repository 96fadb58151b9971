// Package cli is the patchbay command: a thin layer over the service that reads files, and tells of
// faults by file and line.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/version"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// Exit codes.
const (
	succeeded = 0
	failed    = 1
	misused   = 2
)

// One render may use the same Composition and CRDs for thousands of XRs.
const cacheBytes = 256 * limit.MiB

// Program is the command with its streams. The result goes to Stdout, and everything else to Stderr.
type Program struct {
	Stdin          io.Reader
	Stdout, Stderr Stream
}

// OnStandardStreams returns the program as a process runs it.
func OnStandardStreams() Program {
	return Program{Stdin: os.Stdin, Stdout: standardStream(os.Stdout), Stderr: standardStream(os.Stderr)}
}

// commonFlags are those of every command.
type commonFlags struct {
	Strict      bool         `help:"Fail on any warning."`
	ShowSecrets bool         `help:"Print the values of secrets in explanations, diffs and messages too."`
	SchemaDir   string       `placeholder:"DIR" help:"Folder of CRDs and XRDs that apply where no other schema is given."`
	Exclude     []string     `sep:"none" placeholder:"GLOB" help:"Leave out the files and folders whose path ends in a match."`
	Limits      limit.Limits `embed:"" group:"Limits"`

	Version kong.VersionFlag `help:"Print the version."`
}

// misuse is a fault in the command line itself.
type misuse struct{ error }

func misusef(format string, args ...any) error { return misuse{fmt.Errorf(format, args...)} }

// errReported ends a command that has already said what is wrong.
var errReported = errors.New("the run failed")

// errStrict ends a command that would have succeeded without --strict. Its warnings have been printed.
var errStrict = errors.New("--strict fails the run on the warnings above")

// Run runs one command line, and returns the exit code.
func (p Program) Run(args []string) int {
	stdout := newPrinter(p.Stdout)
	stderr := newPrinter(p.Stderr)
	stderr.eager = true
	err := p.run(args, stdout, stderr)
	if flushErr := stdout.Flush(); err == nil {
		err = flushErr
	}
	if err == nil {
		return succeeded
	}
	stderr.tellError(err)
	if errors.As(err, new(misuse)) || errors.As(err, new(workspace.PathError)) {
		return misused
	}
	return failed
}

func (p Program) run(args []string, stdout, stderr *printer) (err error) {
	var line commonFlags
	answered := false // by --help or --version
	parser := kong.Must(&line, append(commandsFor(args),
		kong.Name("patchbay"),
		kong.Description(description),
		kong.Vars{"version": "patchbay " + version.String()},
		kong.Writers(p.Stdout.Writer, p.Stderr.Writer),
		kong.Exit(func(int) { answered = true }),
		kong.PostBuild(nameVariables),
		kong.PostBuild(showDefaults),
		kong.Help(helpFor(args)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 120}),
	)...)
	command, err := parser.Parse(args)
	if answered {
		return nil
	}
	if err == nil {
		err = cmp.Or(bind.CheckFlags(&line), refuseEmptyChecks(command))
	}
	if err != nil {
		return misusef("%w (see patchbay --help)", err)
	}
	config := service.Config{Limits: line.Limits, CacheBytes: cacheBytes, ShowSecrets: line.ShowSecrets}
	if line.SchemaDir != "" {
		if config.Catalog, err = workspace.LoadCatalog(line.SchemaDir, &line.Limits); err != nil {
			return misusef("--schema-dir: %w", err)
		}
	}
	patchbay := service.New(config)
	return command.Run(&session{
		service: patchbay,
		config:  config,
		strict:  line.Strict,
		stdout:  stdout,
		stderr:  stderr,
		files: &workspace.Reader{
			Limits:   patchbay.Limits(),
			Walker:   files.Walker{Exclude: line.Exclude},
			Stdin:    p.Stdin,
			Progress: newProgress(p.Stderr, time.Now),
		},
	})
}

// checkFlags name guards and schemas, or a spec, which may hold both.
var checkFlags = []string{"spec", "schema", "source-schema", "target-schema", "schema-dir", "xrd", "crds"}

// refuseEmptyChecks keeps a script's unset variable from switching a check off.
func refuseEmptyChecks(line *kong.Context) error {
	for _, word := range line.Path {
		if word.Flag == nil || !slices.Contains(checkFlags, word.Flag.Name) {
			continue
		}
		names, _ := line.FlagValue(word.Flag).([]string)
		if line.FlagValue(word.Flag) == "" || slices.Contains(names, "") {
			return fmt.Errorf("--%s is empty, and so would check nothing", word.Flag.Name)
		}
	}
	return nil
}

// session is what a command works with.
type session struct {
	service        *service.Service
	strict         bool
	config         service.Config // of the service
	files          *workspace.Reader
	stdout, stderr *printer
}
