#![doc = include_str!("guide.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod binding;
mod combo;
mod conflict;
mod control;
mod error;
mod event;
mod feedback;
#[cfg(feature = "files")]
mod files;
mod frame;
mod gyro;
mod layout;
mod map;
mod mapper;
mod profile;
mod prompt;
mod raw_axes;
mod reader;
mod rebind;
mod script;
mod seats;
pub mod stock;
mod tally;
mod time;
mod vec2;

pub use binding::{Binding, Socd, Source, Trigger};
pub use combo::Facing;
pub use conflict::{Clash, Conflict, Conflicts, Reach, Slot};
pub use control::{Class, Control, Dir, Key, Modifier, MouseButton, PadButton, Plane};
pub use error::{Error, Result};
pub use event::{ActionEvent, Change, Device, Event, Family, Input, PadInfo, Sink};
pub use feedback::{Feedback, PadOutput, Rumble, RumbleId};
#[cfg(feature = "files")]
pub use files::{read_text, write_text};
pub use frame::{Frame, FrameFormat, FramePacker, FrameReader};
pub use gyro::Gyro;
pub use layout::Layout;
pub use map::{
    Action, ActionId, ActionSet, Analog, Assists, Axis, Button, Context, ContextId, Handle, Kind,
    Map, Motion, Options, Repeat, Tuning, Value, Vector,
};
pub use mapper::{Explanation, Mapper, Reason, Resolved, Verdict};
pub use profile::{Layer, Profile, Profiles, Target};
pub use prompt::{Piece, Prompt, Prompts};
pub use raw_axes::RawAxes;
pub use reader::{ButtonState, Reader};
pub use rebind::{Answer, Capture, Captured, Listen, Outcome, Place, Question, Rebinder, Row};
pub use script::{Replay, Script};
pub use seats::{SeatEvent, Seats};
pub use time::Time;
pub use vec2::Vec2;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/scripts.md")]
struct Scripts;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
