//! What the benchmarks share: a way to time things against each other, and the frame workloads.

mod contenders;
mod timing;
mod workload;

pub use contenders::{Contender, Floor, Keyloom};
pub use timing::{allocations, duration, show, time, time_together};
pub use workload::{AXES, Answer, CTRL, Chord, FRAME_MICROS, FRAMES, Step, VECTORS, Workload};
