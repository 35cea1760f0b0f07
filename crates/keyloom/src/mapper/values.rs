//! From the half axes that each binding has won to the values of axes, vectors and motions.

use super::state::State;
use super::tables::{Entry, FULL, Tables};
use super::timers::Due;
use crate::map::Kind;
use crate::{ActionId, Time, Vec2};
use alloc::vec::Vec;
use core::mem;

/// The state of a binding of an axis, vector or motion. The arrays are by direction.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pushed {
    levels: [u16; 4],
    /// When each left 0, among presses.
    since: [u64; 4],
    /// How many keys or buttons hold each.
    presses: [u8; 4],
    value: Vec2,
    /// The square of its length.
    size: f32,
    sector: Option<u8>,
    /// For a flick stick at its rim: where it points, in degrees clockwise from up.
    aim: Option<f32>,
    unsettled: bool,
}

impl Pushed {
    #[inline]
    fn set_value(&mut self, value: Vec2) {
        (self.value, self.size) = (value, value.length_squared());
    }
}

/// The state of every analog binding.
#[derive(Clone, Debug, Default)]
pub(super) struct Pushes {
    /// By binding.
    pub all: Vec<Pushed>,
    /// The bindings whose half axes have changed in this step.
    pub unsettled: Vec<u32>,
}

impl Pushes {
    /// A key or button now pushes the entry's direction.
    #[inline]
    pub fn press(&mut self, entry: &Entry, serial: u64) {
        let presses = &mut self.all[entry.binding as usize].presses[usize::from(entry.part) % 4];
        *presses += 1;
        if *presses == 1 {
            self.set(entry, FULL, serial);
        }
    }

    #[inline]
    pub fn release(&mut self, entry: &Entry) {
        let presses = &mut self.all[entry.binding as usize].presses[usize::from(entry.part) % 4];
        *presses -= 1;
        if *presses == 0 {
            self.set(entry, 0, 0);
        }
    }

    #[inline]
    pub fn set(&mut self, entry: &Entry, level: u16, since: u64) {
        let (pushed, part) = (&mut self.all[entry.binding as usize], usize::from(entry.part) % 4);
        (pushed.levels[part], pushed.since[part]) = (level, since);
        if !mem::replace(&mut pushed.unsettled, true) {
            self.unsettled.push(entry.binding);
        }
    }

    #[inline]
    pub fn set_all(&mut self, binding: u32, levels: [u16; 4], since: [u64; 4]) {
        let pushed = &mut self.all[binding as usize];
        (pushed.levels, pushed.since) = (levels, since);
        if !mem::replace(&mut pushed.unsettled, true) {
            self.unsettled.push(binding);
        }
    }

    /// Has every binding that is off centre worked out again.
    pub fn unsettle_all(&mut self) {
        for (binding, pushed) in (0..).zip(&mut self.all) {
            if pushed.levels != [0; 4] && !mem::replace(&mut pushed.unsettled, true) {
                self.unsettled.push(binding);
            }
        }
    }
}

impl State {
    /// Works out the values that this step has changed, once each and only at its end.
    #[inline]
    pub fn settle(&mut self, t: &Tables) {
        if !self.pushed.unsettled.is_empty() {
            self.settle_all(t);
        }
    }

    fn settle_all(&mut self, t: &Tables) {
        if let [binding] = self.pushed.unsettled[..] {
            let action = self.reshape(t, binding);
            self.combine(t, action);
        } else {
            self.settle_several(t);
        }
        self.pushed.unsettled.clear();
    }

    #[inline(never)]
    fn settle_several(&mut self, t: &Tables) {
        // The order of marking depends on which planes' feeds were up to date, unlike in a replay.
        self.pushed.unsettled.sort_unstable();
        for at in 0..self.pushed.unsettled.len() {
            self.reshape(t, self.pushed.unsettled[at]);
        }
        for at in 0..self.pushed.unsettled.len() {
            self.combine(t, t.bindings[self.pushed.unsettled[at] as usize].action);
        }
    }

    /// Works out a binding's value, and gives its action.
    #[inline(always)]
    fn reshape(&mut self, t: &Tables, binding: u32) -> ActionId {
        let (rule, pushed) =
            (&t.bindings[binding as usize], &mut self.pushed.all[binding as usize]);
        pushed.unsettled = false;
        let position = rule.shape.position(pushed.levels, &pushed.since);
        match rule.shape.flick {
            None => {
                let value = rule.shape.value(position, &mut pushed.sector);
                pushed.set_value(value);
            }
            Some(time) => self.flick(t, binding, position, time),
        }
        rule.action
    }

    /// A motion adds its bindings' speeds. For the others, the longest value wins.
    #[inline(always)]
    pub fn combine(&mut self, t: &Tables, action: ActionId) {
        let rule = &t.actions[action.index()];
        let (mut value, mut longest, motion) = (Vec2::ZERO, 0.0, rule.kind == Kind::Motion);
        for pushed in
            self.pushed.all[rule.bindings.range()].iter().filter(|pushed| pushed.size > 0.0)
        {
            if motion {
                value += pushed.value;
            } else if pushed.size > longest {
                // With a margin, or rounding would choose between keys and a stick at its rim.
                (value, longest) = (pushed.value, pushed.size * 1.0001);
            }
        }
        self.out.set_value(action, self.now, value, motion);
    }

    /// A flick to the rim turns to face that way within `time`; going round the rim turns with it.
    #[cold]
    fn flick(&mut self, t: &Tables, binding: u32, position: Vec2, time: Time) {
        let (rule, pushed) =
            (&t.bindings[binding as usize], &mut self.pushed.all[binding as usize]);
        let rim = if pushed.aim.is_some() { 0.75 } else { 0.9 };
        let aim =
            (position.length() >= rim).then(|| libm::atan2f(position.x, position.y).to_degrees());
        let turn = match (mem::replace(&mut pushed.aim, aim), aim) {
            (_, None) => return,
            (Some(last), Some(aim)) => libm::remainderf(aim - last, 360.0) * rule.shape.scale.x,
            (None, Some(aim)) if time == Time::ZERO => aim * rule.shape.scale.x,
            (None, Some(aim)) => {
                // What is left of an unfinished flick happens at once, so that none is lost.
                let end = self.timers.iter().find(|&(_, due)| due == Due::Flick(binding));
                let left = end.map_or(0.0, |(end, _)| (end - self.now).as_secs_f32());
                let speed = aim * rule.shape.scale.x / time.as_secs_f32();
                self.timers.cancel(Due::Flick(binding));
                self.timers.set(self.now + time, Due::Flick(binding));
                let rest = pushed.value.x * left;
                pushed.set_value(Vec2::new(speed, 0.0));
                rest
            }
        };
        if turn != 0.0 {
            self.out.add_motion(rule.action, self.now, [turn.into(), 0.0], self.out.log.len());
        }
    }

    pub fn end_flick(&mut self, t: &Tables, binding: u32) {
        self.pushed.all[binding as usize].set_value(Vec2::ZERO);
        self.combine(t, t.bindings[binding as usize].action);
    }
}
