//! Everything that changes while a game runs, and the two ways in: an event or a timer.

use super::buttons::{Special, Toggle};
use super::devices::Devices;
use super::halves::Halves;
use super::output::Output;
use super::presses::{Grip, Press};
use super::tables::{NO_ROW, Stage, Tables, level, row_of};
use super::timed::Timed;
use super::timers::{Due, Timers};
use super::values::Pushed;
use crate::control::{CONTROLS, HALVES};
use crate::feedback::Effects;
use crate::{Change, Class, Control, Device, Event, Input, Plane, Time, Vec2};
use alloc::{vec, vec::Vec};

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub now: Time,
    pub out: Output,
    pub timers: Timers,
    pub devices: Devices,
    pub effects: Effects,

    /// By context.
    pub active: Vec<bool>,
    /// By context.
    pub visible: Vec<bool>,
    pub focused: bool,
    pub suspended: bool,
    pub typing: bool,

    /// Numbers presses, so that "held since before" is a comparison.
    pub serial: u64,
    pub held: Vec<Press>,
    pub grips: Vec<Grip>,
    /// The presses that wait for the rest of a `J&K`, in order.
    pub waiting: Vec<u64>,
    /// By row: how many presses hold it as a modifier, and since which press.
    pub modifiers: Vec<(u16, u64)>,
    /// Recent releases, for the tremor filter.
    pub released: Vec<(u16, Stage, Time)>,
    pub halves: Halves,

    /// By binding.
    pub timed: Vec<Timed>,
    /// By binding.
    pub pushed: Vec<Pushed>,
    /// The bindings whose half axes have changed in this step.
    pub unsettled: Vec<u32>,
    /// By action.
    pub specials: Vec<Special>,
    pub toggles: Vec<Toggle>,
    /// Repeats and turbo skip the time before this, which the game slept through.
    pub stalled_until: Time,
    /// Room for the groups that win a press.
    pub winners: Vec<u32>,
}

/// What came of a device's event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// Some binding took it.
    Claimed,
    /// No binding took it, but it may matter later.
    Noted,
    /// It can have no effect, so a recording leaves it out. Typed text ends here.
    Ignored,
}

impl Outcome {
    #[inline]
    pub fn of(claimed: bool) -> Outcome {
        if claimed { Outcome::Claimed } else { Outcome::Noted }
    }
}

impl State {
    /// A modifier's `since` while it is not held: after every press.
    pub const NOT_HELD: u64 = u64::MAX;

    /// A state with no map yet, and with room for what a busy frame holds.
    pub fn new() -> State {
        State {
            focused: true,
            timers: Timers::with_room(),
            held: Vec::with_capacity(32),
            grips: Vec::with_capacity(32),
            waiting: Vec::with_capacity(8),
            modifiers: vec![(0, State::NOT_HELD); CONTROLS + 1],
            halves: Halves::new(),
            unsettled: Vec::with_capacity(16),
            toggles: Vec::with_capacity(4),
            winners: Vec::with_capacity(8),
            ..State::default()
        }
    }

    #[inline]
    pub fn resolve(&mut self, t: &Tables, event: Event) -> Outcome {
        let outcome = match event.input {
            Input::Down(control, letter) => self.down(t, event.device, control, letter, false),
            Input::Up(control) => self.up(t, event.device, control),
            Input::Set(plane, position) => self.set(t, event.device, plane, position),
            Input::Move(plane, by) => self.moved(t, event.device, plane, by),
            _ => self.resolve_rare(t, event),
        };
        self.settle(t);
        outcome
    }

