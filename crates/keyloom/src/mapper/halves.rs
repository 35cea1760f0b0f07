//! Half axes: positions and distances in, presses and pushes out.

use super::shape::snap;
use super::state::{Outcome, State};
use super::tables::{FULL, Gate, NO_ROW, Role, Stage, Tables, level, row_of};
use super::timers::Due;
use crate::{ActionId, Control, Device, Dir, Plane, Time, Vec2};
use alloc::{vec, vec::Vec};

/// The furthest that one event moves the mouse or gyro.
pub(super) const MAX_MOVE: f32 = 1e6;
/// The most notches that one event turns the wheel.
const MAX_NOTCHES: f32 = 1000.0;
/// Parts of a wheel notch. Tenths, thirds and 120ths of one all add up exactly.
const NOTCH: i32 = 120_000;
/// A mouse or gyro that is read as a position goes back to the centre after this long at rest.
const STROKE_REST: Time = Time::from_millis(80);

/// One plane of one device.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub device: Device,
    pub plane: u8,
    pub levels: [u16; 4],
    /// The halves whose present pull must start nothing, whatever thresholds it meets later.
    pub withheld: [bool; 4],
    /// Where it last snapped to, for 4 and 8 ways.
    sectors: [Option<u8>; 2],
    /// For the mouse and gyro: the position that their movement adds up to.
    stroke: Vec2,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Halves {
    /// In order of device and plane, so that a replay meets them in the same order.
    pub slots: Vec<Slot>,
    /// By plane: the levels of whichever device has it pushed furthest.
    pub levels: Vec<[u16; 4]>,
    /// By row: when it left 0, among presses.
    since: Vec<u64>,
    /// The part of a notch that the wheel has turned, in x and y.
    wheel: [i32; 2],
}

impl Halves {
    pub fn new() -> Halves {
        let (levels, since) = (vec![[0; 4]; Plane::COUNT], vec![0; Plane::COUNT * 4]);
        Halves { slots: Vec::with_capacity(16), levels, since, wheel: [0; 2] }
    }

    #[inline]
    fn slot(&mut self, device: Device, plane: usize) -> usize {
        let key = (device, plane as u8);
        let at = self.slots.iter().take_while(|slot| (slot.device, slot.plane) < key).count();
        if self.slots.get(at).is_none_or(|slot| (slot.device, slot.plane) != key) {
            self.slots.insert(at, Slot { device, plane: key.1, ..Slot::default() });
        }
        at
    }

    /// Every half axis that is off centre, with its device and level.
    pub fn each(&self) -> impl Iterator<Item = (Device, Control, u16)> {
        self.slots.iter().flat_map(|slot| {
            let levels =
                (usize::from(slot.plane) * 4..).zip(slot.levels).filter(|&(_, level)| level > 0);
            levels.filter_map(|(row, level)| Some((slot.device, Control::half_in_row(row)?, level)))
        })
    }

    pub fn level(&self, device: Device, row: u16) -> u16 {
        let slot = self.slots.iter().find(|s| s.device == device && u16::from(s.plane) == row / 4);
        slot.map_or(0, |slot| slot.levels[usize::from(row % 4)])
    }
}

#[inline]
fn split(position: Vec2) -> [u16; 4] {
    [level(position.y), level(-position.x), level(-position.y), level(position.x)]
}

pub(super) fn join(levels: [u16; 4]) -> Vec2 {
    let [up, left, down, right] = levels.map(|level| f32::from(level) / f32::from(FULL));
    Vec2::new(right - left, up - down)
}

impl State {
    #[inline]
    pub fn set(&mut self, t: &Tables, device: Device, plane: Plane, position: Vec2) -> Outcome {
        let (Some(index), false) = (plane.index(), plane.is_relative()) else {
            return Outcome::Ignored;
        };
        let Some(device) = self.admit(device, plane.class()) else { return Outcome::Ignored };
        let mut position = position.sane(1.0);
        if let Plane::Axis(_) = plane {
            position.y = 0.0;
        }
        let slot = self.halves.slot(device, index);
        self.set_levels(t, slot, split(position))
    }

