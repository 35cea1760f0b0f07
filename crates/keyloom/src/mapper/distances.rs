//! The mouse, the wheel and the gyro, which report how far they moved.

use super::feeds::Feed;
use super::halves::split;
use super::state::{Outcome, State};
use super::tables::{NO_ROW, Role, Stage, Tables, row_of};
use super::timers::Due;
use crate::{Control, Device, Dir, Plane, Time, Vec2};

/// The furthest that one event moves the mouse or gyro.
pub(super) const MAX_MOVE: f32 = 1e6;
/// The most notches that one event turns the wheel.
const MAX_NOTCHES: f32 = 1000.0;
/// Parts of a wheel notch. Tenths, thirds and 120ths of one all add up exactly.
const NOTCH: i32 = 120_000;
/// A mouse or gyro that is read as a position goes back to the centre after this long at rest.
const STROKE_REST: Time = Time::from_millis(80);

fn parts(notches: f32) -> i32 {
    (f64::from(notches) * f64::from(NOTCH) + 0.5) as i32
}

impl State {
    pub fn moved(&mut self, t: &Tables, device: Device, plane: Plane, by: Vec2) -> Outcome {
        // How far a modifier may drag and still be a click, and how far makes a full stroke.
        let (limit, slop, reach) = match plane {
            Plane::Mouse => (MAX_MOVE, 6.0, 40.0),
            Plane::Wheel => (MAX_NOTCHES, 0.5, 1.0),
            Plane::Gyro => (MAX_MOVE, 2.0, 10.0),
            _ => return Outcome::Ignored,
        };
        let (Some(index), Some(device)) = (plane.index(), self.admit(device, plane.class())) else {
            return Outcome::Ignored;
        };
        let by = by.sane(limit);
        if self.suspended {
            if plane == Plane::Mouse {
                self.devices.mouse_moved(by);
            }
            return Outcome::Ignored;
        }
        let distances = [by.y, -by.x, -by.y, by.x];
        let (mut claimed, logged) = (false, self.out.log.len());
        self.route_plane(t, index);
        for at in 0..self.halves.planes[index].feeds.len() {
            let Feed { entry, dir, chord } = self.halves.planes[index].feeds[at];
            let distance = distances[usize::from(dir) % 4];
            if distance <= 0.0 {
                continue;
            }
            claimed = true;
            if entry.role == Role::Distance {
                let unit = Dir::ALL[usize::from(entry.part) % 4].unit();
                let scale = t.bindings[entry.binding as usize].shape.scale;
                let by = [unit.x * scale.x, unit.y * scale.y]
                    .map(|v| f64::from(v) * f64::from(distance));
                self.out.add_motion(entry.action, self.now, by, logged);
            }
            // Several bindings may share one drag, which counts once.
            let same_drag = |other: &Feed| (other.dir, other.chord) == (dir, chord);
            if let Some(group) = chord
                && !self.halves.planes[index].feeds[..at].last().is_some_and(same_drag)
            {
                self.serve(t, t.groups[group as usize].modifiers, |press| {
                    press.drag += Dir::ALL[usize::from(dir)].unit() * distance;
                    press.drag.length() > slop
                });
            }
        }
        match plane {
            Plane::Wheel => {
                for (dir, notches) in Dir::ALL.into_iter().zip(distances).filter(|&(_, n)| n > 0.0)
                {
                    claimed |= self.turn_wheel(t, dir, notches);
                }
            }
            Plane::Mouse => self.devices.mouse_moved(by),
            _ => {}
        }
        if t.strokes[index] && by != Vec2::ZERO {
            claimed |= self.stroke(t, device, index, by * (1.0 / reach)) == Outcome::Claimed;
        }
        Outcome::of(claimed)
    }

    /// Makes a press and a release of each whole notch. Says whether a binding wants this way.
    fn turn_wheel(&mut self, t: &Tables, dir: Dir, notches: f32) -> bool {
        let unit = dir.unit();
        let (sign, turned) =
            ((unit.x + unit.y) as i32, &mut self.halves.wheel[usize::from(unit.y != 0.0)]);
        // Turning back drops the remainder.
        let total = (*turned * sign).max(0) + parts(notches);
        *turned = total % NOTCH * sign;
        let control = Control::Half(Plane::Wheel, dir);
        let rows = [row_of(control), NO_ROW];
        for _ in 0..total / NOTCH {
            self.devices.used(Device::KEYBOARD);
            self.add_press(Device::KEYBOARD, control, rows, Stage::DIGITAL);
            self.offer(t);
            if let Some(index) = self.press_on(Device::KEYBOARD, rows[0], Stage::DIGITAL) {
                self.release(t, index);
            }
        }
        self.route(t, rows, State::NOT_HELD);
        !self.winners.is_empty()
    }

    /// Whether the turn that the wheel has just made completed a notch.
    pub fn ended_a_notch(&self, dir: Dir, notches: f32) -> bool {
        self.halves.wheel[usize::from(dir.unit().y != 0.0)].abs() < parts(notches)
    }

    /// Moves the position that the mouse or gyro has for the bindings that want one.
    fn stroke(&mut self, t: &Tables, device: Device, plane: usize, by: Vec2) -> Outcome {
        let slot = self.halves.slot(device, plane);
        let stroke = &mut self.halves.planes[plane].slots[slot].stroke;
        // As with the wheel, turning back drops what went before.
        let add = |at: f32, by: f32| if at * by < 0.0 { by } else { at + by };
        *stroke = Vec2::new(add(stroke.x, by.x), add(stroke.y, by.y)).sane(1.0);
        let (levels, due) = (split(*stroke), Due::Stroke(device, plane as u8));
        self.timers.cancel(due);
        self.timers.set(self.now + STROKE_REST, due);
        self.set_levels(t, plane, slot, levels)
    }

    pub fn end_stroke(&mut self, t: &Tables, device: Device, plane: usize) {
        let slot = self.halves.slot(device, plane);
        self.halves.planes[plane].slots[slot].stroke = Vec2::ZERO;
        self.set_levels(t, plane, slot, [0; 4]);
    }
}
