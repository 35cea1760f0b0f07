//! Keyboard, mouse, gamepads, joysticks, gyro, rumble and lights from [SDL3](sdl3), for
//! [Keyloom](keyloom).
//!
//! ```no_run
//! # fn game(mut input: keyloom::Mapper) -> Result<(), sdl3::Error> {
//! let sdl = sdl3::init()?;
//! let mut pump = sdl.event_pump()?;
//! let mut adapter = keyloom_sdl3::Adapter::new(&sdl)?;
//! loop {
//!     for event in pump.poll_iter() {
//!         adapter.event(&mut input, &event);
//!     }
//!     adapter.update(&mut input);
//!     input.update(keyloom::Time::now());
//!     // The game plays its frame here.
//!     adapter.feedback(&input);
//! }
//! # }
//! ```
//!
//! The adapter opens pads as they arrive. Events keep SDL's timestamps, moved onto the clock of
//! [`Time::now`]. How SDL is found and linked is for your own `sdl3` dependency's features to say.

mod desktop;
mod ffi;
mod pad;

pub use pad::Pad;

use desktop::Desktop;
use keyloom::adapter::{Feedback, Sink};
use keyloom::{Device, Time};
use pad::Open;
use sdl3::event::Event;
use sdl3::joystick::JoystickId;
use sdl3::{GamepadSubsystem, JoystickSubsystem, Sdl};
use std::fmt;

/// Turns SDL's events into Keyloom's.
pub struct Adapter {
    desktop: Desktop,
    pads: Vec<Open>,
    ignored: Box<dyn Fn(&Pad) -> bool>,
    gamepads: GamepadSubsystem,
    joysticks: JoystickSubsystem,
}

impl Adapter {
    /// Starts SDL's gamepad and joystick subsystems.
    ///
    /// # Errors
    ///
    /// If SDL cannot start them.
    pub fn new(sdl: &Sdl) -> Result<Self, sdl3::Error> {
        let mut adapter = Self {
            desktop: Desktop::default(),
            pads: Vec::new(),
            ignored: Box::new(|_| false),
            gamepads: sdl.gamepad()?,
            joysticks: sdl.joystick()?,
        };
        // Their arrivals may already have been taken from the queue.
        adapter.joysticks.joysticks()?.into_iter().for_each(|id| adapter.open(id));
        Ok(adapter)
    }

    /// Passes on one event. Give it every event, as you take them from SDL.
    pub fn event(&mut self, sink: &mut (impl Sink + ?Sized), event: &Event) {
        self.event_after_ui(sink, event, false);
    }

    /// As [`event`](Self::event), for an event that your UI saw first.
    ///
    /// If the UI has `taken` it, a press or a turn of the wheel fires nothing, and text is left out.
    /// Releases, focus and positions always get through, so pass every event, taken or not.
    pub fn event_after_ui(&mut self, sink: &mut (impl Sink + ?Sized), event: &Event, taken: bool) {
        let age = ffi::nanoseconds().saturating_sub(event.get_timestamp());
        let time = Time::now() - Time::from_micros(age / 1000);
        let send = &mut |event| sink.push(time, event);
        match *event {
            Event::JoyDeviceAdded { which, .. } => {
                self.open(which);
                self.announce(send);
            }
            Event::JoyDeviceRemoved { which, .. } => {
                for mut pad in self.pads.extract_if(.., |pad| pad.id() == which) {
                    pad.announce(false, send);
                }
            }
            _ => match pad::source(event) {
                Some(id) => {
                    if let Some(pad) = self.pads.iter_mut().find(|pad| pad.id() == id)
                        && pad.announce(!(self.ignored)(&pad.pad), send)
                        && let Some(event) = pad.translate(event, time, taken)
                    {
                        send(event.on(pad.pad.device));
                    }
                }
                None => self.desktop.event(event, taken, send),
            },
        }
    }

    /// Passes on what no event announces. Call it once a frame, after the events.
    pub fn update(&mut self, sink: &mut (impl Sink + ?Sized)) {
        let now = Time::now();
        let send = &mut |event| sink.push(now, event);
        self.announce(send);
        self.pads.iter_mut().filter_map(|pad| pad.settle(now)).for_each(send);
    }

    /// Sets each pad's motors and light as the game wants them. Call it once a frame, if the game
    /// uses them. The motors stop when the adapter is dropped; a light keeps its last colour.
    pub fn feedback(&mut self, source: &(impl Feedback + ?Sized)) {
        for pad in &mut self.pads {
            pad.show(source.pad_output(pad.pad.device));
        }
    }

    /// The pads and joysticks that are plugged in, ignored or not.
    pub fn pads(&self) -> impl Iterator<Item = &Pad> {
        self.pads.iter().map(|open| &open.pad)
    }

    /// Treats the pads that `rule` picks, present or future, as unplugged. It replaces any earlier
    /// rule. Use it when one pad appears twice, as it can under Steam.
    pub fn ignore(&mut self, rule: impl Fn(&Pad) -> bool + 'static) {
        self.ignored = Box::new(rule);
    }

    fn announce(&mut self, send: &mut impl FnMut(keyloom::Event)) {
        for pad in &mut self.pads {
            pad.announce(!(self.ignored)(&pad.pad), send);
        }
    }

    fn open(&mut self, id: JoystickId) {
        let is_free = |device: &Device| self.pads().all(|pad| pad.device != *device);
        if self.pads.iter().all(|pad| pad.id() != id)
            && let Some(device) = (1..=u16::MAX).map(Device::pad).find(is_free)
            // One that cannot be opened is already gone again, or is not ours to read.
            && let Ok(joystick) = self.joysticks.open(id)
        {
            self.pads.push(Open::new(device, joystick, self.gamepads.open(id).ok()));
        }
    }
}

impl fmt::Debug for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Adapter")
            .field("pads", &Vec::from_iter(self.pads()))
            .finish_non_exhaustive()
    }
}

// The page has examples for all three adapters, and this crate has the others for its tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/adapters.md")]
struct Manual;