    pub fn set_half(&mut self, t: &Tables, device: Device, row: usize, level: u16) -> Outcome {
        let slot = self.halves.slot(device, row / 4);
        let mut levels = self.halves.slots[slot].levels;
        levels[row % 4] = level;
        self.set_levels(t, slot, levels)
    }

    /// Sets a half axis as if it had been there all along, so that it starts nothing.
    pub fn set_half_quietly(&mut self, t: &Tables, device: Device, row: usize, level: u16) {
        let slot = self.halves.slot(device, row / 4);
        self.halves.slots[slot].levels[row % 4] = level;
        self.pass_gates(t, slot, true);
        self.merge_devices(t, row / 4);
    }

    #[inline]
    fn set_levels(&mut self, t: &Tables, slot: usize, levels: [u16; 4]) -> Outcome {
        let Slot { device, plane, levels: old, .. } = self.halves.slots[slot];
        if levels == old {
            return Outcome::Ignored;
        }
        self.halves.slots[slot].levels = levels;
        let withheld = &mut self.halves.slots[slot].withheld;
        if *withheld != [false; 4] {
            (0..4).for_each(|dir| withheld[dir] &= levels[dir] >= FULL / 8 * 3);
        }
        let pushed = |levels: [u16; 4]| levels.map(|level| level >= FULL / 2);
        let past_noise = pushed(levels)
            .iter()
            .zip(pushed(old))
            .fold(false, |any, (&new, old)| any | (new & !old));
        if past_noise && Some(plane.into()) != Plane::Gyro.index() {
            self.devices.used(device);
        }
        let pressed = !t.gates[usize::from(plane)].is_empty() && self.pass_gates(t, slot, false);
        Outcome::of(self.merge_devices(t, plane.into()) | pressed)
    }

    /// Presses and releases a slot's gates to match its levels. A `quiet` press is offered to nobody.
    pub fn pass_gates(&mut self, t: &Tables, slot: usize, quiet: bool) -> bool {
        let Slot { device, plane, .. } = self.halves.slots[slot];
        let gates = &t.gates[usize::from(plane)];
        // Releases go first, so that a stick thrown across never has both sides down.
        for gate in gates.iter().rev() {
            if u32::from(self.gate_level(slot, gate)) * 4 < u32::from(gate.stage.threshold) * 3
                && let Some(index) = self.press_on(device, gate.row, gate.stage)
            {
                self.release(t, index);
            }
        }
        let mut claimed = false;
        for gate in gates {
            if self.gate_level(slot, gate) < gate.stage.threshold
                || self.press_on(device, gate.row, gate.stage).is_some()
            {
                continue;
            }
            let mut press = self.new_press(device, gate.control, [gate.row, NO_ROW], gate.stage);
            press.spent = self.halves.slots[slot].withheld[usize::from(gate.row % 4)];
            // One pull is one press, however many stages it passes: what it lost stays lost.
            let same_pull =
                self.held.iter().filter(|p| p.device == device && p.rows[0] == gate.row);
            for earlier in same_pull.filter(|earlier| earlier.claimed && !earlier.latched) {
                press.began = press.began.min(earlier.began);
                press.spent |= !self.grips.iter().any(|grip| grip.press == earlier.serial);
            }
            if quiet {
                self.held.push(press);
                self.add_modifier(t, &press);
            } else {
                claimed |= self.press(t, press) == Outcome::Claimed;
            }
        }
        claimed
    }

    /// A half axis's level or, if the gate snaps, the stick's length while it points that way.
    fn gate_level(&mut self, slot: usize, gate: &Gate) -> u16 {
        let slot = &mut self.halves.slots[slot];
        let dir = usize::from(gate.row % 4);
        if gate.stage.snap == 0 {
            return slot.levels[dir];
        }
        let (position, sector) =
            (join(slot.levels), &mut slot.sectors[usize::from(gate.stage.snap / 8)]);
        if position.length() < 0.2 {
            *sector = None;
        }
        let points_that_way = split(snap(position, gate.stage.snap, sector))[dir] > 0;
        if points_that_way { level(position.length()) } else { 0 }
    }

