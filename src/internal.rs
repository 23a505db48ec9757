//! What the binary and the benchmarks need. None of it is a promise.

pub use crate::cli::main;
