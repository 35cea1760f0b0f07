//! Half axes that have a position: where each is, and the presses that its thresholds make.

use super::feeds::Feed;
use super::presses::Press;
use super::shape::snap;
use super::state::{Outcome, State};
use super::tables::{FULL, Gate, NO_ROW, Owner, Role, Stage, Tables, level};
use super::timers::Due;
use crate::{ActionId, Control, Device, Event, Plane, Vec2};
use alloc::{vec, vec::Vec};
use core::hint::select_unpredictable;

/// Below this a half axis has come up, at the default threshold.
const RELEASED: u16 = FULL / 8 * 3;

/// One plane of one device.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub device: Device,
    levels: [u16; 4],
    /// Where it has gone while the mapper is suspended, which nothing is told until that ends.
    unseen: Option<[u16; 4]>,
    /// A bit for each half whose present pull must start nothing, whatever thresholds it meets later.
    withheld: u8,
    /// Where it last snapped to, for 4 and 8 ways.
    sectors: [Option<u8>; 2],
    /// For the mouse and gyro: the position that their movement adds up to.
    pub stroke: Vec2,
}

/// One plane, over all the player's devices. The arrays are by direction.
#[derive(Clone, Debug, Default)]
pub(super) struct Merged {
    /// In order of device, so that a replay meets them in the same order.
    pub slots: Vec<Slot>,
    /// Those of whichever device has it pushed furthest.
    pub levels: [u16; 4],
    /// When each left 0, among presses.
    pub since: [u64; 4],
    pub feeds: Vec<Feed>,
    /// The binding that has the whole plane to itself, as is usual.
    pub whole: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Halves {
    pub planes: Vec<Merged>,
    /// A bit for each plane whose feeds are up to date.
    pub routed: u64,
    /// The part of a notch that the wheel has turned, in x and y.
    pub wheel: [i32; 2],
}

impl Default for Halves {
    fn default() -> Halves {
        Halves { planes: vec![Merged::default(); Plane::COUNT], routed: 0, wheel: [0; 2] }
    }
}

impl Halves {
    /// The place of a device among a plane's slots.
    #[inline]
    pub fn slot(&mut self, device: Device, plane: usize) -> usize {
        let slots = &mut self.planes[plane].slots;
        slots
            .iter()
            .position(|slot| slot.device == device)
            .unwrap_or_else(|| add_slot(slots, device))
    }

    /// Every half axis that is off centre, with its device and level.
    pub fn each(&self) -> impl Iterator<Item = (Device, Control, u16)> {
        let slots = (0..)
            .zip(&self.planes)
            .flat_map(|(n, plane)| plane.slots.iter().map(move |slot| (n, slot)));
        slots.flat_map(|(plane, slot)| {
            let levels = (plane * 4..).zip(slot.now()).filter(|&(_, level)| level > 0);
            levels.filter_map(|(row, level)| Some((slot.device, Control::half_in_row(row)?, level)))
        })
    }

    /// A plane's levels on the device that has it pushed furthest, seen or not.
    pub fn now(&self, plane: usize) -> Option<[u16; 4]> {
        Some(furthest(self.planes.get(plane)?.slots.iter().map(Slot::now)))
    }

    /// Gives one change that has gone unseen, until there are none.
    pub fn next_unseen(&mut self) -> Option<Event> {
        for (plane, merged) in self.planes.iter_mut().enumerate() {
            for slot in &mut merged.slots {
                let now = slot.now();
                match (0..4).find(|&dir| now[dir] != slot.levels[dir]) {
                    Some(dir) => {
                        return Some(half_event(
                            slot.device,
                            Control::half_in_row(plane * 4 + dir)?,
                            now[dir],
                        ));
                    }
                    None => slot.unseen = None,
                }
            }
        }
        None
    }

    /// Stops the half axes that are down from starting anything until they have come up.
    pub fn withhold(&mut self) {
        for slot in self.planes.iter_mut().flat_map(|plane| &mut plane.slots) {
            slot.withheld = at_least(slot.levels, FULL / 2);
        }
    }