    #[inline]
    fn merge_devices(&mut self, t: &Tables, plane: usize) -> bool {
        let size = |levels: &[u16; 4]| levels.iter().map(|&l| u64::from(l).pow(2)).sum::<u64>();
        let slots = self.halves.slots.iter().filter(|slot| usize::from(slot.plane) == plane);
        let levels =
            slots.map(|slot| slot.levels).reduce(|a, b| if size(&b) > size(&a) { b } else { a });
        let levels = levels.unwrap_or_default();
        let old = core::mem::replace(&mut self.halves.levels[plane], levels);
        self.serial += 1;
        let mut claimed = false;
        for dir in (0..4).filter(|&dir| levels[dir] != old[dir]) {
            if old[dir] == 0 {
                self.halves.since[plane * 4 + dir] = self.serial;
            }
            claimed |= self.steer(t, plane * 4 + dir, levels[dir]);
        }
        claimed
    }

    /// Gives a half axis's level to the analog bindings that win it now, and 0 to the others.
    #[inline]
    fn steer(&mut self, t: &Tables, row: usize, level: u16) -> bool {
        let (mut best, mut claimed) = (i64::MIN, false);
        for group in &t.groups[t.rows[row].groups.range()] {
            let wins =
                group.rank >= best && !group.together && self.is_offered(group, State::NOT_HELD);
            if wins {
                best = group.rank;
            }
            if group.stage == Stage::ANALOG {
                for entry in
                    t.entries[group.entries.range()].iter().filter(|e| e.role == Role::Push)
                {
                    self.set_part(entry, if wins { level } else { 0 }, self.halves.since[row]);
                }
                claimed |= wins;
                if !group.modifiers.is_empty() && wins && level > FULL / 4 {
                    self.serve(t, group.modifiers, |_| true);
                }
            }
        }
        claimed
    }

    /// Routes every half axis that is off centre afresh.
    pub fn steer_all(&mut self, t: &Tables) {
        for slot in 0..self.halves.slots.len() {
            let plane = usize::from(self.halves.slots[slot].plane);
            for (dir, level) in self.halves.levels[plane].into_iter().enumerate() {
                if level > 0 {
                    self.steer(t, plane * 4 + dir, level);
                }
            }
        }
    }

    /// Centres all that a device has, once its presses are gone.
    pub fn forget_halves(&mut self, t: &Tables, device: Device) {
        while let Some(slot) = self.halves.slots.iter().position(|slot| slot.device == device) {
            let plane = self.halves.slots.remove(slot).plane;
            self.timers.cancel(Due::Stroke(device, plane));
            self.merge_devices(t, plane.into());
        }
        if device == Device::KEYBOARD {
            self.halves.wheel = [0; 2];
        }
    }

    #[inline]
    pub fn moved(&mut self, t: &Tables, device: Device, plane: Plane, by: Vec2) -> Outcome {
        let (Some(index), true) = (plane.index(), plane.is_relative()) else {
            return Outcome::Ignored;
        };
        let Some(device) = self.admit(device, plane.class()) else { return Outcome::Ignored };
        // How far a modifier may drag and still be a click, and how far makes a full stroke.
        let (limit, slop, reach) = match plane {
            Plane::Mouse => (MAX_MOVE, 6.0, 40.0),
            Plane::Wheel => (MAX_NOTCHES, 0.5, 1.0),
            _ => (MAX_MOVE, 2.0, 10.0),
        };
        let by = by.sane(limit);
        let (mut claimed, logged) = (false, self.out.log.len());
        let x = (if by.x < 0.0 { Dir::Left } else { Dir::Right }, by.x.abs());
        let y = (if by.y < 0.0 { Dir::Down } else { Dir::Up }, by.y.abs());
        for (dir, distance) in [x, y].into_iter().filter(|&(_, distance)| distance > 0.0) {
            self.route(t, [(index * 4 + dir as usize) as u16, NO_ROW], State::NOT_HELD);
            claimed |= !self.winners.is_empty();
            for n in 0..self.winners.len() {
                let group = &t.groups[self.winners[n] as usize];
                for entry in
                    t.entries[group.entries.range()].iter().filter(|e| e.role == Role::Distance)
                {
                    let unit = Dir::ALL[usize::from(entry.part) % 4].unit();
                    let scale = t.bindings[entry.binding as usize].shape.scale;
                    let by = [unit.x * scale.x, unit.y * scale.y]
                        .map(|v| f64::from(v) * f64::from(distance));
                    self.out.add_motion(entry.action, self.now, by, logged);
                }
                if !group.modifiers.is_empty() && group.stage == Stage::ANALOG {
                    self.serve(t, group.modifiers, |press| {
                        press.drag += dir.unit() * distance;
                        press.drag.length() > slop
                    });
                }
            }
        }
        match plane {
            Plane::Wheel => {
                [x, y].into_iter().for_each(|(dir, notches)| self.turn_wheel(t, dir, notches))
            }
            Plane::Mouse => self.devices.mouse_moved(by),
            _ => {}
        }
        if t.strokes[index] && by != Vec2::ZERO {
            self.stroke(t, device, index, by * (1.0 / reach));
        }
        Outcome::of(claimed)
    }

