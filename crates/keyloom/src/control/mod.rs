//! Controls: every key, button and half axis that a binding can name.

mod key;
mod names;

pub use key::Key;

use crate::Vec2;

/// A key, a button or a half axis. Its text form is what bindings and scripts write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Control {
    /// Either key of a pair: `Ctrl`.
    Modifier(Modifier),
    /// A key by position: `W`.
    Key(Key),
    /// The key that types this lower-case ASCII character in the player's layout: `'z'`.
    Letter(u8),
    /// A mouse button: `Mouse.Left`.
    Mouse(MouseButton),
    /// A pad's button or trigger: `Pad.South`.
    Pad(PadButton),
    /// A raw joystick's button, from 0 to 127: `Joy.Button3`.
    Joy(u8),
    /// One direction of a stick, d-pad, wheel or the like: `Pad.LeftStick.Up`.
    Half(Plane, Dir),
}

/// A pair of keys that a binding need not tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Modifier {
    /// Control.
    Ctrl,
    /// Shift.
    Shift,
    /// Alt, or Option on a Mac.
    Alt,
    /// The Windows key, or Command on a Mac.
    Meta,
}

impl Modifier {
    /// Its left key and its right one.
    pub const fn keys(self) -> [Key; 2] {
        match self {
            Modifier::Ctrl => [Key::ControlLeft, Key::ControlRight],
            Modifier::Shift => [Key::ShiftLeft, Key::ShiftRight],
            Modifier::Alt => [Key::AltLeft, Key::AltRight],
            Modifier::Meta => [Key::MetaLeft, Key::MetaRight],
        }
    }
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The nearer side button.
    Back,
    /// The further side button.
    Forward,
}

/// A pad's button or trigger, by position. The d-pad is [`Plane::Dpad`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// The lowest face button: Xbox A, PlayStation cross, Switch B.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// Start, Menu, Options or +.
    Start,
    /// Select, Back, View, Share or −.
    Select,
    /// The maker's button in the middle.
    Guide,
    /// The left bumper.
    LeftShoulder,
    /// The right bumper.
    RightShoulder,
    /// The left stick, pressed.
    LeftThumb,
    /// The right stick, pressed.
    RightThumb,
    /// The left trigger, a half axis.
    LeftTrigger,
    /// The right trigger, a half axis.
    RightTrigger,
    /// Share, Capture or Mute, where there is one more button.
    Misc,
    /// The upper right paddle.
    Paddle1,
    /// The upper left paddle.
    Paddle2,
    /// The lower right paddle.
    Paddle3,
    /// The lower left paddle.
    Paddle4,
    /// The touchpad, pressed.
    Touchpad,
    /// Whichever of South and East means yes on this pad. Only bindings name it.
    Confirm,
    /// Whichever of South and East means no on this pad. Only bindings name it.
    Cancel,
}

/// A control with directions, each of which is a [`Control::Half`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Plane {
    /// `Pad.LeftStick`.
    LeftStick,
    /// `Pad.RightStick`.
    RightStick,
    /// `Pad.Dpad`.
    Dpad,
    /// `Mouse.Move`, in counts.
    Mouse,
    /// `Mouse.Wheel`, in notches.
    Wheel,
    /// `Pad.Gyro`, in degrees turned: x is yaw to the right, y is pitch upwards.
    Gyro,
    /// A raw joystick's hat, from 0 to 3: `Joy.Hat0`.
    Hat(u8),
    /// A raw joystick's axis, from 0 to 31: `Joy.Axis2`. It has x alone, so its halves are
    /// [`Dir::Left`] (`.Neg`) and [`Dir::Right`] (`.Pos`).
    Axis(u8),
}

/// A direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir {
    /// +Y.
    Up,
    /// −X.
    Left,
    /// −Y.
    Down,
    /// +X.
    Right,
}

/// The two classes of device, which a player binds separately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// Pads and raw joysticks.
    Pad,
}

impl Dir {
    /// All four, in the order of `W/A/S/D`.
    pub const ALL: [Dir; 4] = [Dir::Up, Dir::Left, Dir::Down, Dir::Right];

    /// The vector of length 1 that points this way.
    #[inline]
    pub const fn unit(self) -> Vec2 {
        const UNITS: [Vec2; 4] =
            [Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0), Vec2::new(0.0, -1.0), Vec2::new(1.0, 0.0)];
        UNITS[self as usize]
    }
}

impl Plane {
    const HATS: u8 = 4;
    pub(crate) const AXES: u8 = 32;
    /// The mapper's planes: these, then one for each trigger.
    pub(crate) const COUNT: usize = 6 + Plane::HATS as usize + Plane::AXES as usize + 2;

    /// Whether it reports distances, as a mouse does, and not a position.
    #[inline]
    pub const fn is_relative(self) -> bool {
        matches!(self, Plane::Mouse | Plane::Wheel | Plane::Gyro)
    }

    /// Whether it is sprung and noisy, and so has a dead zone by default.
    pub const fn is_stick(self) -> bool {
        matches!(self, Plane::LeftStick | Plane::RightStick | Plane::Axis(_))
    }

