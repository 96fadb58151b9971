package diff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// repository is a git work tree.
type repository struct {
	top, gitDir string
}

// A hook gets these for the top of its work tree. Anywhere else they would make git take that folder for the top.
var localVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"}

func environment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(localVariables, name)
	})
}

func git(ctx context.Context, folder string, env []string, input string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = folder
	command.Env = env
	command.Stdin = strings.NewReader(input)
	output, err := command.Output()
	if failed, exited := errors.AsType[*exec.ExitError](err); exited && len(failed.Stderr) > 0 {
		return "", fmt.Errorf("git: %s", bytes.TrimSpace(failed.Stderr))
	}
	return strings.TrimSuffix(string(output), "\n"), err
}

func repositoryAt(ctx context.Context, folder string, env []string) (repository, error) {
	output, err := git(ctx, folder, env, "", "rev-parse", "--show-toplevel", "--absolute-git-dir")
	top, gitDir, _ := strings.Cut(output, "\n")
	return repository{top: files.Locate(top), gitDir: gitDir}, err
}

// repositoryOf returns the repository whose revisions the user means: that of a folder, or the one that holds the
// working directory and has the folder in a submodule.
func repositoryOf(ctx context.Context, folder string) (repository, error) {
	if os.Getenv("GIT_WORK_TREE") != "" {
		if named, err := repositoryAt(ctx, ".", os.Environ()); err == nil && named.holds(folder) {
			return named, nil
		}
	}
	own, err := repositoryAt(ctx, folder, environment())
	for outer := own; err == nil; {
		if outer.holds(".") {
			return outer, nil
		}
		above, _ := outer.run(ctx, "rev-parse", "--show-superproject-working-tree")
		if above == "" {
			break
		}
		outer, err = repositoryAt(ctx, above, environment())
	}
	return own, err
}

func (r repository) holds(path string) bool {
	_, inside := files.Inside(r.top, files.Locate(path))
	return inside
}

func (r repository) run(ctx context.Context, args ...string) (string, error) {
	return r.runWith(ctx, nil, "", args...)
}

func (r repository) runWith(ctx context.Context, variables []string, input string, args ...string) (string, error) {
	return git(ctx, r.top, slices.Concat(environment(), []string{"GIT_DIR=" + r.gitDir, "GIT_WORK_TREE=" + r.top}, variables), input, args...)
}

// mergeBase returns the last commit that a revision shares with the work tree, which may be in the middle of a merge.
func (r repository) mergeBase(ctx context.Context, revision string) (string, error) {
	commit, err := r.run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("cannot find the revision %q, which a shallow clone may lack: %w", revision, err)
	}
	args := []string{"merge-base", commit, "HEAD"}
	if merged, err := r.run(ctx, "rev-parse", "--verify", "--quiet", "MERGE_HEAD"); err == nil {
		args = append(args, merged)
	}
	base, err := r.run(ctx, args...)
	if err != nil {
		return "", fmt.Errorf("%q and HEAD have no commit in common here; a shallow clone needs more of its history: %w", revision, err)
	}
	return base, nil
}

// ignored returns the files and folders of the work tree that git ignores.
func (r repository) ignored(ctx context.Context) ([]string, error) {
	listing, err := r.run(ctx, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
	var paths []string
	for name := range strings.FieldsFuncSeq(listing, func(c rune) bool { return c == 0 }) {
		paths = append(paths, filepath.Join(r.top, name))
	}
	return paths, err
}

// entry is a file, a link or a submodule of a commit or of the index.
type entry struct {
	name, mode, object string // the name is from the top, with slashes
	isSkipped          bool   // a sparse checkout leaves it out
}

func (e entry) isLink() bool      { return e.mode == "120000" }
func (e entry) isSubmodule() bool { return e.mode == "160000" }

// entries lists the index, or the one that some variables name.
func (r repository) entries(ctx context.Context, variables []string) ([]entry, error) {
	listing, err := r.runWith(ctx, variables, "", "ls-files", "--stage", "-t", "-z")
	var entries []entry
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 4 && filepath.IsLocal(name) {
			entries = append(entries, entry{name: name, mode: fields[1], object: fields[2], isSkipped: fields[0] == "S"})
		}
	}
	return entries, err
}
