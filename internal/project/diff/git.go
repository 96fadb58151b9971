package diff

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// ReadAt reads a folder as git has it at a revision. Its files go by the name REVISION:PATH. It copies them to a
// temporary folder, and touches neither the work tree nor the index.
func ReadAt(ctx context.Context, reader *workspace.Reader, folder, revision string) (Version, error) {
	folder = withoutDots(folder)
	if !files.IsFolder(folder) {
		return Version{}, fmt.Errorf("%s is not a folder", folder)
	}
	repository := repository{folder: folder}
	tree, err := repository.run(ctx, "", "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return Version{}, fmt.Errorf("cannot find the revision %q, which a shallow clone may lack: %w", revision, err)
	}
	scratch, err := os.MkdirTemp("", "patchbay-base-")
	if err != nil {
		return Version{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	// The copy ends in the folder's own path, so that --exclude leaves the same files out of both versions.
	duplicate := filepath.Join(scratch, filepath.Clean("/"+folder))
	if err := repository.extract(ctx, strings.TrimSpace(string(tree)), duplicate); err != nil {
		return Version{}, err
	}
	// The revision may be from before the project, and hold nothing or only hidden files, such as a workflow.
	found, err := reader.Walker.Find(files.Below(duplicate))
	if err != nil || len(found.Files) == 0 {
		return Version{Project: project.New(reader, duplicate), root: workspace.LocationOf(duplicate)}, err
	}
	version, err := Read(reader, duplicate)
	if err == nil {
		version.Rename(func(name string) string {
			return revision + ":" + filepath.Join(folder, strings.TrimPrefix(name, duplicate))
		})
	}
	return version, err
}

// repository is the git repository that a folder is in.
type repository struct{ folder string }

func (r repository) run(ctx context.Context, input string, args ...string) ([]byte, error) {
	git := exec.CommandContext(ctx, "git", args...)
	git.Dir = r.folder
	git.Stdin = strings.NewReader(input)
	output, err := git.Output()
	if failed, exited := errors.AsType[*exec.ExitError](err); exited && len(failed.Stderr) > 0 {
		return nil, fmt.Errorf("git: %s", bytes.TrimSpace(failed.Stderr))
	}
	return output, err
}

// extract writes the folder's YAML and JSON files, as they are in a tree, into a new folder.
// It does not use git archive, which leaves out whatever is marked export-ignore.
func (r repository) extract(ctx context.Context, tree, destination string) error {
	if err := os.MkdirAll(destination, 0o700); err != nil {
		return err
	}
	listing, err := r.run(ctx, "", "ls-tree", "-r", "-z", "--name-only", tree)
	if err != nil {
		return err
	}
	var names []string
	var requests strings.Builder
	for name := range strings.SplitSeq(string(listing), "\x00") {
		if files.HoldsDocuments(name) && filepath.IsLocal(name) && !strings.ContainsAny(name, "\r\n") {
			names = append(names, name)
			requests.WriteString(tree + ":./" + name + "\n")
		}
	}
	output, err := r.run(ctx, requests.String(), "cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks")
	if err != nil {
		return err
	}
	replies := bufio.NewReader(bytes.NewReader(output))
	for _, name := range names {
		content, isFile, err := readObject(replies)
		if err == nil && isFile {
			path := filepath.Join(destination, name)
			err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600))
		}
		if err != nil {
			return fmt.Errorf("cannot read %s from git: %w", name, err)
		}
	}
	return nil
}

// readObject reads one reply of git cat-file. A link that leads out of the repository, or nowhere, is no file.
func readObject(replies *bufio.Reader) (content []byte, isFile bool, err error) {
	var kind string
	var size int
	if _, err := fmt.Fscanf(replies, "%s %d\n", &kind, &size); err != nil {
		return nil, false, err
	}
	content = make([]byte, size+len("\n"))
	_, err = io.ReadFull(replies, content)
	return content[:size], kind == "blob", err
}
