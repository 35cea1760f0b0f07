//! The names of controls, read and written.

use super::{Control, Dir, Key, Modifier, MouseButton, PadButton, Plane};
use crate::error::{name_of, nearest};
use crate::{Error, Result};
use alloc::{format, string::String, string::ToString};
use core::{fmt, str::FromStr};

/// Controls with a fixed name. The first name of each is the one printed.
const NAMES: &[(&str, Control)] = {
    use {
        super::Key as K, super::Modifier as Either, Control::*, MouseButton as M, PadButton as P,
    };
    &[
        ("Ctrl", Modifier(Either::Ctrl)),
        ("Shift", Modifier(Either::Shift)),
        ("Alt", Modifier(Either::Alt)),
        ("Meta", Modifier(Either::Meta)),
        ("Up", Key(K::ArrowUp)),
        ("Left", Key(K::ArrowLeft)),
        ("Down", Key(K::ArrowDown)),
        ("Right", Key(K::ArrowRight)),
        ("Esc", Key(K::Escape)),
        ("Mouse.Left", Mouse(M::Left)),
        ("Mouse.Right", Mouse(M::Right)),
        ("Mouse.Middle", Mouse(M::Middle)),
        ("Mouse.Back", Mouse(M::Back)),
        ("Mouse.Forward", Mouse(M::Forward)),
        ("Pad.South", Pad(P::South)),
        ("Pad.East", Pad(P::East)),
        ("Pad.West", Pad(P::West)),
        ("Pad.North", Pad(P::North)),
        ("Pad.Start", Pad(P::Start)),
        ("Pad.Select", Pad(P::Select)),
        ("Pad.Guide", Pad(P::Guide)),
        ("Pad.LeftShoulder", Pad(P::LeftShoulder)),
        ("Pad.RightShoulder", Pad(P::RightShoulder)),
        ("Pad.LeftThumb", Pad(P::LeftThumb)),
        ("Pad.RightThumb", Pad(P::RightThumb)),
        ("Pad.LeftTrigger", Pad(P::LeftTrigger)),
        ("Pad.RightTrigger", Pad(P::RightTrigger)),
        ("Pad.Misc", Pad(P::Misc)),
        ("Pad.Paddle1", Pad(P::Paddle1)),
        ("Pad.Paddle2", Pad(P::Paddle2)),
        ("Pad.Paddle3", Pad(P::Paddle3)),
        ("Pad.Paddle4", Pad(P::Paddle4)),
        ("Pad.Touchpad", Pad(P::Touchpad)),
        ("Pad.Confirm", Pad(P::Confirm)),
        ("Pad.Cancel", Pad(P::Cancel)),
    ]
};

/// What people also type. These are read and never printed.
const ALSO: &[(&str, Control)] = &[
    ("Control", Control::Modifier(Modifier::Ctrl)),
    ("Cmd", Control::Modifier(Modifier::Meta)),
    ("Super", Control::Modifier(Modifier::Meta)),
    ("Return", Control::Key(Key::Enter)),
    ("Del", Control::Key(Key::Delete)),
    ("PgUp", Control::Key(Key::PageUp)),
    ("PgDn", Control::Key(Key::PageDown)),
];

const PLANES: &[(&str, Plane)] = &[
    ("Pad.LeftStick", Plane::LeftStick),
    ("Pad.RightStick", Plane::RightStick),
    ("Pad.Dpad", Plane::Dpad),
    ("Mouse.Move", Plane::Mouse),
    ("Mouse.Wheel", Plane::Wheel),
    ("Pad.Gyro", Plane::Gyro),
];

const DIRS: &[(&str, Dir)] =
    &[("Up", Dir::Up), ("Left", Dir::Left), ("Down", Dir::Down), ("Right", Dir::Right)];
const SIGNS: &[(&str, Dir)] = &[("Neg", Dir::Left), ("Pos", Dir::Right)];

/// The controls that have a fixed name.
pub(super) fn fixed() -> impl Iterator<Item = Control> {
    NAMES.iter().map(|&(_, control)| control)
}

fn find<T: Copy>(name: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

fn after<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = name.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

impl Plane {
    /// Every plane.
    pub fn all() -> impl Iterator<Item = Plane> {
        (PLANES.iter().map(|&(_, plane)| plane))
            .chain((0..Plane::HATS).map(Plane::Hat))
            .chain((0..Plane::AXES).map(Plane::Axis))
    }

    pub(crate) fn named(name: &str) -> Option<Plane> {
        find(name, PLANES)
            .or_else(|| Some(Plane::Hat(after(name, "Joy.Hat")?.parse().ok()?)))
            .or_else(|| Some(Plane::Axis(after(name, "Joy.Axis")?.parse().ok()?)))
            .filter(|plane| plane.index().is_some())
    }

    fn dirs(self) -> &'static [(&'static str, Dir)] {
        if matches!(self, Plane::Axis(_)) { SIGNS } else { DIRS }
    }
}

