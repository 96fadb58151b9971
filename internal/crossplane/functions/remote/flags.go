package remote

import (
	"fmt"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Flags name the outside functions, and say how to reach them. The tags make each a flag.
type Flags struct {
	Addresses  []string      `name:"function" placeholder:"NAME=ADDRESS" sep:"none" help:"Call the function NAME over gRPC, at ${addressForms=HOST:PORT or unix:PATH}. Repeat it for each one."`
	CertsDir   string        `name:"function-tls-certs-dir" placeholder:"DIR" help:"Folder with the tls.crt, tls.key and ca.crt for calling functions."`
	Insecure   bool          `name:"function-insecure" help:"Call functions on other hosts without TLS."`
	Timeout    time.Duration `name:"function-timeout" default:"30s" validate:"gt=0" help:"Longest wait for one call of a function."`
	ReplyBytes limit.Bytes   `name:"function-max-reply-bytes" default:"4MiB" validate:"gt=0,lte=1073741824" help:"Largest reply of a function."`
}

// Connect prepares a client for each function. None connects until it is called.
func (f Flags) Connect() (*Functions, error) {
	addresses, err := f.addresses()
	if err != nil {
		return nil, err
	}
	functions := &Functions{Named: map[string]pipeline.Compiler{}}
	for name, address := range addresses {
		client, err := f.dial(address)
		if err != nil {
			functions.Close()
			return nil, fmt.Errorf("--function %s: %w", name, err)
		}
		functions.closers = append(functions.closers, client.close)
		functions.Named[name] = compilerFor(client)
	}
	return functions, nil
}

// addresses returns the address of each function, by its name.
func (f Flags) addresses() (map[string]string, error) {
	addresses := map[string]string{}
	for _, flag := range f.Addresses {
		for _, pair := range splitPairs(flag) {
			name, address, _ := strings.Cut(strings.TrimSpace(pair), "=")
			if name == "" || address == "" {
				return nil, fmt.Errorf("--function %q must be NAME=ADDRESS, such as function-kcl=localhost:9443", pair)
			}
			if _, repeated := addresses[name]; repeated {
				return nil, fmt.Errorf("--function gives %s twice", name)
			}
			addresses[name] = address
		}
	}
	return addresses, nil
}

// splitPairs lets one flag or variable name several functions. The commas of a command are its own.
func splitPairs(flag string) []string {
	if strings.Contains(flag, "="+execPrefix) {
		return []string{flag}
	}
	return strings.Split(flag, ",")
}
