//! The short way for the commonest press: a key or button that is nobody's modifier, and that at
//! most one group wants. There is nothing to decide, so it is only noted in its control's row.
//! Whatever might change its fate first makes it an ordinary press.

use super::presses::{Grip, Press};
use super::state::{Outcome, State};
use super::tables::{Stage, Tables};
use crate::control::CONTROLS;
use crate::{Change, Control, Device, Time};
use alloc::{vec, vec::Vec};

#[derive(Clone, Copy, Debug)]
struct Lone {
    serial: u64,
    device: Device,
    alias: u16,
    claimed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Lones {
    /// By row, where its bit is set.
    presses: Vec<Lone>,
    bits: [u64; CONTROLS.div_ceil(64)],
}

impl Default for Lones {
    fn default() -> Lones {
        let none = Lone { serial: 0, device: Device::KEYBOARD, alias: 0, claimed: false };
        Lones { presses: vec![none; CONTROLS], bits: Default::default() }
    }
}

impl Lones {
    #[inline(always)]
    fn get(&self, row: u16) -> Option<&Lone> {
        let row = usize::from(row);
        self.presses.get(row).filter(|_| self.bits[row / 64] & 1 << (row % 64) != 0)
    }

    #[inline(always)]
    fn flip(&mut self, row: u16) {
        self.bits[usize::from(row / 64)] ^= 1 << (row % 64);
    }

    /// Each as an ordinary press.
    pub fn iter(&self) -> impl Iterator<Item = Press> {
        let rows = (0..).zip(self.bits).flat_map(|(word, bits)| {
            let rest = core::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0)
                .map(move |bits| word * 64 + bits.trailing_zeros() as u16)
        });
        rows.filter_map(|row| self.press(row))
    }

    fn press(&self, row: u16) -> Option<Press> {
        let Lone { serial, device, alias, claimed } = self.presses[usize::from(row)];
        let control = Control::button_in_row(row.into())?;
        // Only `J&K` asks when a press was.
        let press = Press::new(serial, Time::ZERO, device, control, [row, alias], Stage::DIGITAL);
        Some(Press { claimed, ..press })
    }
}

impl State {
    /// Takes a press the short way, if it can go that way.
    #[inline(always)]
    pub fn lone_down(&mut self, t: &Tables, device: Device, rows: [u16; 2]) -> Option<Outcome> {
        let [row, alias] = rows.map(|row| &t.rows[usize::from(row)]);
        let calm = !(self.typing | self.suspended) && self.waiting.is_empty();
        if !(row.lone && alias.unused && calm) || self.is_down(rows[0]) {
            return None;
        }
        self.serial += 1;
        let (serial, claimed) =
            (self.serial, !row.unused && self.visible[usize::from(row.context)]);
        self.lones.presses[usize::from(rows[0])] = Lone { serial, device, alias: rows[1], claimed };
        self.lones.flip(rows[0]);
        if claimed {
            self.drive(t, row.plain, row.entries, serial, device);
        }
        Some(Outcome::of(claimed))
    }

    /// Releases a press that went the short way, if there is one.
    #[inline(always)]
    pub fn lone_up(&mut self, t: &Tables, device: Device, row: u16) -> Option<Outcome> {
        let claimed = self.lones.get(row).filter(|lone| lone.device == device)?.claimed;
        self.lones.flip(row);
        if claimed {
            let row = &t.rows[usize::from(row)];
            self.stop_driving(t, row.plain, row.entries, Change::End);
        }
        Some(Outcome::of(claimed))
    }

    /// Whether a control is down on any device.
    #[inline(always)]
    fn is_down(&self, row: u16) -> bool {
        self.lones.get(row).is_some() || self.held.iter().any(|press| press.rows[0] == row)
    }

    /// Whether a key or button is down on this device, by either way.
    pub fn is_down_on(&self, device: Device, row: u16) -> bool {
        self.lones.get(row).is_some_and(|lone| lone.device == device)
            || self.press_on(device, row, Stage::DIGITAL).is_some()
    }

    pub fn is_lone(&self, press: &Press) -> bool {
        self.lones.get(press.rows[0]).is_some_and(|lone| lone.serial == press.serial)
    }

    /// Every press, by either way.
    pub fn presses(&self) -> impl Iterator<Item = Press> {
        self.held.iter().copied().chain(self.lones.iter())
    }

    /// Makes ordinary presses of those that went the short way under these tables.
    pub fn gather_lones(&mut self, t: &Tables) {
        let first = self.held.len();
        self.held.extend(self.lones.iter());
        self.lones.bits = Default::default();
        for index in first..self.held.len() {
            let press = &mut self.held[index];
            if press.claimed {
                let group = t.rows[usize::from(press.rows[0])].groups.from;
                let wins = &t.groups[group as usize];
                press.owner = wins.owner;
                self.grips.push(Grip {
                    press: press.serial,
                    group,
                    entries: wins.entries,
                    live: true,
                });
            }
            self.add_modifier(t, index);
        }
    }
}
