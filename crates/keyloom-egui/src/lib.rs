//! [Keyloom](keyloom)'s screens, for [egui].

mod inspector;
mod paint;

pub use inspector::Inspector;
