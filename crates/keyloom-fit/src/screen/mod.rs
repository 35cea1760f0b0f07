//! The pop-up menu and the on-screen keyboard: what they show and do, with no toolkit.

mod keyboard;
mod navigator;
mod popup;

pub use keyboard::{Cap, ScreenKeyboard, Stroke};
pub use navigator::Nav;
pub use popup::Popup;
