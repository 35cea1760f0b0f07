//! Bindings that wait: hold, tap, double and release, and how they share a press.

use super::buttons::Cause;
use super::state::State;
use super::tables::{Role, Tables};
use super::timers::Due;
use crate::binding::Trigger;
use crate::{ActionId, Change, Device, Time};

/// The state of a binding whose role is [`Role::Timed`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timed {
    /// How many presses it owns: both Ctrl keys, say.
    pub presses: u16,
    /// It is holding its action down.
    pub holding: bool,
    /// It fires nothing that is still pending.
    spoilt: bool,
    /// The press that began it.
    serial: u64,
    pub device: Device,
    pressed_at: Time,
    /// For a tap: how long a press may last.
    limit: Time,
    /// For a tap: how long after the press a double could still happen.
    rival: Time,
}

impl State {
    pub fn binding_down(&mut self, t: &Tables, binding: u32, serial: u64, device: Device) {
        let (rule, state) = (&t.bindings[binding as usize], &mut self.timed[binding as usize]);
        if state.presses > 0 {
            state.presses += 1;
            return;
        }
        *state = Timed {
            presses: 1,
            serial,
            device,
            pressed_at: self.now,
            limit: rule.time,
            ..Timed::default()
        };
        match rule.trigger {
            Trigger::Press => self.start_holding(t, binding),
            Trigger::Hold(_) => self.timers.set(self.now + rule.time, Due::Hold(binding)),
            Trigger::Double(_) if self.timers.cancel(Due::Double(binding)) => {
                self.start_holding(t, binding)
            }
            Trigger::Double(_) => self.timers.set(self.now + rule.time, Due::Double(binding)),
            Trigger::Tap(_) | Trigger::Release => {}
        }
    }

    pub fn binding_up(&mut self, t: &Tables, binding: u32, ending: Change) {
        let (rule, state) = (&t.bindings[binding as usize], &mut self.timed[binding as usize]);
        state.presses -= 1;
        if state.presses > 0 {
            return;
        }
        let Timed { holding, spoilt, pressed_at, limit, rival, .. } = *state;
        state.holding = false;
        let fires = ending == Change::End && !spoilt;
        match rule.trigger {
            _ if holding => self.let_go(t, rule.action, ending),
            Trigger::Hold(_) => _ = self.timers.cancel(Due::Hold(binding)),
            Trigger::Double(_) if ending == Change::Cancel => {
                _ = self.timers.cancel(Due::Double(binding))
            }
            Trigger::Tap(_) if fires && self.now - pressed_at < limit => match pressed_at + rival {
                later if later > self.now => self.timers.set(later, Due::Tap(binding)),
                _ => self.pulse(t, binding),
            },
            Trigger::Release if fires => self.pulse(t, binding),
            _ => {}
        }
    }

    pub fn start_holding(&mut self, t: &Tables, binding: u32) {
        self.timed[binding as usize].holding = true;
        self.hold_for(t, binding);
    }

    /// Starts and ends a binding's action.
    pub fn pulse(&mut self, t: &Tables, binding: u32) {
        self.hold_for(t, binding);
        self.let_go(t, t.bindings[binding as usize].action, Change::End);
    }

    fn hold_for(&mut self, t: &Tables, binding: u32) {
        let Timed { serial, device, .. } = self.timed[binding as usize];
        let cause = Cause { serial, by: Some((binding, device)) };
        self.hold(t, t.bindings[binding as usize].action, cause);
    }

    /// Calls `visit` with each timed binding that owns the press at `index`.
    fn each_timed(&mut self, t: &Tables, index: usize, mut visit: impl FnMut(&mut State, u32)) {
        let serial = self.held[index].serial;
        for at in 0..self.grips.len() {
            let grip = self.grips[at];
            if grip.press == serial && grip.live && !t.groups[grip.group as usize].plain {
                let timed =
                    t.entries[grip.entries.range()].iter().filter(|e| e.role == Role::Timed);
                timed.for_each(|entry| visit(self, entry.binding));
            }
        }
    }

    /// Fits the taps that have just won the press at `index` round the holds and doubles that have.
    pub fn share(&mut self, t: &Tables, index: usize) {
        let (mut hold, mut double, mut doubled) = (Time::NEVER, Time::ZERO, false);
        self.each_timed(t, index, |state, binding| {
            let rule = &t.bindings[binding as usize];
            match rule.trigger {
                Trigger::Hold(_) => hold = hold.min(rule.time),
                Trigger::Double(_) => {
                    double = double.max(rule.time);
                    doubled |= state.timed[binding as usize].holding;
                }
                _ => {}
            }
        });
        let serial = self.held[index].serial;
        self.each_timed(t, index, |state, binding| {
            let tap = &mut state.timed[binding as usize];
            if let Trigger::Tap(own_time) = t.bindings[binding as usize].trigger
                && tap.serial == serial
            {
                if own_time.is_none() && hold != Time::NEVER {
                    tap.limit = hold;
                }
                (tap.rival, tap.spoilt) = (double, doubled);
                // A tap that waited for this press was half of a double, or need wait no more.
                if state.timers.cancel(Due::Tap(binding)) && !doubled {
                    state.pulse(t, binding);
                }
            }
        });
        if self.held[index].served {
            self.spoil(t, index);
        }
    }

    /// Stops the press at `index` from firing a pending tap, hold or release.
    pub fn spoil(&mut self, t: &Tables, index: usize) {
        self.each_timed(t, index, |state, binding| {
            state.timed[binding as usize].spoilt = true;
            state.timers.cancel(Due::Hold(binding));
        });
    }

    pub fn hold_progress(&self, t: &Tables, action: ActionId) -> f32 {
        let bindings = t.actions.get(action.index()).map(|rule| rule.bindings.range());
        let progress = bindings.unwrap_or_default().map(|binding| {
            match (&t.bindings[binding], &self.timed[binding]) {
                (rule, _) if !matches!(rule.trigger, Trigger::Hold(_)) => 0.0,
                (_, Timed { holding: true, .. }) => 1.0,
                (_, Timed { presses: 0, .. } | Timed { spoilt: true, .. }) => 0.0,
                (rule, state) => {
                    (self.now - state.pressed_at).as_secs_f64() / rule.time.as_secs_f64()
                }
            }
        });
        progress.fold(0.0, f64::max) as f32
    }
}
