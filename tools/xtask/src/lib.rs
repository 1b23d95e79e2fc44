//! Set-up, cross-build, release files and benchmarks.
