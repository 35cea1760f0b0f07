//! From the half axes that each binding has won to the values of axes, vectors and motions.

use super::state::State;
use super::tables::{Entry, FULL, Tables};
use super::timers::Due;
use crate::{ActionId, Kind, Time, Vec2};
use core::mem;

/// The state of a binding of an axis, vector or motion. The arrays are by direction.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pushed {
    pub levels: [u16; 4],
    /// When each left 0, among presses.
    since: [u64; 4],
    /// How many keys or buttons hold each.
    presses: [u8; 4],
    value: Vec2,
    sector: Option<u8>,
    /// For a flick stick at its rim: where it points, in degrees clockwise from up.
    aim: Option<f32>,
    unsettled: bool,
}

impl State {
    /// A key or button now pushes the entry's direction.
    #[inline]
    pub fn push_part(&mut self, entry: &Entry, serial: u64) {
        let presses = &mut self.pushed[entry.binding as usize].presses[usize::from(entry.part) % 4];
        *presses += 1;
        if *presses == 1 {
            self.set_part(entry, FULL, serial);
        }
    }

    #[inline]
    pub fn release_part(&mut self, entry: &Entry) {
        let presses = &mut self.pushed[entry.binding as usize].presses[usize::from(entry.part) % 4];
        *presses -= 1;
        if *presses == 0 {
            self.set_part(entry, 0, 0);
        }
    }

    #[inline]
    pub fn set_part(&mut self, entry: &Entry, level: u16, since: u64) {
        let (pushed, part) =
            (&mut self.pushed[entry.binding as usize], usize::from(entry.part) % 4);
        if pushed.levels[part] != level {
            (pushed.levels[part], pushed.since[part]) = (level, since);
            self.unsettle(entry.binding);
        }
    }

    #[inline]
    pub fn unsettle(&mut self, binding: u32) {
        if !mem::replace(&mut self.pushed[binding as usize].unsettled, true) {
            self.unsettled.push(binding);
        }
    }

    /// Works out the values that this step has changed, once each and only at its end.
    #[inline]
    pub fn settle(&mut self, t: &Tables) {
        if !self.unsettled.is_empty() {
            self.settle_all(t);
        }
    }

    fn settle_all(&mut self, t: &Tables) {
        for at in 0..self.unsettled.len() {
            let binding = self.unsettled[at];
            let (shape, pushed) =
                (&t.bindings[binding as usize].shape, &mut self.pushed[binding as usize]);
            pushed.unsettled = false;
            let position = shape.position(pushed.levels, &pushed.since);
            match shape.flick {
                None => pushed.value = shape.value(position, &mut pushed.sector),
                Some(time) => self.flick(t, binding, position, time),
            }
        }
        for at in 0..self.unsettled.len() {
            self.combine(t, t.bindings[self.unsettled[at] as usize].action);
        }
        self.unsettled.clear();
    }

    /// A motion adds its bindings' speeds. For the others, the longest value wins.
    #[inline]
    pub fn combine(&mut self, t: &Tables, action: ActionId) {
        let rule = &t.actions[action.index()];
        let values = self.pushed[rule.bindings.range()].iter().map(|pushed| pushed.value);
        let motion = rule.kind == Kind::Motion;
        let value = values.fold(Vec2::ZERO, |a, b| match motion {
            true => a + b,
            // With a margin, or rounding would choose between keys and a stick at its rim.
            false if b.length_squared() > a.length_squared() * 1.0001 => b,
            false => a,
        });
        self.out.set_value(action, self.now, value, motion);
    }

    /// A flick to the rim turns to face that way within `time`; going round the rim turns with it.
    fn flick(&mut self, t: &Tables, binding: u32, position: Vec2, time: Time) {
        let (rule, pushed) = (&t.bindings[binding as usize], &mut self.pushed[binding as usize]);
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
                let left = end.map_or(0.0, |(end, _)| (end - self.now).as_secs_f64() as f32);
                let speed = aim * rule.shape.scale.x / time.as_secs_f64() as f32;
                self.timers.cancel(Due::Flick(binding));
                self.timers.set(self.now + time, Due::Flick(binding));
                mem::replace(&mut pushed.value.x, speed) * left
            }
        };
        if turn != 0.0 {
            self.out.add_motion(rule.action, self.now, [turn.into(), 0.0], self.out.log.len());
        }
    }

    pub fn end_flick(&mut self, t: &Tables, binding: u32) {
        self.pushed[binding as usize].value = Vec2::ZERO;
        self.combine(t, t.bindings[binding as usize].action);
    }
}
