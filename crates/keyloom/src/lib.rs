#![doc = include_str!("guide.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod adapter;
pub mod binding;
mod combo;
pub mod conflict;
mod control;
mod error;
mod event;
mod feedback;
#[cfg(feature = "files")]
pub mod files;
mod layout;
pub mod map;
mod mapper;
pub mod profile;
pub mod prompt;
mod reader;
pub mod rebind;
pub mod rollback;
pub mod script;
mod seats;
pub mod stock;
mod tally;
mod time;
mod vec2;

/// Why a press did or did not fire: see [`Mapper::explain`].
pub mod explain {
    pub use crate::mapper::explain::{Explanation, Reason, Verdict};
}

pub use combo::Facing;
pub use control::{Class, Control, Dir, Key, Modifier, MouseButton, PadButton, Plane};
pub use error::{Error, Result, Warning};
pub use event::{ActionEvent, Change, Device, Event, Input, PadFamily, PadInfo};
pub use feedback::{Rumble, RumbleId};
pub use layout::Layout;
pub use mapper::{Mapper, Resolved};
pub use reader::{ButtonState, Reader};
pub use seats::{SeatEvent, Seats};
pub use time::Time;
pub use vec2::Vec2;
#[doc(inline)]
pub use {
    binding::Binding,
    map::{ActionId, Axis, Button, ContextId, Map, Motion, Vector},
    profile::Profiles,
    prompt::Prompts,
    rebind::Rebinder,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/scripts.md")]
struct Scripts;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
