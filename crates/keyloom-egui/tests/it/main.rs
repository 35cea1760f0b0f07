//! The views' tests, in one binary.

mod dialog;
mod game;
mod inspector;
mod screens;
