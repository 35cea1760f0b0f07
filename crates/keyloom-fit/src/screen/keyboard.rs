//! A keyboard on the screen, for devices that have none.

use super::navigator::{Nav, Navigator};
use crate::Hardware;
use keyloom::{Binding, Key, Mapper};
use std::fmt;

/// Each row of characters, without and with shift. Every row is as long, so columns line up.
const ROWS: [[&str; 2]; 4] = [
    ["1234567890-", "!@#$%^&*()_"],
    ["qwertyuiop=", "QWERTYUIOP+"],
    ["asdfghjkl;'", "ASDFGHJKL:\""],
    ["zxcvbnm,./\\", "ZXCVBNM<>?|"],
];
const LAST_ROW: [Cap; 5] =
    [Cap::Shift, Cap::Character(' '), Cap::Backspace, Cap::Enter, Cap::Close];

/// One key of the on-screen keyboard. It prints as its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cap {
    /// Types this.
    Character(char),
    /// Shifts the next character.
    Shift,
    /// Rubs out the last one.
    Backspace,
    /// Types Enter, and closes the keyboard.
    Enter,
    /// Closes it, and types nothing.
    Close,
}

impl fmt::Display for Cap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Cap::Character(' ') => f.write_str("Space"),
            Cap::Character(character) => character.fmt(f),
            other => write!(f, "{other:?}"),
        }
    }
}

/// A key that the player typed on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stroke {
    /// The key of a US keyboard that would have done it.
    pub key: Key,
    /// Whether that would have needed Shift.
    pub shift: bool,
    /// What it types. Enter and Backspace type nothing.
    pub character: Option<char>,
}

/// An on-screen keyboard, worked by any device. Its keys bypass mapping.
///
/// Call [`update`](ScreenKeyboard::update) once after each [`Mapper::update`], whether it is open or
/// not, and draw the [`rows`](ScreenKeyboard::rows) while it is. The mapper is suspended meanwhile.
#[derive(Clone, Debug)]
pub struct ScreenKeyboard {
    navigator: Navigator,
    shifted: bool,
    row: usize,
    /// In the long rows' columns, so that passing through the short one keeps its place.
    column: usize,
    text: String,
}

impl ScreenKeyboard {
    const COLUMNS: usize = ROWS[0][0].len();

    /// A closed keyboard for this device.
    pub fn new(hardware: &Hardware) -> ScreenKeyboard {
        let navigator = Navigator::new(hardware, None, &[]);
        ScreenKeyboard { navigator, shifted: false, row: 1, column: 0, text: String::new() }
    }

    /// Opens it to edit `text`, unless the mapper is suspended already.
    pub fn open(&mut self, input: &mut Mapper, text: &str) {
        if self.navigator.set_open(input, true) {
            (self.text, self.shifted) = (text.into(), false);
        }
    }

    /// Closes it. Do this before dropping it, or the mapper stays suspended.
    pub fn close(&mut self, input: &mut Mapper) {
        self.navigator.set_open(input, false);
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.navigator.is_open()
    }

    /// Follows the last frame's input, and returns what was typed in it.
    pub fn update(&mut self, input: &mut Mapper) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        while let Some(nav) = self.navigator.next(input) {
            let ((row, at), rows) = (self.selected(), ROWS.len() + 1);
            let (above, below, last) = ((row + rows - 1) % rows, (row + 1) % rows, length(row) - 1);
            match nav {
                _ if !self.is_open() => {}
                Nav::Up => self.row = above,
                Nav::Down => self.row = below,
                Nav::Previous if at == 0 => self.select(above, usize::MAX),
                Nav::Next if at == last => self.select(below, 0),
                Nav::Left | Nav::Previous => self.select(row, at.checked_sub(1).unwrap_or(last)),
                Nav::Right | Nav::Next => self.select(row, (at + 1) % (last + 1)),
                Nav::Choose => strokes.extend(self.choose(input)),
                Nav::Erase => strokes.extend(self.press(Cap::Backspace, input)),
                Nav::Back | Nav::Toggle => self.close(input),
            }
        }
        strokes
    }

    /// The text so far. It stays after the keyboard closes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the next character is shifted.
    pub fn is_shifted(&self) -> bool {
        self.shifted
    }

    /// The keys, row by row. Draw every row at one width.
    pub fn rows(&self) -> Vec<Vec<Cap>> {
        let rows =
            ROWS.iter().map(|row| row[usize::from(self.shifted)].chars().map(Cap::Character));
        rows.map(Vec::from_iter).chain([LAST_ROW.into()]).collect()
    }

    /// The selected key's row, and its position there.
    pub fn selected(&self) -> (usize, usize) {
        (self.row, self.column * length(self.row) / ScreenKeyboard::COLUMNS)
    }

    /// Selects a key, as a pointer does.
    pub fn select(&mut self, row: usize, position: usize) {
        self.row = row.min(ROWS.len());
        let length = length(self.row);
        self.column = (2 * position.min(length - 1) + 1) * ScreenKeyboard::COLUMNS / (2 * length);
    }

    /// Presses the selected key, and returns what that typed. Does nothing while it is closed.
    pub fn choose(&mut self, input: &mut Mapper) -> Option<Stroke> {
        let (row, at) = self.selected();
        self.is_open().then(|| self.press(self.rows()[row][at], input))?
    }

    /// The control that does this while it is open, for a line of hints.
    pub fn binding(&self, nav: Nav) -> Option<&Binding> {
        self.navigator.binding(nav)
    }

    fn press(&mut self, cap: Cap, input: &mut Mapper) -> Option<Stroke> {
        let silent = |key| Some(Stroke { key, shift: false, character: None });
        match cap {
            Cap::Character(character) => {
                let shift = std::mem::take(&mut self.shifted) && character != ' ';
                let mut keys =
                    ROWS.iter().flat_map(|[plain, upper]| plain.chars().zip(upper.chars()));
                let plain = keys.find(|&(plain, upper)| plain == character || upper == character);
                let key = plain.and_then(|(plain, _)| Key::from_us_letter(plain));
                self.text.push(character);
                Some(Stroke { key: key.unwrap_or(Key::Space), shift, character: Some(character) })
            }
            Cap::Shift => {
                self.shifted = !self.shifted;
                None
            }
            Cap::Backspace => {
                self.text.pop();
                silent(Key::Backspace)
            }
            Cap::Enter | Cap::Close => {
                self.close(input);
                silent(Key::Enter).filter(|_| cap == Cap::Enter)
            }
        }
    }
}

fn length(row: usize) -> usize {
    if row < ROWS.len() { ScreenKeyboard::COLUMNS } else { LAST_ROW.len() }
}