    fn level(&self, device: Device, row: u16) -> u16 {
        let slot =
            self.planes[usize::from(row / 4)].slots.iter().find(|slot| slot.device == device);
        slot.map_or(0, |slot| slot.levels[usize::from(row % 4)])
    }
}

/// The event that puts a half axis at exactly this level.
pub(super) fn half_event(device: Device, half: Control, level: u16) -> Event {
    Event::level(half, f32::from(level) / f32::from(FULL)).on(device)
}

/// Whether any is at least half way. One sum carries each that is into its top bit.
#[inline]
fn past_noise(levels: [u16; 4]) -> bool {
    const EACH: u64 = 0x0001_0001_0001_0001;
    let packed = levels.into_iter().rfold(0, |all, level| all << 16 | u64::from(level));
    (packed + EACH * u64::from(0x8000 - FULL / 2)) & (EACH * 0x8000) != 0
}

/// A bit for each half that is at least `least`.
fn at_least(levels: [u16; 4], least: u16) -> u8 {
    levels.into_iter().rfold(0, |bits, level| bits << 1 | u8::from(level >= least))
}

#[cold]
fn add_slot(slots: &mut Vec<Slot>, device: Device) -> usize {
    let at = slots.partition_point(|slot| slot.device < device);
    slots.insert(at, Slot { device, ..Slot::default() });
    at
}

/// A position as four half axes. Each is clamped to 1, and NaN or infinity is 0.
#[inline]
pub(super) fn split(position: Vec2) -> [u16; 4] {
    let halves = |v: f32| {
        let level = if v.is_finite() { level(v.abs()) } else { 0 };
        // A stick's sign is a coin toss to the branch predictor.
        select_unpredictable(v < 0.0, (level, 0), (0, level))
    };
    let ((left, right), (down, up)) = (halves(position.x), halves(position.y));
    [up, left, down, right]
}

pub(super) fn join(levels: [u16; 4]) -> Vec2 {
    let [up, left, down, right] = levels.map(|level| f32::from(level) / f32::from(FULL));
    Vec2::new(right - left, up - down)
}

impl State {
    #[inline]
    pub fn set(&mut self, t: &Tables, device: Device, plane: Plane, mut position: Vec2) -> Outcome {
        let (Some(index), false) = (plane.index(), plane.is_relative()) else {
            return Outcome::Ignored;
        };
        let Some(device) = self.devices.admit(device) else { return Outcome::Ignored };
        if let Plane::Axis(_) = plane {
            position.y = 0.0;
        }
        let slot = self.halves.slot(device, index);
        self.move_slot(t, index, slot, split(position))
    }

    pub fn set_half(&mut self, t: &Tables, device: Device, row: usize, level: u16) -> Outcome {
        let slot = self.halves.slot(device, row / 4);
        let mut levels = self.halves.planes[row / 4].slots[slot].now();
        levels[row % 4] = level;
        self.move_slot(t, row / 4, slot, levels)
    }

    #[inline]
    fn move_slot(&mut self, t: &Tables, plane: usize, slot: usize, levels: [u16; 4]) -> Outcome {
        let moved = &mut self.halves.planes[plane].slots[slot];
        if past_noise(levels) & !past_noise(moved.now()) {
            self.devices.used(moved.device);
        }
        if self.suspended {
            moved.unseen = Some(levels);
            return Outcome::Ignored;
        }
        self.set_levels(t, plane, slot, levels)
    }

    /// Sets a half axis as if it had been there all along, so that it starts nothing.
    pub fn set_half_quietly(&mut self, t: &Tables, device: Device, row: usize, level: u16) {
        let slot = self.halves.slot(device, row / 4);
        let Slot { levels, withheld, .. } = &mut self.halves.planes[row / 4].slots[slot];
        levels[row % 4] = level;
        *withheld &= at_least(*levels, RELEASED);
        self.pass_gates(t, row / 4, slot, None);
        self.merge_devices(t, row / 4);
    }

    #[inline]
    pub fn set_levels(
        &mut self,
        t: &Tables,
        plane: usize,
        slot: usize,
        levels: [u16; 4],
    ) -> Outcome {
        let Slot { levels: stored, withheld, .. } = &mut self.halves.planes[plane].slots[slot];
        let old = core::mem::replace(stored, levels);
        if levels == old {
            return Outcome::Ignored;
        }
        if *withheld != 0 {
            *withheld &= at_least(levels, RELEASED);
        }
        let pressed = !t.gates[plane].is_empty() && self.pass_gates(t, plane, slot, Some(old));
        Outcome::of(self.merge_devices(t, plane) | pressed)
    }

    /// Presses and releases a slot's gates to match its levels, which were `old`. With none, the
    /// presses are old ones, and are offered to nobody.
    #[inline(never)]
    pub fn pass_gates(
        &mut self,
        t: &Tables,
        plane: usize,
        slot: usize,
        old: Option<[u16; 4]>,
    ) -> bool {
        let Slot { device, levels, withheld, .. } = self.halves.planes[plane].slots[slot];
        let moved = |gate: &&Gate| {
            let dir = usize::from(gate.row % 4);
            old.is_none_or(|old| old[dir] != levels[dir] || gate.stage.snap > 0)
        };
        // Releases go first, so that a stick thrown across never has both sides down.
        for gate in t.gates[plane].iter().rev().filter(moved) {
            if u32::from(self.gate_level(slot, gate)) * 4 < u32::from(gate.stage.threshold) * 3
                && let Some(index) = self.press_on(device, gate.row, gate.stage)
            {
                self.release(t, index);
            }
        }
        let mut claimed = false;
        for gate in t.gates[plane].iter().filter(moved) {
            if self.gate_level(slot, gate) < gate.stage.threshold
                || self.press_on(device, gate.row, gate.stage).is_some()
            {
                continue;
            }
            let (mut began, mut spent) = (State::NOT_HELD, withheld & 1 << (gate.row % 4) != 0);
            // One pull is one press, however many stages it passes: what it lost stays lost.
            let same_pull =
                self.held.iter().filter(|p| p.device == device && p.rows[0] == gate.row);
            for earlier in same_pull.filter(|earlier| earlier.claimed && !earlier.latched) {
                began = began.min(earlier.began);
                spent |= !self.grips.iter().any(|grip| grip.press == earlier.serial);
            }
            let press = self.add_press(device, gate.control, [gate.row, NO_ROW], gate.stage);
            (press.began, press.spent) = (began.min(press.began), spent);
            match old {
                Some(_) => claimed |= self.offer(t) == Outcome::Claimed,
                None => self.add_modifier(t, self.held.len() - 1),
            }
            if t.gates[plane].len() > 1 {
                self.share_owner(device, gate.row);
            }
        }
        claimed
    }

