//! Everything that changes while a game runs, and the two ways in: an event or a timer.

use super::buttons::{Special, Toggle};
use super::devices::{Devices, key_rows};
use super::halves::Halves;
use super::lone::Lones;
use super::output::Output;
use super::presses::{Grip, Press};
use super::tables::{FULL, HALF_ROWS, NO_ROW, Stage, Tables, level, row_of};
use super::timed::Timed;
use super::timers::{Due, Timers};
use super::values::Pushes;
use crate::control::CONTROLS;
use crate::feedback::Effects;
use crate::{Change, Class, Control, Device, Event, Input, PadButton, Plane, Time, Vec2};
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
    pub lones: Lones,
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
    pub pushed: Pushes,
    /// By action.
    pub specials: Vec<Special>,
    pub toggles: Vec<Toggle>,
    /// Repeats and turbo skip the time before this, which the game slept through.
    pub stalled_until: Time,
    /// The events, by their count, in which the last change of routes took up what was held.
    pub resumed: core::ops::Range<u64>,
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
            held: Vec::with_capacity(32),
            grips: Vec::with_capacity(32),
            waiting: Vec::with_capacity(8),
            modifiers: vec![(0, State::NOT_HELD); CONTROLS + 1],
            pushed: Pushes { all: Vec::new(), unsettled: Vec::with_capacity(16) },
            toggles: Vec::with_capacity(4),
            winners: Vec::with_capacity(8),
            ..State::default()
        }
    }

    #[inline(always)]
    pub fn resolve(&mut self, t: &Tables, event: &Event) -> Outcome {
        let outcome = match event.input {
            Input::Down(control, letter) => self.down(t, event.device, control, letter, false),
            Input::Up(control) => self.up(t, event.device, control),
            Input::Set(plane, position) => self.set(t, event.device, plane, position),
            Input::Move(plane, by) => self.moved(t, event.device, plane, by),
            _ => self.resolve_rare(t, *event),
        };
        self.settle(t);
        outcome
    }

    #[inline(never)]
    fn resolve_rare(&mut self, t: &Tables, Event { device, input }: Event) -> Outcome {
        match input {
            Input::Withheld(control) => return self.down(t, device, control, None, true),
            Input::Level(control, value) => {
                let value = level(Vec2::new(value, 0.0).sane(1.0).x);
                return match self.identify(device, control, None) {
                    Some((device, [row @ ..HALF_ROWS, _])) => {
                        self.set_half(t, device, row.into(), value)
                    }
                    _ if value >= Stage::MODIFIER.threshold => {
                        self.down(t, device, control, None, false)
                    }
                    _ => self.up(t, device, control),
                };
            }
            Input::Pointer(at) => {
                self.devices.pointer = Some(at.sane(1e6));
                if self.suspended {
                    return Outcome::Ignored;
                }
            }
            Input::Layout(key, letter) => {
                self.devices.learn(key, letter);
                return Outcome::Ignored;
            }
            Input::Text(_) => return Outcome::Ignored,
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
            Class::Pad => self.devices.admit(device),
        }
    }

    /// The device, and the control's row and its alias's, unless the control must be ignored.
    #[inline(always)]
    pub fn identify(
        &mut self,
        device: Device,
        control: Control,
        letter: Option<char>,
    ) -> Option<(Device, [u16; 2])> {
        match control {
            // The commonest controls, spelt out so that each needs the least looking up.
            Control::Key(key) => self.focused.then(|| (Device::KEYBOARD, key_rows(key, letter))),
            Control::Mouse(_) => {
                self.focused.then_some((Device::KEYBOARD, [row_of(control), NO_ROW]))
            }
            Control::Pad(button) if !matches!(button, PadButton::Confirm | PadButton::Cancel) => {
                let device = self.devices.admit(device)?;
                Some((device, self.devices.pad_rows(device, button)))
            }
            _ => self.identify_other(device, control),
        }
    }

    fn identify_other(&mut self, device: Device, control: Control) -> Option<(Device, [u16; 2])> {
        let device = self.admit(device, control.class())?;
        let rows = self.devices.rows(device, self.devices.physical(device, control), None);
        (rows[0] != NO_ROW).then_some((device, rows))
    }

    #[inline(always)]
    fn down(
        &mut self,
        t: &Tables,
        device: Device,
        control: Control,
        letter: Option<char>,
        withheld: bool,
    ) -> Outcome {
        let Some((device, rows)) = self.identify(device, control, letter) else {
            return Outcome::Ignored;
        };
        if rows[0] < HALF_ROWS {
            return self.half_down(t, device, control, withheld);
        }
        let outcome = if withheld { None } else { self.lone_down(t, device, rows) };
        let Some(outcome) =
            outcome.or_else(|| self.contested_down(t, device, control, rows, withheld))
        else {
            return Outcome::Ignored;
        };
        if let (Control::Key(key), Some(letter)) = (control, letter) {
            self.devices.learn(key, letter);
        }
        self.devices.used(device);
        outcome
    }

    /// Gives nothing if the control is down already, as in the system's key repeat.
    #[inline(never)]
    fn contested_down(
        &mut self,
        t: &Tables,
        device: Device,
        control: Control,
        rows: [u16; 2],
        withheld: bool,
    ) -> Option<Outcome> {
        (!self.is_down_on(device, rows[0])).then(|| {
            let control = self.devices.physical(device, control);
            self.add_press(device, control, rows, Stage::DIGITAL).withheld = withheld;
            self.offer(t)
        })
    }

    #[inline(never)]
    fn half_down(
        &mut self,
        t: &Tables,
        device: Device,
        control: Control,
        withheld: bool,
    ) -> Outcome {
        match control {
            _ if withheld => Outcome::Ignored,
            Control::Half(Plane::Wheel, dir) => self.moved(t, device, Plane::Wheel, dir.unit()),
            _ => self.set_half(t, device, row_of(control).into(), FULL),
        }
    }

    #[inline(always)]
    fn up(&mut self, t: &Tables, device: Device, control: Control) -> Outcome {
        match self.identify(device, control, None) {
            Some((device, [row @ ..HALF_ROWS, _])) => self.set_half(t, device, row.into(), 0),
            Some((device, [row, _])) => (self.lone_up(t, device, row))
                .or_else(|| {
                    self.press_on(device, row, Stage::DIGITAL).map(|index| self.release(t, index))
                })
                .unwrap_or(Outcome::Ignored),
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
                Due::Stroke(device, plane) => self.end_stroke(t, device, plane.into()),
            }
        }
        self.settle(t);
    }
}
