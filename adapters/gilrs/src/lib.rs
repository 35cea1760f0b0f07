//! Gamepads, joysticks and rumble from [gilrs], for [Keyloom](keyloom).
//!
//! ```no_run
//! # fn game(mut input: keyloom::Mapper) -> std::io::Result<()> {
//! let mut pads = keyloom_gilrs::Adapter::new()?;
//! loop {
//!     pads.poll(&mut input);
//!     input.update(keyloom::Time::now());
//!     // The game plays its frame here.
//!     pads.feedback(&input);
//! }
//! # }
//! ```
//!
//! A pad that gilrs or the driver knows has the `Pad.` controls. A flight stick, wheel or other
//! unknown device has the `Joy.` controls.

mod motors;
mod node;
mod reader;
mod translate;

pub use gilrs;

use gilrs::GilrsBuilder;
use keyloom::adapter::{Feedback, Sink};
use keyloom::{Device, Event, PadInfo, Time};
use motors::Motors;
use node::Node;
use reader::{Message, Reader};
use std::{fmt, io, sync::Arc};

/// A pad or joystick that is plugged in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pad {
    /// What its events come from. A pad that returns may get another number.
    pub device: Device,
    /// Its name, as the system gives it.
    pub name: String,
    /// Its family and identity.
    pub info: PadInfo,
}

struct Slot {
    pad: Pad,
    node: Arc<Node>,
    motors: Option<Motors>,
    /// Whether the sink has been told of it.
    heard: bool,
}

type Rule = Box<dyn Fn(&Pad) -> bool + Send>;

/// Reads every pad, and turns what they do into Keyloom's events.
pub struct Adapter {
    slots: Vec<Slot>,
    ignored: Rule,
    reader: Reader,
}

impl Adapter {
    /// Starts to read pads. Having none attached is no error.
    ///
    /// # Errors
    ///
    /// If the system's pad interface cannot be opened.
    pub fn new() -> io::Result<Self> {
        Self::with_builder(GilrsBuilder::new())
    }

    /// As [`new`](Self::new), with gilrs set up your way: with more mappings, say. Its filters are
    /// turned off, since the bindings have the dead zones.
    ///
    /// # Errors
    ///
    /// If the system's pad interface cannot be opened.
    pub fn with_builder(builder: GilrsBuilder) -> io::Result<Self> {
        let gilrs = builder.with_default_filters(false).build();
        let gilrs = gilrs.map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { slots: Vec::new(), ignored: Box::new(|_| false), reader: Reader::start(gilrs)? })
    }

    /// Passes on all that pads have done since the last call, each event with the [`Time::now`] of
    /// when it happened. Call it once a frame.
    pub fn poll(&mut self, sink: &mut (impl Sink + ?Sized)) {
        for slot in &mut self.slots {
            slot.announce(!(self.ignored)(&slot.pad), Time::now(), sink);
        }
        for (time, message) in self.reader.messages() {
            match message {
                Message::Arrived(mut slot) => {
                    slot.announce(!(self.ignored)(&slot.pad), time, sink);
                    self.slots.push(slot);
                }
                Message::Left(device) => {
                    for mut slot in self.slots.extract_if(.., |slot| slot.pad.device == device) {
                        slot.announce(false, time, sink);
                    }
                }
                // Linux lets go of a pad's buttons as it removes it, which must cancel, not end.
                Message::Release(event)
                    if self.slot(event.device).is_some_and(|slot| slot.node.is_gone()) => {}
                Message::Event(event) | Message::Release(event) => {
                    if self.slot(event.device).is_some_and(|slot| slot.heard) {
                        sink.push(time, event);
                    }
                }
            }
        }
    }

    /// Sets each pad's motors as the game wants them. Call it once a frame, if the game rumbles.
    ///
    /// They stop within half a second of the last call, and when the adapter is dropped. gilrs has
    /// no lights.
    pub fn feedback(&mut self, source: &(impl Feedback + ?Sized)) {
        for slot in &mut self.slots {
            if let Some(motors) = &mut slot.motors {
                // It fails only if gilrs was built without rumble.
                let _ = motors.set(Time::now(), source.pad_output(slot.pad.device));
            }
        }
    }

    /// The pads that were plugged in at the last [`poll`](Self::poll), ignored or not.
    pub fn pads(&self) -> impl Iterator<Item = &Pad> {
        self.slots.iter().map(|slot| &slot.pad)
    }

    /// Treats the pads that `rule` picks, present or future, as unplugged. It replaces any earlier
    /// rule. Use it when one pad appears twice, as it can under Steam.
    ///
    /// ```no_run
    /// # let mut pads = keyloom_gilrs::Adapter::new().unwrap();
    /// const STEAM_VIRTUAL_PAD: u32 = 0x28de_11ff;
    /// pads.ignore(|pad| pad.info.model == STEAM_VIRTUAL_PAD);
    /// ```
    pub fn ignore(&mut self, rule: impl Fn(&Pad) -> bool + Send + 'static) {
        self.ignored = Box::new(rule);
    }

    fn slot(&self, device: Device) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.pad.device == device)
    }
}

impl fmt::Debug for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.pads()).finish()
    }
}

impl Slot {
    fn announce(&mut self, present: bool, time: Time, sink: &mut (impl Sink + ?Sized)) {
        let Pad { device, info, .. } = self.pad;
        match (std::mem::replace(&mut self.heard, present), present) {
            (false, true) => sink.push(time, Event::plug(device, info)),
            (true, false) => sink.push(time, Event::unplug(device)),
            _ => {}
        }
    }
}
