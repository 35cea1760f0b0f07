//! The core's tests, in one binary.

mod conflicts;
mod gyro;
mod stock;
