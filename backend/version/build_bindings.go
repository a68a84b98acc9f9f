//go:build bindings

package version

// Build is the kind of this build.
const Build = Bindings
