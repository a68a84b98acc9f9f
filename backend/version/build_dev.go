//go:build dev && !bindings

package version

// Build is the kind of this build.
const Build = Dev
