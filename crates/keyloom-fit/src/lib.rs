//! Check a Keyloom layout, and fit a game's actions to any device.
//!
//! - [`fit`] gives every action a control on a [`Hardware`], or a line in the [`Popup`].
//!   [`Fitter`] also keeps a player's bindings, and [`fit_profiles`] does it all at launch.
//! - [`check`] finds the faults of a layout, and [`chart`] draws it.
//! - [`screen`] has a keyboard that any device can work, and [`legacy`] serves engines that know
//!   only keys and clicks.

mod chart;
mod check;
mod fitter;
mod hardware;
mod install;
pub mod legacy;
mod problem;
mod result;
pub mod screen;
mod solve;

pub use chart::chart;
pub use check::{Finding, Rule, Severity, check};
pub use fitter::{Fitter, fit};
pub use hardware::Hardware;
pub use install::fit_profiles;
pub use result::{Fit, Place, Placement, Reason};
#[doc(inline)]
pub use screen::Popup;

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/fitting.md")]
    struct Fitting;
    #[doc = include_str!("../../../docs/checking.md")]
    struct Checking;
    #[doc = include_str!("../../../docs/legacy.md")]
    struct Legacy;
}
