package cli

import "time"

// compositionCommand lets the command be spelt as Crossplane's is.
type compositionCommand struct {
	Render renderCommand `cmd:"" help:"The same as patchbay render."`
}

// crossplaneFlags are the flags that render shares with crossplane render.
type crossplaneFlags struct {
	ObservedResources []string          `short:"o" sep:"none" placeholder:"PATH" help:"A file or folder of composed resources as they are now."`
	XRD               string            `name:"xrd" placeholder:"FILE" help:"The XRD, for its defaults and its schema. A claim needs it."`
	RequiredResources []string          `short:"e" aliases:"extra-resources" placeholder:"PATH" help:"What else the cluster holds, such as EnvironmentConfigs."`
	RequiredSchemas   string            `short:"s" placeholder:"DIR" help:"OpenAPI v3 documents, for functions that require schemas."`
	Credentials       []string          `name:"function-credentials" sep:"none" placeholder:"PATH" help:"Secrets, for the credentials of steps."`
	ContextFiles      map[string]string `placeholder:"KEY=FILE" help:"A file for a key of the pipeline's first context."`
	ContextValues     map[string]string `placeholder:"KEY=VALUE" help:"The same, as JSON or YAML text. It takes precedence."`
	Annotations       []string          `name:"function-annotations" short:"a" placeholder:"KEY=VALUE" help:"Set an annotation on each function of the functions file."`

	IncludeFullXR          bool `short:"x" name:"include-full-xr" help:"Print the XR's own spec and metadata too."`
	IncludeFunctionResults bool `short:"r" help:"Print the functions' results too."`
	IncludeContext         bool `short:"c" help:"Print the last context too."`

	Timeout time.Duration `hidden:""`

	// These are about fetching, building and logging Crossplane's containers. They have no effect.
	CacheDir                string `hidden:""`
	Config                  string `hidden:""`
	CrossplaneBinary        string `hidden:""`
	CrossplaneDockerNetwork string `hidden:""`
	CrossplaneImage         string `hidden:""`
	CrossplaneVersion       string `hidden:""`
	MaxConcurrency          uint   `hidden:""`
	ProjectFile             string `hidden:"" short:"f"`
	Verbose                 bool   `hidden:""`
}
