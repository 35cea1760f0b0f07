//! The codes that a PC's BIOS gave to keys, and the binding that stands for each.

use std::fmt;

use crate::Direction;

/// A key with its modifiers, or a joystick button, as AGI numbers them. It prints as a menu shows
/// it: `F5`, `Ctrl+S`, `Alt+Z`, `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u8, u8);

impl Key {
    /// Backspace, or Ctrl+H.
    pub const BACKSPACE: Self = Self(8, 0);
    /// Tab, or Ctrl+I.
    pub const TAB: Self = Self(9, 0);
    /// Enter, or Ctrl+M.
    pub const ENTER: Self = Self(13, 0);
    /// Esc.
    pub const ESC: Self = Self(27, 0);
    /// Insert.
    pub const INSERT: Self = Self(0, 82);
    /// Delete.
    pub const DELETE: Self = Self(0, 83);
    /// The first joystick button.
    pub const JOYSTICK_1: Self = Self(1, 1);
    /// The second joystick button.
    pub const JOYSTICK_2: Self = Self(1, 2);
    /// A double-click of the first joystick button.
    pub const JOYSTICK_1_DOUBLE: Self = Self(1, 3);
    /// A double-click of the second joystick button.
    pub const JOYSTICK_2_DOUBLE: Self = Self(1, 4);

    /// The key that AGI's `set.key` means by a pair: ASCII `a` if `b` is 0, scan code `b` if `a` is
    /// 0, or a joystick button for `(1, 1)` to `(1, 4)`. Any other pair names no key.
    pub fn from_pair(a: u8, b: u8) -> Option<Self> {
        Some(Self(a, b)).filter(|key| key.stroke().is_some())
    }

    /// The key that types an ASCII character.
    pub fn from_char(character: char) -> Option<Self> {
        Self::from_pair(u8::try_from(character).ok()?, 0)
    }

    /// The pair that names it.
    pub const fn pair(self) -> (u8, u8) {
        (self.0, self.1)
    }

    /// The printable character that it types.
    pub fn to_char(self) -> Option<char> {
        matches!(self, Self(b' '..=b'~', 0)).then_some(char::from(self.0))
    }

    /// Whether it is a joystick button, clicked once or twice.
    pub const fn is_joystick(self) -> bool {
        matches!(self, Self(1, 1..=4))
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let typed = (0..=u8::MAX).flat_map(|code| [(code, 0), (0, code)]);
        typed.chain((1..=4).map(|button| (1, button))).filter_map(|(a, b)| Self::from_pair(a, b))
    }

    pub(crate) const fn of_direction(direction: Direction) -> Self {
        Self(0, [76, 72, 73, 77, 81, 80, 79, 75, 71][direction as usize])
    }

    pub(crate) fn direction(self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| Self::of_direction(direction) == self)
    }

    /// The double-click of a joystick button.
    pub(crate) fn twice(self) -> Option<Self> {
        matches!(self, Self(1, 1..=2)).then(|| Self(1, self.1 + 2))
    }

    /// What is pressed to give this code.
    pub(crate) fn stroke(self) -> Option<(Held, Cap)> {
        let row =
            |keys: &[u8], first: u8| Cap::Types(char::from(keys[usize::from(self.1 - first)]));
        let way = |direction| (Held::Ctrl, Cap::Direction(direction));
        Some(match self {
            Self::BACKSPACE => (Held::Nothing, Cap::Named("Backspace")),
            Self::TAB => (Held::Nothing, Cap::Named("Tab")),
            Self::ENTER => (Held::Nothing, Cap::Named("Enter")),
            Self::ESC => (Held::Nothing, Cap::Named("Esc")),
            Self(b' ', 0) => (Held::Nothing, Cap::Named("Space")),
            Self(a @ 1..=26, 0) => (Held::Ctrl, Cap::Types(char::from(b'a' + a - 1))),
            Self(a @ 28..=31, 0) => {
                (Held::Ctrl, Cap::Types(['\\', ']', '6', '-'][usize::from(a - 28)]))
            }
            Self(a @ b'!'..=b'~', 0) => (Held::Nothing, Cap::Types(char::from(a))),
            Self(0, 15) => (Held::Shift, Cap::Named("Tab")),
            Self(0, 16..=25) => (Held::Alt, row(b"qwertyuiop", 16)),
            Self(0, 30..=38) => (Held::Alt, row(b"asdfghjkl", 30)),
            Self(0, 44..=50) => (Held::Alt, row(b"zxcvbnm", 44)),
            Self(0, 120..=131) => (Held::Alt, row(b"1234567890-=", 120)),
            Self(0, b @ 59..=68) => (Held::Nothing, Cap::Function(b - 58)),
            Self(0, b @ 84..=93) => (Held::Shift, Cap::Function(b - 83)),
            Self(0, b @ 94..=103) => (Held::Ctrl, Cap::Function(b - 93)),
            Self(0, b @ 104..=113) => (Held::Alt, Cap::Function(b - 103)),
            Self::INSERT => (Held::Nothing, Cap::Named("Insert")),
            Self::DELETE => (Held::Nothing, Cap::Named("Delete")),
            Self(0, 115) => way(Direction::Left),
            Self(0, 116) => way(Direction::Right),
            Self(0, 117) => way(Direction::DownLeft),
            Self(0, 118) => way(Direction::DownRight),
            Self(0, 119) => way(Direction::UpLeft),
            Self(0, 132) => way(Direction::UpRight),
            Self(1, b @ 1..=4) => {
                (Held::Nothing, Cap::Joystick { button: 2 - b % 2, double: b > 2 })
            }
            _ => (Held::Nothing, Cap::Direction(self.direction()?)),
        })
    }
}

/// The modifier that is part of a code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Held {
    Nothing,
    Shift,
    Ctrl,
    Alt,
}

/// The key that is part of a code.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cap {
    Types(char),
    Named(&'static str),
    Function(u8),
    Direction(Direction),
    Joystick { button: u8, double: bool },
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DIRECTIONS: [&str; 9] =
            ["Keypad 5", "Up", "PgUp", "Right", "PgDn", "Down", "End", "Left", "Home"];
        let (held, cap) = self.stroke().ok_or(fmt::Error)?;
        if held != Held::Nothing {
            write!(f, "{held:?}+")?;
        }
        match cap {
            Cap::Types(letter) if held == Held::Nothing => write!(f, "{letter}"),
            Cap::Types(letter) => write!(f, "{}", letter.to_ascii_uppercase()),
            Cap::Named(name) => f.write_str(name),
            Cap::Function(number) => write!(f, "F{number}"),
            Cap::Direction(direction) => f.write_str(DIRECTIONS[direction as usize]),
            Cap::Joystick { button, double: false } => write!(f, "Joystick {button}"),
            Cap::Joystick { button, double: true } => write!(f, "Joystick {button} twice"),
        }
    }
}