    /// Tells the stages of a pull that nobody took who owns the others, so that none resumes.
    fn share_owner(&mut self, device: Device, row: u16) {
        let same_pull = |press: &Press| press.device == device && press.rows[0] == row;
        let owners = self.held.iter().filter(|press| same_pull(press)).map(|press| press.owner);
        let owner = owners.fold(Owner::Nobody, Owner::and);
        for press in self.held.iter_mut().filter(|press| same_pull(press) && !press.claimed) {
            press.owner = owner;
        }
    }

    /// A half axis's level or, if the gate snaps, the stick's length while it points that way.
    #[inline]
    fn gate_level(&mut self, slot: usize, gate: &Gate) -> u16 {
        let slot = &mut self.halves.planes[usize::from(gate.row / 4)].slots[slot];
        let dir = usize::from(gate.row % 4);
        if gate.stage.snap == 0 { slot.levels[dir] } else { slot.snapped(dir, gate.stage.snap) }
    }

    /// Takes a plane's levels from the device that has it pushed furthest, and feeds them on.
    #[inline]
    fn merge_devices(&mut self, t: &Tables, plane: usize) -> bool {
        let merged = &mut self.halves.planes[plane];
        let levels = match &merged.slots[..] {
            [only] => only.levels,
            slots => furthest(slots.iter().map(|slot| slot.levels)),
        };
        if t.socd {
            self.serial += 1;
            for (since, old) in merged.since.iter_mut().zip(merged.levels) {
                *since = if old == 0 { self.serial } else { *since };
            }
        }
        merged.levels = levels;
        self.feed(t, plane)
    }

    /// Centres all that the devices that pass `test` have, once their presses are gone.
    pub fn forget_halves(&mut self, t: &Tables, test: impl Fn(Device) -> bool) {
        for plane in 0..Plane::COUNT {
            let slots = &mut self.halves.planes[plane].slots;
            if slots.iter().any(|slot| test(slot.device)) {
                slots.retain(|slot| !test(slot.device));
                self.merge_devices(t, plane);
            }
        }
        self.timers.retain(|due| !matches!(*due, Due::Stroke(device, _) if test(device)));
        if test(Device::KEYBOARD) {
            self.halves.wheel = [0; 2];
        }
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
                entries.filter(|e| e.role == Role::Plain || self.leads(t, e.binding, press));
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
        list.retain(|&(action, _, holders)| holders >= self.out.holders[action.index()]);
    }

    /// Whether a timed binding holds its button, and `press` is the furthest down of its presses.
    fn leads(&self, t: &Tables, binding: u32, press: &Press) -> bool {
        let timed = &self.timed[binding as usize];
        if !timed.holding || timed.presses == 1 && t.bindings[binding as usize].members == 0 {
            return timed.holding;
        }
        let owns = |other: &&Press| {
            let grips = self.grips.iter().filter(|grip| grip.live && grip.press == other.serial);
            grips.flat_map(|grip| &t.entries[grip.entries.range()]).any(|e| e.binding == binding)
        };
        let level = |other: &&Press| match other.stage {
            Stage::DIGITAL => FULL,
            _ => self.halves.level(other.device, other.rows[0]),
        };
        let furthest = self.held.iter().filter(owns).max_by_key(level);
        furthest.is_some_and(|other| other.serial == press.serial)
    }
}

impl Slot {
    /// Where the device has it, seen or not.
    #[inline]
    fn now(&self) -> [u16; 4] {
        self.unseen.unwrap_or(self.levels)
    }

    fn snapped(&mut self, dir: usize, ways: u16) -> u16 {
        let (position, sector) = (join(self.levels), &mut self.sectors[usize::from(ways / 8)]);
        if position.length() < 0.2 {
            *sector = None;
        }
        let points_that_way = split(snap(position, ways, sector))[dir] > 0;
        if points_that_way { level(position.length()) } else { 0 }
    }
}

#[inline(never)]
fn furthest(levels: impl Iterator<Item = [u16; 4]>) -> [u16; 4] {
    let size = |levels: &[u16; 4]| levels.iter().map(|&level| u64::from(level).pow(2)).sum::<u64>();
    levels.max_by_key(size).unwrap_or_default()
}
