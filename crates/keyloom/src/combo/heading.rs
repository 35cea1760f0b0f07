//! A vector as one of nine directions, numbered as on a numeric keypad: 2 is down, 5 is neutral.

use crate::Vec2;
use crate::mapper::snap;

/// The way a character faces, which decides whether a combo's `forward` is right or left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Forward is right.
    #[default]
    Right,
    /// Forward is left.
    Left,
}

/// Where a vector points, for a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Heading {
    /// Eighths of a turn anticlockwise from the right.
    pub sector: Option<u8>,
    pub facing: Facing,
}

/// The bit of a direction that follows the character, where 6 is forward.
pub(super) const fn relative(digit: u32) -> u32 {
    1 << digit
}

/// The bit of a direction on the screen, where 6 is right.
pub(super) const fn absolute(digit: u32) -> u32 {
    1 << (digit + 10)
}

pub(super) const NEUTRAL: u32 = 5;

/// By sector.
const DIGITS: [u32; 8] = [6, 9, 8, 7, 4, 1, 2, 3];

fn digit(sector: Option<u8>) -> u32 {
    sector.map_or(NEUTRAL, |sector| DIGITS[usize::from(sector) % 8])
}

/// `wants` and, if it is up, down or sideways, the diagonals beside it.
pub(super) fn with_diagonals(wants: u32) -> u32 {
    let mut wide = wants;
    for bit in [relative, absolute] {
        for sector in (0..8).step_by(2).filter(|&sector| wants == bit(DIGITS[sector])) {
            wide |= bit(DIGITS[sector + 1]) | bit(DIGITS[(sector + 7) % 8]);
        }
    }
    wide
}

impl Heading {
    /// Where it points once its vector is at `value`. Like a button's threshold, it holds on to
    /// a direction until the stick is clearly out of it.
    pub fn toward(mut self, value: Vec2) -> Heading {
        let threshold = if self.sector.is_some() { 0.375 } else { 0.5 };
        match value.length_squared() >= threshold * threshold {
            true => _ = snap(value, 8, &mut self.sector),
            false => self.sector = None,
        }
        self
    }

    /// Rightwards and upwards, each −1, 0 or 1.
    pub fn signs(self) -> [i32; 2] {
        let place = digit(self.sector).cast_signed() - 1;
        [place % 3 - 1, place / 3 - 1]
    }

    /// Its direction both ways, as steps want it.
    pub(super) fn bits(self) -> u32 {
        let seen = match self.facing {
            Facing::Right => self.sector,
            Facing::Left => self.sector.map(|sector| 12 - sector),
        };
        relative(digit(seen)) | absolute(digit(self.sector))
    }
}