    fn turn_wheel(&mut self, t: &Tables, dir: Dir, notches: f32) {
        let unit = dir.unit();
        let (sign, turned) =
            ((unit.x + unit.y) as i32, &mut self.halves.wheel[usize::from(unit.y != 0.0)]);
        let parts = (f64::from(notches) * f64::from(NOTCH) + 0.5) as i32;
        if parts == 0 {
            return;
        }
        // Turning back drops the remainder.
        let total = (*turned * sign).max(0) + parts;
        *turned = total % NOTCH * sign;
        let control = Control::Half(Plane::Wheel, dir);
        let rows = [row_of(control), NO_ROW];
        for _ in 0..total / NOTCH {
            self.devices.used(Device::KEYBOARD);
            let press = self.new_press(Device::KEYBOARD, control, rows, Stage::DIGITAL);
            self.press(t, press);
            self.release(t, self.held.len() - 1);
        }
    }

    /// Moves the position that the mouse or gyro has for the bindings that want one.
    fn stroke(&mut self, t: &Tables, device: Device, plane: usize, by: Vec2) {
        let slot = self.halves.slot(device, plane);
        let stroke = &mut self.halves.slots[slot].stroke;
        // As with the wheel, turning back drops what went before.
        let add = |at: f32, by: f32| if at * by < 0.0 { by } else { at + by };
        *stroke = Vec2::new(add(stroke.x, by.x), add(stroke.y, by.y)).sane(1.0);
        let (levels, due) = (split(*stroke), Due::Stroke(device, plane as u8));
        self.timers.cancel(due);
        self.timers.set(self.now + STROKE_REST, due);
        self.set_levels(t, slot, levels);
    }

    pub fn end_stroke(&mut self, t: &Tables, device: Device, plane: u8) {
        let slot = self.halves.slot(device, plane.into());
        self.halves.slots[slot].stroke = Vec2::ZERO;
        self.set_levels(t, slot, [0; 4]);
    }

    /// Lists the buttons that only partly pressed half axes hold, with the greatest level of each.
    pub fn pressures(&self, t: &Tables, list: &mut Vec<(ActionId, u16, u16)>) {
        for press in self.held.iter().filter(|press| press.stage != Stage::DIGITAL && press.claimed)
        {
            let level = self.halves.level(press.device, press.rows[0]);
            let grips =
                self.grips.iter().filter(|g| level < FULL && g.live && g.press == press.serial);
            let entries = grips.flat_map(|grip| &t.entries[grip.entries.range()]);
            let holding =
                entries.filter(|e| e.role == Role::Plain || self.timed[e.binding as usize].holding);
            list.extend(holding.map(|entry| (entry.action, level, 1)));
        }
        list.sort_unstable();
        list.dedup_by(|later, kept| {
            let same = later.0 == kept.0;
            if same {
                (kept.1, kept.2) = (later.1, kept.2 + 1);
            }
            same
        });
        list.retain(|&(action, _, holders)| holders >= self.out.tallies[action.index()].holders);
    }
}
