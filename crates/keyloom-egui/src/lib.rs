//! [Keyloom](keyloom)'s screens, for [egui].
//!
//! - [`ControlsDialog`] is a game's whole Controls screen.
//! - [`Keycaps`] draws a prompt.
//! - [`show_popup`] and [`show_keyboard`] draw the pop-up menu and the on-screen keyboard of
//!   [`keyloom_fit`].
//! - [`Inspector`] shows a developer what the mapper does, and why.
//!
//! They take their colours from the game's egui style, and their language from [`set_translator`].
//! The game must give egui a font, such as with egui's feature `default_fonts`.

mod dialog;
mod inspector;
mod keycaps;
mod paint;
mod screens;
mod words;

pub use dialog::ControlsDialog;
pub use inspector::Inspector;
pub use keycaps::Keycaps;
pub use screens::{show_keyboard, show_popup};
pub use words::{PHRASES, set_translator};
pub use {egui, keyloom_fit};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/inspector.md")]
struct Manual;
