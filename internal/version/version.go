// Package version names the build.
package version

import "runtime/debug"

// release is set by the linker in `make dist`.
var release string

// String returns the release, or else what Go knows of the commit.
func String() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "dev"
}