    /// The class of device that has it.
    #[inline]
    pub const fn class(self) -> Class {
        match self {
            Plane::Mouse | Plane::Wheel => Class::Keyboard,
            _ => Class::Pad,
        }
    }

    #[inline]
    pub(crate) const fn index(self) -> Option<usize> {
        Some(match self {
            Plane::LeftStick => 0,
            Plane::RightStick => 1,
            Plane::Dpad => 2,
            Plane::Mouse => 3,
            Plane::Wheel => 4,
            Plane::Gyro => 5,
            Plane::Hat(n) if n < Plane::HATS => 6 + n as usize,
            Plane::Axis(n) if n < Plane::AXES => 6 + (Plane::HATS + n) as usize,
            _ => return None,
        })
    }
}

// The mapper's tables have a row for each control. Half axes come first, four to a plane.
pub(crate) const HALVES: usize = Plane::COUNT * 4;
const KEYS: usize = HALVES;
const MODIFIERS: usize = KEYS + Key::ALL.len();
const LETTERS: usize = MODIFIERS + 4;
const MOUSE: usize = LETTERS + 128;
const PAD: usize = MOUSE + 8;
const JOY: usize = PAD + 32;
pub(crate) const CONTROLS: usize = JOY + 128;

impl Control {
    /// The control for the key that types `letter`, if that is a printable ASCII character.
    #[inline]
    pub const fn letter(letter: char) -> Option<Control> {
        if letter.is_ascii_graphic() {
            Some(Control::Letter(letter.to_ascii_lowercase() as u8))
        } else {
            None
        }
    }

    /// The class of device that has it.
    #[inline]
    pub const fn class(self) -> Class {
        match self {
            Control::Pad(_) | Control::Joy(_) => Class::Pad,
            Control::Half(plane, _) => plane.class(),
            _ => Class::Keyboard,
        }
    }

    /// Whether it is on the keyboard.
    #[inline]
    pub const fn is_key(self) -> bool {
        matches!(self, Control::Modifier(_) | Control::Key(_) | Control::Letter(_))
    }

    /// Whether it is a half axis, as a trigger is, and so can be partly down.
    pub const fn is_half_axis(self) -> bool {
        matches!(self.index(), Some(0..HALVES))
    }

    /// The plane that it is a direction of.
    pub const fn plane(self) -> Option<Plane> {
        match self {
            Control::Half(plane, _) => Some(plane),
            _ => None,
        }
    }

    /// Its row in the mapper's tables, or `None` if no device has such a control.
    #[inline]
    pub(crate) const fn index(self) -> Option<usize> {
        Some(match self {
            Control::Key(key) => KEYS + key as usize,
            Control::Modifier(modifier) => MODIFIERS + modifier as usize,
            Control::Letter(b'A'..=b'Z') => return None,
            Control::Letter(letter @ b'!'..=b'~') => LETTERS + letter as usize,
            Control::Mouse(button) => MOUSE + button as usize,
            Control::Pad(PadButton::LeftTrigger) => HALVES - 5,
            Control::Pad(PadButton::RightTrigger) => HALVES - 1,
            Control::Pad(button) => PAD + button as usize,
            Control::Joy(button @ 0..128) => JOY + button as usize,
            Control::Half(Plane::Axis(_), Dir::Up | Dir::Down) => return None,
            Control::Half(plane, dir) => match plane.index() {
                Some(plane) => plane * 4 + dir as usize,
                None => return None,
            },
            _ => return None,
        })
    }
}

impl Control {
    /// The half axis in a row of the mapper's tables.
    pub(crate) fn half_in_row(row: usize) -> Option<Control> {
        let triggers = [PadButton::LeftTrigger, PadButton::RightTrigger].map(Control::Pad);
        let half = Plane::all().nth(row / 4).map(|plane| Control::Half(plane, Dir::ALL[row % 4]));
        half.into_iter().chain(triggers).find(|control| control.index() == Some(row))
    }

    /// The key or button in a row of the mapper's tables.
    pub(crate) fn button_in_row(row: usize) -> Option<Control> {
        match row {
            KEYS..MODIFIERS => Some(Key::ALL[row - KEYS].into()),
            LETTERS..MOUSE => Some(Control::Letter((row - LETTERS) as u8)),
            JOY..CONTROLS => Some(Control::Joy((row - JOY) as u8)),
            _ => names::fixed().find(|control| control.index() == Some(row)),
        }
    }

    /// The letter in a row of the mapper's tables.
    pub(crate) fn letter_in_row(row: usize) -> Option<char> {
        (LETTERS..MOUSE).contains(&row).then(|| char::from((row - LETTERS) as u8))
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Control {
        Control::Key(key)
    }
}

impl From<Modifier> for Control {
    fn from(modifier: Modifier) -> Control {
        Control::Modifier(modifier)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Control {
        Control::Mouse(button)
    }
}

impl From<PadButton> for Control {
    fn from(button: PadButton) -> Control {
        Control::Pad(button)
    }
}
