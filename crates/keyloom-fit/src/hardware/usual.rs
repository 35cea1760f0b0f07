//! What players expect of each control, for devices that say nothing about their own.

use super::{Part, either_side};
use keyloom::binding::Source;
use keyloom::{Control, Dir, Key, Modifier, MouseButton, PadButton, Plane};

/// A control with the effort, class and roles that are usual for it.
pub(super) fn part(source: Source) -> Part {
    let (effort, system, roles) = match (&source, source.plane()) {
        (&Source::One(control), _) => button(control),
        (_, Some(Plane::LeftStick)) => (0, false, "move"),
        (_, Some(Plane::RightStick)) => (2, false, "look point"),
        (_, Some(Plane::Mouse)) => (2, false, "look point"),
        (_, Some(Plane::Wheel)) => (2, false, "scroll zoom next previous"),
        (_, Some(Plane::Gyro)) => (15, false, "look"),
        (_, Some(Plane::Dpad | Plane::Hat(_))) => (1, false, "navigate move"),
        _ => (3, false, ""),
    };
    let roles = roles.split_whitespace().map(String::from).collect();
    Part { source, roles, system, effort, finger: None }
}

fn button(control: Control) -> (i64, bool, &'static str) {
    use PadButton::*;
    match control {
        Control::Pad(South) => (0, false, "jump accept click"),
        Control::Pad(East) => (1, false, "cancel crouch drop"),
        Control::Pad(West) => (1, false, "fire use reload"),
        Control::Pad(North) => (2, false, "use examine inventory"),
        Control::Pad(RightTrigger) => (1, false, "fire boost"),
        Control::Pad(LeftTrigger) => (2, false, "aim brake"),
        Control::Pad(RightShoulder) => (2, false, "next dodge"),
        Control::Pad(LeftShoulder) => (3, false, "previous sprint"),
        Control::Pad(LeftThumb) => (5, false, "sprint"),
        Control::Pad(RightThumb) => (5, false, "zoom crouch"),
        Control::Pad(Start) => (3, true, "pause"),
        Control::Pad(Select) => (4, true, "popup map inventory"),
        // The system often keeps these two for itself.
        Control::Pad(Guide | Misc) => (15, true, ""),
        Control::Mouse(MouseButton::Left) => (0, false, "fire click accept"),
        Control::Mouse(MouseButton::Right) => (1, false, "aim cancel jump"),
        Control::Mouse(MouseButton::Middle) => (4, false, "popup pause"),
        Control::Mouse(_) => (3, false, ""),
        Control::Joy(0) => (0, false, "fire jump accept click"),
        Control::Joy(1) => (1, false, "cancel"),
        Control::Joy(number) => (1 + i64::from(number / 2).min(6), false, ""),
        Control::Key(key) => self::key(key),
        Control::Modifier(Modifier::Shift) => key(Key::ShiftLeft),
        _ => (4, false, ""),
    }
}

fn key(key: Key) -> (i64, bool, &'static str) {
    use Key::*;
    match key {
        Space => (0, false, "jump click"),
        Enter => (3, false, "accept"),
        Escape => (3, true, "pause cancel"),
        Tab => (3, true, "popup inventory"),
        E => (1, false, "use next"),
        F => (1, false, "fire"),
        Q => (1, false, "previous drop"),
        R => (1, false, "reload"),
        C => (1, false, "crouch"),
        ShiftLeft => (2, false, "sprint dodge"),
        I => (4, false, "inventory"),
        M => (4, false, "map"),
        F1 => (5, true, "help"),
        F5 => (5, true, "save"),
        F9 => (5, true, "load"),
        F11 => (5, true, "fullscreen"),
        F12 => (5, true, "screenshot"),
        F2 | F3 | F4 | F6 | F7 | F8 | F10 => (5, true, ""),
        Z | X | V | G | T | B => (2, false, ""),
        Digit1 | Digit2 | Digit3 | Digit4 | Digit5 => (3, false, ""),
        // Players who try to walk with these should not set anything off.
        W | A | S | D | ArrowUp | ArrowLeft | ArrowDown | ArrowRight => (7, false, ""),
        MetaLeft | MetaRight | CapsLock | NumLock | PrintScreen | Power | Sleep => (15, true, ""),
        _ if key.modifier().is_some() => (8, false, ""),
        _ if key.us_letter().is_some() => (4, false, ""),
        _ => (6, false, ""),
    }
}

/// How awkward a control is to hold as a shift, if it can be one.
pub(super) fn shift_effort(control: Control) -> Option<i64> {
    Some(match either_side(control) {
        Control::Half(..) | Control::Modifier(Modifier::Meta) => return None,
        Control::Pad(PadButton::LeftShoulder) | Control::Modifier(Modifier::Shift) => 0,
        Control::Pad(PadButton::LeftTrigger) | Control::Modifier(Modifier::Ctrl) => 1,
        Control::Mouse(MouseButton::Back | MouseButton::Right) => 1,
        Control::Pad(PadButton::Select) => 2,
        Control::Pad(PadButton::RightShoulder) => 3,
        Control::Pad(PadButton::South | PadButton::Guide) => 7,
        _ => 6,
    })
}

/// Sets of four that steer, on any device that has all four.
pub(super) fn clusters() -> impl Iterator<Item = Part> {
    use {Key::*, PadButton::*};
    let axis = |number, dir| Control::Half(Plane::Axis(number), dir);
    // Raw joysticks count y downwards.
    let raw = [axis(1, Dir::Left), axis(0, Dir::Left), axis(1, Dir::Right), axis(0, Dir::Right)];
    let sets: [([Control; 4], i64, &[&str]); 5] = [
        ([W, A, S, D].map(Into::into), 0, &["move"]),
        ([ArrowUp, ArrowLeft, ArrowDown, ArrowRight].map(Into::into), 1, &["navigate", "look"]),
        ([I, J, K, L].map(Into::into), 6, &[]),
        (raw, 0, &["move"]),
        ([North, West, South, East].map(Into::into), Part::MAKESHIFT, &[]),
    ];
    let buttons = sets.into_iter().map(|(set, effort, roles)| Part {
        effort,
        roles: roles.iter().map(|&role| role.into()).collect(),
        ..part(Source::Quad(set.map(Some)))
    });
    Plane::all().map(|plane| part(plane.into())).chain(buttons)
}

/// Pairs that players read as less and more.
pub(super) fn neighbours() -> impl Iterator<Item = [Control; 2]> {
    use {Key::*, PadButton::*};
    let pads =
        [[LeftShoulder, RightShoulder], [LeftTrigger, RightTrigger], [South, East], [West, North]];
    let keys = [
        [Q, E],
        [Z, X],
        [Minus, Equal],
        [BracketLeft, BracketRight],
        [Comma, Period],
        [PageDown, PageUp],
        [Home, End],
        [AudioVolumeDown, AudioVolumeUp],
        [MediaTrackPrevious, MediaTrackNext],
    ];
    let digits = "1234567890".chars().filter_map(Key::from_us_letter);
    let mouse =
        [[MouseButton::Back, MouseButton::Forward], [MouseButton::Left, MouseButton::Right]];
    (pads.into_iter().map(|pair| pair.map(Control::from)))
        .chain(keys.into_iter().map(|pair| pair.map(Control::from)))
        .chain(digits.clone().zip(digits.skip(1)).map(|(a, b)| [a.into(), b.into()]))
        .chain(mouse.into_iter().map(|pair| pair.map(Control::from)))
        .chain((0..127).map(|number| [Control::Joy(number), Control::Joy(number + 1)]))
}
