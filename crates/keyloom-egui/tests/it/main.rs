//! The views' tests, in one binary.

mod inspector;
