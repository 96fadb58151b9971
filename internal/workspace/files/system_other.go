//go:build !linux && !darwin && !windows

package files

import "os"

func lock(*os.File) {}

func makeAlike(_, _ *os.File) bool { return false }
