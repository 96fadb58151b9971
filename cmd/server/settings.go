package main

import (
	"time"

	"github.com/alecthomas/kong"
	"go.uber.org/zap/zapcore"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/remote"
	"github.com/patchbay-dev/patchbay/internal/daemon"
	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

type settings struct {
	Addr      string `name:"addr"       default:"127.0.0.1:8080" validate:"address" help:"Address to listen on."`
	SchemaDir string `name:"schema-dir" placeholder:"DIR" help:"Folder of CRDs and XRDs that apply where a request brings no schema."`
	SpecDir   string `name:"spec-dir" placeholder:"DIR" validate:"required_with=SpecsOnly" help:"Folder of Specs to serve, each at /v1/specs/NAME."`
	SpecsOnly bool   `name:"specs-only" help:"Serve no operation but those Specs, and no playground."`

	Limits limit.Limits `embed:"" group:"Limits on one request"`

	Capacity        inflight.Capacity `embed:"" group:"Load"`
	CacheBytes      limit.Bytes       `name:"cache-bytes"      group:"Load" default:"64MiB" help:"Most memory for compiled specs, Compositions and schemas."`
	ReadTimeout     time.Duration     `name:"read-timeout"     group:"Load" default:"30s"   validate:"gt=0"  help:"Longest that a client may take to send a request."`
	WriteTimeout    time.Duration     `name:"write-timeout"    group:"Load" default:"30s"   validate:"gt=0"  help:"Time allowed for a client to read a reply."`
	DrainDelay      time.Duration     `name:"drain-delay"      group:"Load" default:"0s"    validate:"gte=0" help:"How long to go on serving, with /readyz failing, after a signal to stop."`
	ShutdownTimeout time.Duration     `name:"shutdown-timeout" group:"Load" default:"15s"   validate:"gt=0"  help:"Longest wait after that for requests to finish."`

	TLSCert     string   `name:"tls-cert"      group:"Access" placeholder:"FILE" validate:"required_with=TLSKey TLSClientCA" help:"PEM certificate chain; turns TLS on."`
	TLSKey      string   `name:"tls-key"       group:"Access" placeholder:"FILE" validate:"required_with=TLSCert"            help:"PEM private key."`
	TLSClientCA string   `name:"tls-client-ca" group:"Access" placeholder:"FILE" help:"PEM authorities; /v1 then needs a client certificate that one of them signed."`
	TokenFile   string   `name:"token-file"    group:"Access" placeholder:"FILE" help:"Bearer tokens, one a line, as TOKEN or TOKEN # NAME; /v1 then needs one of them."`
	CORSOrigins []string `name:"cors-origins"  group:"Access" placeholder:"ORIGIN" help:"Origins whose pages may call the API."`

	Functions remote.Flags `embed:"" group:"Functions that are not built in"`

	LogLevel     zapcore.Level `name:"log-level"      group:"Telemetry" default:"info" help:"debug, info, warn or error."`
	MaxStepSpans int           `name:"max-step-spans" group:"Telemetry" default:"128" validate:"gte=0" help:"Most step spans for one request."`
	PprofAddr    string        `name:"pprof-addr"     group:"Telemetry" placeholder:"ADDR" validate:"omitempty,address" help:"Address for Go's profiler; off if empty."`

	Version kong.VersionFlag `env:"-" help:"Print the version."`
}

func parseSettings(args []string) (*settings, error) {
	return daemon.ParseFlags[settings](programName, "Patches JSON and YAML documents over HTTP, and explains every step.", args)
}