    fn resolve_rare(&mut self, t: &Tables, Event { device, input }: Event) -> Outcome {
        match input {
            Input::Withheld(control) => return self.down(t, device, control, None, true),
            Input::Level(control, value) => {
                let value = level(Vec2::new(value, 0.0).sane(1.0).x);
                return match self.locate(device, control) {
                    Some((device, row @ 0..HALVES)) => self.set_half(t, device, row, value),
                    _ if value >= Stage::MODIFIER.threshold => {
                        self.down(t, device, control, None, false)
                    }
                    _ => self.up(t, device, control),
                };
            }
            Input::Pointer(at) => self.devices.pointer = Some(at.sane(1e6)),
            Input::Layout(key, letter) => {
                self.devices.learn(key, letter);
                return Outcome::Ignored;
            }
            Input::Focus(focused) if focused == self.focused => return Outcome::Ignored,
            Input::Focus(focused) => {
                self.focused = focused;
                self.reroute(t);
                if !focused {
                    self.effects.stop();
                    self.forget(t, Device::KEYBOARD);
                }
            }
            Input::Plug(_) if device == Device::KEYBOARD => return Outcome::Ignored,
            Input::Plug(info) => self.devices.plug(device, info),
            Input::Unplug => {
                self.forget(t, device);
                self.turn_off_toggles(|toggle| toggle.device == Some(device));
                self.devices.unplug(device);
            }
            Input::Down(..) | Input::Up(_) | Input::Set(..) | Input::Move(..) => {}
        }
        Outcome::Noted
    }

    /// The device that has controls of this class, unless it must be ignored.
    #[inline]
    pub fn admit(&mut self, device: Device, class: Class) -> Option<Device> {
        match class {
            Class::Keyboard => self.focused.then_some(Device::KEYBOARD),
            Class::Pad => self.devices.admit(Device::pad(device.number())),
        }
    }

    #[inline]
    pub fn locate(&mut self, device: Device, control: Control) -> Option<(Device, usize)> {
        Some((self.admit(device, control.class())?, control.index()?))
    }

    #[inline]
    fn down(
        &mut self,
        t: &Tables,
        device: Device,
        control: Control,
        letter: Option<char>,
        withheld: bool,
    ) -> Outcome {
        let (control, letter) = self.devices.physical(device, control, letter);
        let Some((device, row)) = self.locate(device, control) else { return Outcome::Ignored };
        if row < HALVES {
            return match control {
                _ if withheld => Outcome::Ignored,
                Control::Half(Plane::Wheel, dir) => self.moved(t, device, Plane::Wheel, dir.unit()),
                _ => self.set_half(t, device, row, level(1.0)),
            };
        }
        if self.press_on(device, row as u16, Stage::DIGITAL).is_some() {
            return Outcome::Ignored;
        }
        if let (Control::Key(key), Some(letter)) = (control, letter) {
            self.devices.learn(key, letter);
        }
        self.devices.used(device);
        let press = self.digital_press(device, control, row, letter);
        self.press(t, Press { withheld, ..press })
    }

    #[inline]
    pub fn digital_press(
        &mut self,
        device: Device,
        control: Control,
        row: usize,
        letter: Option<char>,
    ) -> Press {
        let alias = self.devices.alias(device, control, letter);
        self.new_press(device, control, [row as u16, alias.map_or(NO_ROW, row_of)], Stage::DIGITAL)
    }

    #[inline]
    fn up(&mut self, t: &Tables, device: Device, control: Control) -> Outcome {
        let (control, _) = self.devices.physical(device, control, None);
        match self.locate(device, control) {
            Some((device, row @ 0..HALVES)) => self.set_half(t, device, row, 0),
            Some((device, row)) => match self.press_on(device, row as u16, Stage::DIGITAL) {
                Some(index) => self.release(t, index),
                None => Outcome::Ignored,
            },
            None => Outcome::Ignored,
        }
    }

    /// Fires every timer that is due, so that a handler never runs between two of one moment.
    pub fn fire_timers(&mut self, t: &Tables) {
        while let Some(due) = self.timers.pop_due(self.now) {
            match due {
                Due::Hold(binding) => self.start_holding(t, binding),
                Due::Tap(binding) => self.pulse(t, binding),
                Due::Double(_) | Due::Combo => {}
                Due::Flick(binding) => self.end_flick(t, binding),
                Due::Window => self.stop_waiting(t),
                Due::Repeat(action) => self.repeat(t, action),
                Due::Turbo(action) => self.turbo(t, action),
                Due::Inject(action) => self.let_go(t, action, Change::End),
                Due::Stroke(device, plane) => self.end_stroke(t, device, plane),
            }
        }
        self.settle(t);
    }
}
