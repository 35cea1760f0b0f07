//! For writing an adapter: where events go, where rumble comes from, and help with raw devices.

mod gyro;
mod raw_axes;

pub use gyro::Gyro;
pub use raw_axes::RawAxes;

use crate::{Device, Event, Time};
use alloc::vec::Vec;

/// Where adapters put events: a [`Mapper`](crate::Mapper), several players' seats, or a `Vec`.
pub trait Sink {
    /// Takes an event that happened at `time`.
    fn push(&mut self, time: Time, event: Event);
}

impl Sink for Vec<(Time, Event)> {
    fn push(&mut self, time: Time, event: Event) {
        Vec::push(self, (time, event));
    }
}

/// What a pad should be doing now. The default is still, with the system's own light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PadOutput {
    /// The strong, low motor, from 0 to 1.
    pub strong: f32,
    /// The weak, high motor, from 0 to 1.
    pub weak: f32,
    /// The time until the last effect that is playing ends.
    pub lasts: Time,
    /// The light's red, green and blue, if the game has chosen them.
    pub light: Option<[u8; 3]>,
}

/// Where adapters get rumble and lights: a [`Mapper`](crate::Mapper) or [`Seats`](crate::Seats).
///
/// An adapter asks once a frame for each of its pads. It gives the device a short duration, at
/// most [`lasts`](PadOutput::lasts), so that a game that hangs stops shaking, and it stops the
/// motors when it is dropped.
pub trait Feedback {
    /// What this pad should be doing, as of the last update.
    fn pad_output(&self, pad: Device) -> PadOutput;
}
