//! Godot's numbers for keys, buttons and axes, as Keyloom's names for them.

use keyloom::{Control, Dir, Key, PadButton, Plane};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    Three,
    Four,
}

/// Runs of special keys, each by the offset of its first. `-` is a key that Keyloom lacks.
type Runs = &'static [(u32, &'static str)];

const SHARED: Runs = &[
    (1, "Esc Tab - Backspace Enter NumpadEnter Insert Delete Pause PrintScreen PrintScreen -"),
    (13, "Home End Left Up Right Down PageUp PageDown Shift Ctrl Meta Alt"),
    (25, "CapsLock NumLock ScrollLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16"),
    (129, "NumpadMultiply NumpadDivide NumpadSubtract NumpadDecimal NumpadAdd"),
    (134, "Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9"),
];
const MEDIA: &str = "BrowserBack BrowserForward BrowserStop BrowserRefresh AudioVolumeDown \
    AudioVolumeMute AudioVolumeUp - - - - - MediaPlayPause MediaStop MediaTrackPrevious \
    MediaTrackNext - BrowserHome BrowserFavorites BrowserSearch Sleep - LaunchMail MediaSelect";
const ONLY_3: Runs = &[(44, "MetaLeft MetaRight ContextMenu - - Help"), (64, MEDIA)];
const ONLY_4: Runs =
    &[(44, "F17 F18 F19 F20 F21 F22 F23 F24"), (66, "ContextMenu - - Help"), (72, MEDIA)];

const MOUSE: &str = "- Left Right Middle Wheel.Up Wheel.Down Wheel.Left Wheel.Right Back Forward";
const PAD_3: &str = "South East West North LeftShoulder RightShoulder LeftTrigger RightTrigger \
    LeftThumb RightThumb Select Start Dpad.Up Dpad.Down Dpad.Left Dpad.Right Guide Misc \
    Paddle1 Paddle2 Paddle3 Paddle4 Touchpad";
const PAD_4: &str = "South East West North Select Guide Start LeftThumb RightThumb LeftShoulder \
    RightShoulder Dpad.Up Dpad.Down Dpad.Left Dpad.Right Misc \
    Paddle1 Paddle2 Paddle3 Paddle4 Touchpad";

fn nth(prefix: &str, names: &str, n: u32) -> Option<Control> {
    let name = names.split(' ').nth(n as usize).filter(|&name| name != "-")?;
    Control::named(&format!("{prefix}{name}"))
}

/// The version whose range of special keys `code` is in, and its offset there.
pub(super) fn special(code: u32) -> Option<(Version, u32)> {
    let from = |bit: u32| code.checked_sub(1 << bit).filter(|&offset| offset < 256);
    (from(24).map(|offset| (Version::Three, offset)))
        .or(from(22).map(|offset| (Version::Four, offset)))
}

pub(super) fn key(code: u32, physical: bool) -> Option<Control> {
    if let Some((version, offset)) = special(code) {
        let mut runs = SHARED.iter().chain(if version == Version::Three { ONLY_3 } else { ONLY_4 });
        return runs.find_map(|&(first, names)| nth("", names, offset.checked_sub(first)?));
    }
    match char::from_u32(code)? {
        ' ' => Some(Key::Space.into()),
        // The number row types no digits on AZERTY, so digits go by position.
        c if physical || c.is_ascii_digit() => Key::from_us_letter(c).map(Control::Key),
        c => Control::letter(c),
    }
}

pub(super) fn mouse_button(index: u32) -> Option<Control> {
    nth("Mouse.", MOUSE, index)
}

pub(super) fn pad_button(index: u32, version: Version) -> Option<Control> {
    nth("Pad.", if version == Version::Three { PAD_3 } else { PAD_4 }, index)
}

pub(super) fn pad_axis(axis: u32, positive: bool, version: Version) -> Option<Control> {
    let stick = if axis < 2 { Plane::LeftStick } else { Plane::RightStick };
    Some(match (axis, positive, version) {
        (0 | 2, false, _) => Control::Half(stick, Dir::Left),
        (0 | 2, true, _) => Control::Half(stick, Dir::Right),
        (1 | 3, false, _) => Control::Half(stick, Dir::Up),
        (1 | 3, true, _) => Control::Half(stick, Dir::Down),
        (6, true, Version::Three) | (4, true, Version::Four) => PadButton::LeftTrigger.into(),
        (7, true, Version::Three) | (5, true, Version::Four) => PadButton::RightTrigger.into(),
        _ => return None,
    })
}
