package main

import (
	"errors"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/patchbay-dev/patchbay/internal/daemon"
	"github.com/patchbay-dev/patchbay/internal/daemon/inflight"
	"github.com/patchbay-dev/patchbay/internal/functionserver"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Crossplane's functions serve their metrics here.
const usualMetricsAddress = ":8080"

// The first group of flags is that of every function built on Crossplane's SDK.
type settings struct {
	Address    string `name:"address" default:":9443" help:"Address to listen on."`
	Network    string `name:"network" default:"tcp" enum:"tcp,tcp4,tcp6,unix" help:"Network of the address."`
	CertsDir   string `name:"tls-certs-dir" env:"TLS_SERVER_CERTS_DIR" placeholder:"DIR" help:"Folder with tls.crt, tls.key, and the ca.crt that signed the clients' certificates."`
	Insecure   bool   `name:"insecure" help:"Serve without TLS, even if there are certificates."`
	RequestMiB int    `name:"max-recv-message-size" env:"PATCHBAY_MAX_RECV_MESSAGE_SIZE,FUNCTION_GO_TEMPLATING_MAX_RECV_MESSAGE_SIZE" default:"4" validate:"gt=0,lte=1024" help:"Largest request, in MiB."`
	Debug      bool   `name:"debug" short:"d" help:"Log at the debug level."`

	Templates    functionserver.TemplateDefaults `embed:"" group:"Templates"`
	TemplateDirs []string                        `name:"template-dir" group:"Templates" placeholder:"[PATH=]DIR" help:"A folder that source: FileSystem may read."`

	Limits limit.Limits `embed:"" group:"Limits on one call"`

	Capacity        inflight.Capacity `embed:"" group:"Load"`
	CacheBytes      limit.Bytes       `name:"cache-bytes" group:"Load" default:"64MiB" help:"Most memory for compiled inputs."`
	ShutdownTimeout time.Duration     `name:"shutdown-timeout" group:"Load" default:"15s" validate:"gt=0" help:"Longest wait for calls to finish after a signal to stop."`

	MetricsAddress *string `name:"metrics-address" group:"Telemetry" placeholder:"ADDRESS" help:"Address for /metrics; off if empty. The default is :8080, or off if --address is on this machine only."`
	MaxStepSpans   int     `name:"max-step-spans" group:"Telemetry" default:"128" validate:"gte=0" help:"Most step spans for one call."`

	Version kong.VersionFlag `env:"-" help:"Print the version."`
}

func parseSettings(args []string) (*settings, error) {
	const description = "A Crossplane composition function that runs patch-and-transform and go-templating inputs."
	s, err := daemon.ParseFlags[settings](programName, description, args)
	if err != nil {
		return nil, err
	}
	if !s.Insecure && s.CertsDir == "" {
		return nil, errors.New("give --tls-certs-dir or TLS_SERVER_CERTS_DIR, or else --insecure")
	}
	return s, nil
}

// metricsAddress keeps a function that is run by hand on loopback from opening a port to the network.
func (s *settings) metricsAddress() string {
	if s.MetricsAddress != nil {
		return *s.MetricsAddress
	}
	host, _, _ := net.SplitHostPort(s.Address)
	ip, _ := netip.ParseAddr(host)
	if s.Network == "unix" || ip.IsLoopback() || strings.EqualFold(host, "localhost") {
		return ""
	}
	return usualMetricsAddress
}
