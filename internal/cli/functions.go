package cli

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/remote"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// functionFlags are shared by the commands that run pipelines.
type functionFlags struct {
	Remote       remote.LocalFlags `embed:"" group:"Functions"`
	TemplateDirs []string          `name:"template-dir" group:"Functions" sep:"none" placeholder:"[PATH=]DIR" help:"The folder that a template's source: FileSystem finds at PATH."`
}

// connect gives the session a service that has the functions. objects are the Function objects at hand.
func (f *functionFlags) connect(s *session, objects []document.Value) (stop func(), err error) {
	config := s.config
	config.Limits = *s.service.Limits()
	config.Files, err = files.Mount(f.TemplateDirs)
	if err != nil {
		return nil, misusef("--template-dir: %w", err)
	}
	outside, err := f.Remote.Connect(objects, new(recordingFiles))
	if err != nil {
		return nil, misuse{err}
	}
	config.Functions = outside.Named
	config.FallbackFunction = outside.Fallback
	s.config = config
	s.service = service.New(config)
	return outside.Close, nil
}
