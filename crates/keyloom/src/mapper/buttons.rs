//! From "some binding holds it" to a button's edges: toggle, cooldown, turbo and repeat.

use super::state::State;
use super::tables::{Behaviour, Tables};
use super::timers::Due;
use crate::map::Kind;
use crate::{ActionId, Change, Device, Time};
use core::mem;

/// The state of a button that has options.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Special {
    /// The player has it on. With turbo it is down only half of that time.
    on: bool,
    /// When its cooldown is over.
    pub ready_at: Time,
    /// The press that last flipped its toggle.
    flipped_by: u64,
    /// The count of presses when the press buffer was last taken from.
    pub taken: u32,
}

/// What holds a button.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cause {
    pub serial: u64,
    /// A binding and its device, unless the press was injected.
    pub by: Option<(u32, Device)>,
}

/// A toggle that the player has turned on, though it may be hidden for now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Toggle {
    pub action: ActionId,
    pub binding: Option<u32>,
    pub device: Option<Device>,
}

impl State {
    pub fn hold(&mut self, t: &Tables, action: ActionId, cause: Cause) {
        let behaviour = &t.actions[action.index()].behaviour;
        if *behaviour == Behaviour::default() {
            return self.out.hold(&[action], self.now);
        }
        let holders = &mut self.out.holders[action.index()];
        *holders += 1;
        let special = &mut self.specials[action.index()];
        let ready = self.now >= special.ready_at;
        if !behaviour.toggle {
            if *holders == 1 && ready {
                self.turn_on(t, action);
            }
        // Two bindings may win one press, which must flip it once.
        } else if ready && mem::replace(&mut special.flipped_by, cause.serial) != cause.serial {
            self.toggles.retain(|toggle| toggle.action != action);
            if special.on {
                self.turn_off(action, Change::End);
            } else {
                let (binding, device) = cause.by.unzip();
                self.toggles.push(Toggle { action, binding, device });
                self.turn_on(t, action);
            }
        }
    }

    pub fn let_go(&mut self, t: &Tables, action: ActionId, ending: Change) {
        let behaviour = &t.actions[action.index()].behaviour;
        if *behaviour == Behaviour::default() {
            return self.out.let_go(&[action], self.now, ending);
        }
        let holders = &mut self.out.holders[action.index()];
        *holders -= 1;
        if *holders == 0 && !behaviour.toggle {
            self.turn_off(action, ending);
        }
    }

    /// Presses a button with no device, and lets go `length` later. False if it is hidden.
    pub fn inject(&mut self, t: &Tables, action: ActionId, length: Time) -> bool {
        let rule = t.actions.get(action.index());
        if !rule.is_some_and(|rule| rule.kind == Kind::Button && self.sees(rule.context, false)) {
            return false;
        }
        // A second choice must be a press of its own, however soon it comes.
        if self.timers.cancel(Due::Inject(action)) {
            self.let_go(t, action, Change::End);
        }
        self.serial += 1;
        self.hold(t, action, Cause { serial: self.serial, by: None });
        match length {
            Time::ZERO => self.let_go(t, action, Change::End),
            _ => self.timers.set(self.now + length, Due::Inject(action)),
        }
        true
    }

    fn turn_on(&mut self, t: &Tables, action: ActionId) {
        let Behaviour { repeat, turbo, cooldown, .. } = t.actions[action.index()].behaviour;
        let special = &mut self.specials[action.index()];
        (special.on, special.ready_at) = (true, self.now + cooldown.unwrap_or_default());
        self.out.edge(action, self.now, Change::Start);
        if let Some(repeat) = repeat {
            self.timers.set(self.now + repeat.delay, Due::Repeat(action));
        }
        if let Some(period) = turbo {
            self.timers.set(self.now + period * 0.5, Due::Turbo(action));
        }
    }

    fn turn_off(&mut self, action: ActionId, ending: Change) {
        if mem::take(&mut self.specials[action.index()].on) {
            self.timers.retain(|due| ![Due::Repeat(action), Due::Turbo(action)].contains(due));
            if self.out.live().tallies[action.index()].down {
                self.out.edge(action, self.now, ending);
            }
        }
    }

    pub fn repeat(&mut self, t: &Tables, action: ActionId) {
        let interval = t.actions[action.index()].behaviour.repeat.unwrap_or_default().interval;
        if self.beat(interval, Due::Repeat(action)) && self.out.live().tallies[action.index()].down
        {
            self.out.edge(action, self.now, Change::Repeat);
        }
    }

    pub fn turbo(&mut self, t: &Tables, action: ActionId) {
        let period = t.actions[action.index()].behaviour.turbo.unwrap_or_default();
        match (
            self.beat(period * 0.5, Due::Turbo(action)),
            self.out.live().tallies[action.index()].down,
        ) {
            (false, _) => {}
            (true, true) => self.out.edge(action, self.now, Change::End),
            (true, false) => self.out.edge(action, self.now, Change::Start),
        }
    }

    /// Sets the next beat of a repeating timer. False if this one falls in a stall, and is skipped.
    fn beat(&mut self, interval: Time, due: Due) -> bool {
        let (behind, interval) =
            ((self.stalled_until - self.now).as_micros(), interval.as_micros());
        let skipped = behind / interval;
        self.timers.set(self.now + Time::from_micros(skipped.max(1) * interval), due);
        skipped == 0
    }

    /// Cancels the toggles that are now hidden, and starts again those that no longer are.
    pub fn reroute_toggles(&mut self, t: &Tables) {
        for at in 0..self.toggles.len() {
            let Toggle { action, binding, .. } = self.toggles[at];
            let needs_keys = binding.is_some_and(|binding| t.bindings[binding as usize].needs_keys);
            if !self.sees(t.actions[action.index()].context, needs_keys) {
                self.turn_off(action, Change::Cancel);
            } else if !self.specials[action.index()].on {
                self.turn_on(t, action);
            }
        }
    }

    /// Puts a toggle on, even if it is hidden, as if by this one of its bindings on this device.
    pub fn restore_toggle(
        &mut self,
        t: &Tables,
        action: ActionId,
        by: Option<(usize, Device)>,
    ) -> bool {
        let rule = &t.actions[action.index()];
        if !rule.behaviour.toggle || self.toggles.iter().any(|toggle| toggle.action == action) {
            return false;
        }
        let binding = by.and_then(|(nth, _)| (rule.bindings.from..rule.bindings.to).nth(nth));
        self.toggles.push(Toggle { action, binding, device: by.map(|(_, device)| device) });
        self.reroute_toggles(t);
        true
    }

    pub fn turn_off_toggles(&mut self, test: impl Fn(&Toggle) -> bool) {
        while let Some(at) = self.toggles.iter().position(&test) {
            let toggle = self.toggles.remove(at);
            self.turn_off(toggle.action, Change::Cancel);
        }
    }

    /// Cancels the injected presses of the actions that pass `test`.
    pub fn cancel_injected(&mut self, t: &Tables, test: impl Fn(ActionId) -> bool) {
        let doomed = |due| matches!(due, Due::Inject(action) if test(action));
        while let Some(Due::Inject(action)) = self.timers.take(doomed) {
            self.let_go(t, action, Change::Cancel);
        }
    }
}
