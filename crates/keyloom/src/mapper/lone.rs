//! The short way for the commonest press: a key or button that is nobody's modifier, and that at
//! most one group wants. There is nothing to decide, so it is only noted in its control's row.
//! Whatever might change its fate first makes it an ordinary press.

use super::presses::{Grip, Press};
use super::state::{Outcome, State};
use super::tables::{Stage, Tables};
use crate::control::CONTROLS;
use crate::{Change, Control, Device, Time};
use alloc::boxed::Box;

#[derive(Clone, Copy, Debug)]
struct Lone {
    serial: u64,
    device: Device,
    alias: u16,
    claimed: bool,
}

/// A whole number of the words in which the flags are scanned.
const ROWS: usize = CONTROLS.next_multiple_of(16);

#[derive(Clone, Debug)]
pub(super) struct Lones {
    /// By row, where it is down.
    presses: Box<[Lone; ROWS]>,
    down: Box<[bool; ROWS]>,
}

impl Default for Lones {
    fn default() -> Lones {
        let none = Lone { serial: 0, device: Device::KEYBOARD, alias: 0, claimed: false };
        Lones { presses: Box::new([none; ROWS]), down: Box::new([false; ROWS]) }
    }
}

impl Lones {
    #[inline(always)]
    fn get(&self, row: u16) -> Option<&Lone> {
        self.presses.get(usize::from(row)).filter(|_| self.down[usize::from(row)])
    }

    /// Each as an ordinary press.
    pub fn iter(&self) -> impl Iterator<Item = Press> {
        let words = (0..).step_by(16).zip(self.down.as_chunks::<16>().0);
        let busy = words.filter(|(_, word)| **word != [false; 16]);
        let rows = busy.flat_map(|(first, word)| (first..).zip(word).filter(|(_, down)| **down));
        rows.filter_map(|(row, _)| self.press(row))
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
        self.lones.down[usize::from(rows[0])] = true;
        if claimed {
            self.drive(t, row.plain, row.entries, serial, device);
        }
        Some(Outcome::of(claimed))
    }

    /// Releases a press that went the short way, if there is one.
    #[inline(always)]
    pub fn lone_up(&mut self, t: &Tables, device: Device, row: u16) -> Option<Outcome> {
        let claimed = self.lones.get(row).filter(|lone| lone.device == device)?.claimed;
        self.lones.down[usize::from(row)] = false;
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
        self.lones.down.fill(false);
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
