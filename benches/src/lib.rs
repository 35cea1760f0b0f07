//! What the benchmarks share: a way to time things against each other, and the frame workloads.

mod timing;

pub use timing::{allocations, show, time, time_together};
