package cli

import (
	"os"
	"path/filepath"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// recordingFiles keeps recordings inside the bounds of their folder, and replaces them as any file is replaced.
type recordingFiles struct {
	mutex sync.Mutex // two tests may make the same call
}

func (*recordingFiles) Check(name string) error { return files.BoundsOf(name).Check(name) }

func (r *recordingFiles) Write(name, text string) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err := r.Check(name); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return files.Write(name, text, 0o600)
}