impl Control {
    /// Every control but the letters.
    pub fn all() -> impl Iterator<Item = Control> {
        let halves = |plane: Plane| plane.dirs().iter().map(move |d| Control::Half(plane, d.1));
        (Key::ALL.iter().copied().map(Control::Key))
            .chain(fixed().filter(|c| !matches!(c, Control::Key(_))))
            .chain(Plane::all().flat_map(halves))
            .chain((0..128).map(Control::Joy))
    }

    /// The control with this name. Unlike parsing, a miss is cheap, since it suggests nothing.
    ///
    /// ```
    /// use keyloom::{Control, Key};
    ///
    /// assert_eq!(Control::named("esc"), Some(Key::Escape.into()));
    /// assert_eq!(Control::named("Escap"), None);
    /// ```
    pub fn named(name: &str) -> Option<Control> {
        let key = |name: &str| {
            let key = Key::ALL.iter().find(|key| key.variant().eq_ignore_ascii_case(name))?;
            Some(Control::Key(*key))
        };
        match *name.as_bytes() {
            [b'\'', letter, b'\''] => return Control::letter(letter.into()),
            [digit @ b'0'..=b'9'] => return Key::from_us_letter(digit.into()).map(Control::Key),
            [_] => return key(name),
            _ => {}
        }
        (find(name, NAMES).or_else(|| find(name, ALSO)))
            .or_else(|| key(after(name, "Key").filter(|rest| rest.len() == 1).unwrap_or(name)))
            .or_else(|| Some(Control::Joy(after(name, "Joy.Button")?.parse().ok()?)))
            .or_else(|| {
                let (plane, dir) = name.rsplit_once('.')?;
                let plane = Plane::named(plane)?;
                Some(Control::Half(plane, find(dir, plane.dirs())?))
            })
            .filter(|control| control.index().is_some())
    }
}

/// Why `name` is no control, with the likeliest repair.
fn unknown(name: &str) -> Error {
    let mut letters = name.trim_matches('\'').chars();
    let cause = match (letters.next(), letters.next()) {
        _ if Plane::named(name).is_some() => "has several directions; name one of them".into(),
        (Some(letter), None) if !letter.is_ascii() => {
            "is not an ASCII character; name its key by position, such as `Semicolon`".into()
        }
        (Some(letter), None) if letter.is_ascii_punctuation() => {
            match Key::from_us_letter(letter) {
                Some(key) => format!("is no name; write `{key}` for its position or `'{letter}'`"),
                None => format!("is no name; write `'{letter}'` for the key that types it"),
            }
        }
        _ => return Error::about(name, format!("unknown control `{name}`; {}", hint(name))),
    };
    Error::about(name, format!("`{name}` {cause}"))
}

fn hint(name: &str) -> String {
    let known = || {
        let controls = Control::all().map(|control| control.to_string());
        let codes = Key::ALL.iter().map(|key| key.variant().into());
        controls.chain(codes).chain(Plane::all().map(|plane| plane.to_string()))
    };
    let is_chord = name.split('-').all(|part| Control::named(part).is_some());
    let lacks_device =
        |full: &String| full.split_once('.').is_some_and(|(_, n)| n.eq_ignore_ascii_case(name));
    let meant = (is_chord.then(|| name.replace('-', "+")))
        .or_else(|| known().find(lacks_device))
        .or_else(|| nearest(name, known()));
    match (meant, after(name, "Pad.")) {
        (Some(meant), _) => format!("did you mean `{meant}`?"),
        (_, Some(_)) => "a pad's go by position, as `Pad.South` and `Pad.LeftTrigger` do".into(),
        _ => "names read like `W`, `Space`, `'z'`, `Mouse.Left` and `Pad.South`".into(),
    }
}

impl FromStr for Control {
    type Err = Error;

    fn from_str(name: &str) -> Result<Control> {
        Control::named(name.trim()).ok_or_else(|| unknown(name.trim()))
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Key> {
        match name.parse()? {
            Control::Key(key) => Ok(key),
            _ => Err(Error::about(name, format!("`{name}` is not one key's position"))),
        }
    }
}

impl FromStr for Plane {
    type Err = Error;

    fn from_str(name: &str) -> Result<Plane> {
        let known = || Plane::all().map(|plane| plane.to_string());
        Plane::named(name.trim()).ok_or_else(|| Error::unknown("stick or axis", name, known()))
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (*self, name_of(*self, NAMES)) {
            (Control::Key(key), "") => f.write_str(key.variant().trim_start_matches("Digit")),
            (Control::Letter(letter), _) => write!(f, "'{}'", char::from(letter)),
            (Control::Joy(button), _) => write!(f, "Joy.Button{button}"),
            (Control::Half(plane, dir), _) => write!(f, "{plane}.{}", name_of(dir, plane.dirs())),
            (_, name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Plane {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Plane::Hat(hat) => write!(f, "Joy.Hat{hat}"),
            Plane::Axis(axis) => write!(f, "Joy.Axis{axis}"),
            plane => f.write_str(name_of(plane, PLANES)),
        }
    }
}

macro_rules! display_as_control {
    ($($part:ty),*) => {$(
        impl fmt::Display for $part {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                Control::from(*self).fmt(f)
            }
        }
    )*};
}
display_as_control!(Key, Modifier, MouseButton, PadButton);
