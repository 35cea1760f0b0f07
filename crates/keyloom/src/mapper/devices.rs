//! What the mapper knows about the devices themselves.

use super::tables::{NO_ROW, row_of};
use crate::{Control, Device, Key, PadButton, PadFamily, PadInfo, Vec2};
use alloc::{vec, vec::Vec};

#[derive(Clone, Debug)]
pub(super) struct Devices {
    pub pads: Vec<(Device, PadInfo)>,
    pub pointer: Option<Vec2>,
    /// The device that the player last really used.
    pub last: Option<Device>,
    /// How far the mouse has gone since then, if it was not the one.
    nudge: Vec2,
    /// By key: what it types, where known.
    letters: Vec<Option<char>>,
    /// Counts the changes of letters and of the map, for prompts.
    pub revision: u32,
}

impl Default for Devices {
    fn default() -> Devices {
        let (pads, letters) = (Vec::with_capacity(4), vec![None; Key::ALL.len()]);
        Devices { pads, pointer: None, last: None, nudge: Vec2::ZERO, letters, revision: 0 }
    }
}

impl Devices {
    /// The most pads that one player can have. Later ones are ignored.
    const MAX_PADS: usize = 64;
    /// A mouse that moves fewer counts than this was bumped, not used.
    const BUMP: f32 = 24.0;

    /// Plugs a pad in on its first use, if there is room.
    #[inline]
    pub fn admit(&mut self, pad: Device) -> Option<Device> {
        let pad = Device::pad(pad.number());
        (self.info(pad).is_some() || self.add(pad)).then_some(pad)
    }

    #[cold]
    fn add(&mut self, pad: Device) -> bool {
        let room = self.pads.len() < Devices::MAX_PADS;
        self.pads.extend(room.then_some((pad, PadInfo::default())));
        room
    }

    pub fn plug(&mut self, pad: Device, info: PadInfo) {
        self.admit(pad);
        if let Some((_, known)) = self.pads.iter_mut().find(|(other, _)| *other == pad) {
            *known = info;
        }
    }

    pub fn unplug(&mut self, device: Device) {
        self.pads.retain(|&(pad, _)| pad != device);
        self.last.take_if(|last| *last == device);
    }

    #[inline]
    fn info(&self, pad: Device) -> Option<PadInfo> {
        self.pads.iter().find(|(other, _)| *other == pad).map(|&(_, info)| info)
    }

    #[inline]
    pub fn used(&mut self, device: Device) {
        (self.last, self.nudge) = (Some(device), Vec2::ZERO);
    }

    #[inline]
    pub fn mouse_moved(&mut self, by: Vec2) {
        self.nudge += by;
        if self.nudge.length_squared() >= Devices::BUMP * Devices::BUMP {
            self.used(Device::KEYBOARD);
        }
    }

    #[inline]
    pub fn learn(&mut self, key: Key, letter: char) {
        let lower = Some(letter.to_ascii_lowercase());
        if self.letters[key as usize] != lower && !letter.is_control() && !letter.is_whitespace() {
            self.letters[key as usize] = lower;
            self.revise();
        }
    }

    pub fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    pub fn letter_of(&self, key: Key) -> Option<char> {
        self.letters[key as usize]
    }

    /// A real control's row, and that of the other name by which bindings may know it.
    #[inline]
    pub fn rows(&self, device: Device, control: Control, letter: Option<char>) -> [u16; 2] {
        match control {
            Control::Key(key) => key_rows(key, letter),
            Control::Pad(button) => self.pad_rows(device, button),
            _ => [row_of(control), NO_ROW],
        }
    }

    #[inline(always)]
    pub fn pad_rows(&self, pad: Device, button: PadButton) -> [u16; 2] {
        let alias = match button {
            PadButton::South | PadButton::East if button == self.confirm_and_cancel(pad)[0] => {
                const { row_of(Control::Pad(PadButton::Confirm)) }
            }
            PadButton::South | PadButton::East => const { row_of(Control::Pad(PadButton::Cancel)) },
            _ => NO_ROW,
        };
        [row_of(Control::Pad(button)), alias]
    }

    /// A real control for a name that only bindings use, so that a test can press `Ctrl`.
    #[inline]
    pub fn physical(&self, device: Device, control: Control) -> Control {
        match control {
            Control::Modifier(modifier) => modifier.keys()[0].into(),
            Control::Letter(letter) => {
                Key::from_us_letter(letter.into()).map_or(control, Control::Key)
            }
            Control::Pad(PadButton::Confirm) => self.confirm_and_cancel(device)[0].into(),
            Control::Pad(PadButton::Cancel) => self.confirm_and_cancel(device)[1].into(),
            _ => control,
        }
    }

    fn confirm_and_cancel(&self, pad: Device) -> [PadButton; 2] {
        match self.info(pad).unwrap_or_default().family {
            PadFamily::Switch => [PadButton::East, PadButton::South],
            _ => [PadButton::South, PadButton::East],
        }
    }
}

/// A key's row, and that of the modifier that it is or the letter that it types.
#[inline]
pub(super) fn key_rows(key: Key, letter: Option<char>) -> [u16; 2] {
    static US_ALIASES: [u16; Key::ALL.len()] = {
        let (mut rows, mut at) = ([NO_ROW; Key::ALL.len()], 0);
        while at < rows.len() {
            match (Key::ALL[at].modifier(), Key::ALL[at].us_letter()) {
                (Some(modifier), _) => rows[at] = row_of(Control::Modifier(modifier)),
                (_, Some(letter)) => rows[at] = row_of(Control::Letter(letter as u8)),
                _ => {}
            }
            at += 1;
        }
        rows
    };
    let typed = letter.and_then(Control::letter).filter(|_| key.modifier().is_none());
    [row_of(key.into()), typed.map_or(US_ALIASES[key as usize], row_of)]
}
