package krm

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A match cannot be stopped, and may take the glob's length, with its {a,b} multiplied out, times the path's.
const (
	longestExpandedGlob = 16 << 10
	longestFilePath     = 4 << 10
)

// fileGlob is by-file-path. The zero value lets every item through.
type fileGlob struct {
	pattern  string
	expanded int
}

func compileFileGlob(pattern string) (fileGlob, error) {
	glob := fileGlob{pattern: pattern, expanded: len(pattern)}
	_, braced, _ := strings.Cut(pattern, "{")
	for group := range strings.SplitSeq(braced, "{") {
		glob.expanded *= strings.Count(group, ",") + 1
		if glob.expanded > longestExpandedGlob {
			return glob, fault.Invalid("", "by-file-path is too long, or has too many {alternatives}")
		}
	}
	if !doublestar.ValidatePattern(pattern) {
		return glob, fault.Invalid("", "by-file-path is not a valid glob: a [ or { is not closed, or a \\ escapes nothing")
	}
	return glob, nil
}

func (g fileGlob) matches(budget *limit.Budget, path string) (bool, error) {
	if g.pattern == "" {
		return true, nil
	}
	if len(path) > longestFilePath {
		return false, fault.Failed("the path annotation is longer than a file's path can be")
	}
	return doublestar.MatchUnvalidated(g.pattern, path), budget.Work(g.expanded * len(path))
}
