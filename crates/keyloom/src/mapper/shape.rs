//! The arithmetic from four half axes to a binding's value.

use super::tables::FULL;
use crate::binding::Socd;
use crate::map::{Kind, Tuning};
use crate::{Binding, Control, Dir, Time, Vec2};
use core::f32::consts::{FRAC_1_SQRT_2, TAU};

/// Multiplying is much quicker than dividing, and a control that is fully down still gives 1.
const PER_LEVEL: f32 = 1.0 / FULL as f32;
const _: () = assert!(FULL as f32 * PER_LEVEL == 1.0);

/// A binding's analog options, with defaults filled in and the player's tuning applied.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    deadzone: f32,
    /// From a length past the dead zone to the range 0 to 1.
    gain: f32,
    curve: f32,
    /// Each axis's dead zone, and the outer limit.
    axial: Option<(Vec2, f32)>,
    socd: [Socd; 2],
    snap: u16,
    pub scale: Vec2,
    pub flick: Option<Time>,
}

impl Shape {
    pub fn new(binding: &Binding, kind: Kind, tuning: Tuning) -> Shape {
        let (mut deadzone, mut outer) = binding.travel();
        let mut axis_deadzone = binding.axis_deadzone;
        if let Some(chosen) = tuning.deadzone
            && binding.source.controls().any(Control::is_half_axis)
        {
            outer = outer.max(chosen + 0.025);
            match &mut axis_deadzone {
                Some(zone) => *zone = Vec2::new(chosen, chosen),
                None => deadzone = chosen,
            }
        }
        let axial = axis_deadzone.map(|zone| (zone, outer));
        if axial.is_some() {
            (deadzone, outer) = (0.0, 1.0);
        }
        // A position must stay within its circle, so sensitivity only gets it there sooner.
        let (gain, factor) = match kind {
            Kind::Motion => (1.0, tuning.sensitivity),
            _ => (tuning.sensitivity, 1.0),
        };
        let sign = |invert: bool| if invert { -factor } else { factor };
        let scale = binding.scale.unwrap_or(Vec2::new(1.0, 1.0));
        Shape {
            deadzone,
            gain: gain / (outer - deadzone),
            curve: binding.curve.unwrap_or(1.0),
            axial,
            socd: binding.socd.unwrap_or_default(),
            snap: binding.snap.unwrap_or(0).into(),
            scale: Vec2::new(scale.x * sign(tuning.invert_x), scale.y * sign(tuning.invert_y)),
            flick: binding.flick,
        }
    }

    /// Where these half axes point. `since` orders their presses, for opposite buttons.
    #[inline(always)]
    pub fn position(&self, levels: [u16; 4], since: &[u64; 4]) -> Vec2 {
        if self.socd == [Socd::Neutral; 2] {
            let [up, left, down, right] = levels.map(i32::from);
            return Vec2::new((right - left) as f32, (up - down) as f32) * PER_LEVEL;
        }
        let axis = |socd: Socd, negative: Dir, positive: Dir| {
            let (neg, pos) = (levels[negative as usize], levels[positive as usize]);
            let positive_is_later = || since[positive as usize] > since[negative as usize];
            let (neg, pos) = match socd {
                Socd::Neutral => (neg, pos),
                _ if neg == 0 || pos == 0 => (neg, pos),
                Socd::Positive => (0, pos),
                Socd::Last if positive_is_later() => (0, pos),
                Socd::First if !positive_is_later() => (0, pos),
                _ => (neg, 0),
            };
            (i32::from(pos) - i32::from(neg)) as f32 * PER_LEVEL
        };
        Vec2::new(axis(self.socd[0], Dir::Left, Dir::Right), axis(self.socd[1], Dir::Down, Dir::Up))
    }

    /// The value of a position. `sector` remembers where it last snapped to.
    #[inline(always)]
    pub fn value(&self, mut position: Vec2, sector: &mut Option<u8>) -> Vec2 {
        if let Some((zone, outer)) = self.axial {
            let past =
                |v: f32, zone: f32| ((v.abs() - zone) / (outer - zone)).clamp(0.0, 1.0).copysign(v);
            position = Vec2::new(past(position.x, zone.x), past(position.y, zone.y));
        }
        // Squares, so that the choice need not wait for a root.
        if position.length_squared() <= self.deadzone * self.deadzone {
            *sector = None;
            return Vec2::ZERO;
        }
        let length = position.length();
        let mut amount = ((length - self.deadzone) * self.gain).clamp(0.0, 1.0);
        if self.curve != 1.0 {
            amount = libm::powf(amount, self.curve);
        }
        let value = match self.snap {
            0 => Vec2::new(position.x / length, position.y / length),
            ways => snap(position, ways, sector),
        } * amount;
        // Adding zero turns a negative zero into the one that prints as 0.
        Vec2::new(value.x * self.scale.x + 0.0, value.y * self.scale.y + 0.0)
    }
}

/// The nearest of 4 or 8 directions, but staying with `sector` until clearly out of it.
#[inline(never)]
pub(crate) fn snap(position: Vec2, ways: u16, sector: &mut Option<u8>) -> Vec2 {
    /// How far past its edge a sector keeps the stick, as a share of its width.
    const HYSTERESIS: f32 = 0.15;
    const D: f32 = FRAC_1_SQRT_2;
    const X: [f32; 8] = [1.0, D, 0.0, -D, -1.0, -D, 0.0, D];

    let ways = f32::from(ways);
    let turns = libm::atan2f(position.y, position.x) / TAU;
    let away = |sector: u8| {
        let apart = turns - f32::from(sector) / 8.0;
        (apart - libm::roundf(apart)).abs() * ways
    };
    let nearest = (libm::roundf(turns * ways) * 8.0 / ways) as i32 & 7;
    let chosen = sector.filter(|&kept| away(kept) <= 0.5 + HYSTERESIS).unwrap_or(nearest as u8);
    *sector = Some(chosen);
    Vec2::new(X[usize::from(chosen)], X[usize::from(chosen + 6) % 8])
}
