//! Unity's control paths, such as `<Gamepad>/leftStick/x`, as Keyloom's sources.

use keyloom::binding::Source;
use keyloom::{Binding, Control, Error, Result};

/// Unity's names in lower case, with the Keyloom binding that each is.
type Names = &'static [(&'static str, &'static str)];

/// The keys whose names are not the W3C's.
const KEYBOARD: Names = &[
    ("leftarrow", "Left"),
    ("rightarrow", "Right"),
    ("uparrow", "Up"),
    ("downarrow", "Down"),
    ("leftshift", "ShiftLeft"),
    ("rightshift", "ShiftRight"),
    ("leftctrl", "ControlLeft"),
    ("rightctrl", "ControlRight"),
    ("leftalt", "AltLeft"),
    ("rightalt altgr", "AltRight"),
    ("leftmeta leftwindows leftapple leftcommand", "MetaLeft"),
    ("rightmeta rightwindows rightapple rightcommand", "MetaRight"),
    ("leftbracket", "BracketLeft"),
    ("rightbracket", "BracketRight"),
    ("equals", "Equal"),
    ("numpadplus", "NumpadAdd"),
    ("numpadminus", "NumpadSubtract"),
    ("numpadperiod", "NumpadDecimal"),
    ("numpadequals", "NumpadEqual"),
    ("oem1", "IntlBackslash"),
];

const MOUSE: Names = &[
    ("leftbutton press", "Mouse.Left"),
    ("rightbutton", "Mouse.Right"),
    ("middlebutton", "Mouse.Middle"),
    ("backbutton", "Mouse.Back"),
    ("forwardbutton", "Mouse.Forward"),
    ("delta", "Mouse.Move"),
    ("scroll", "Mouse.Wheel"),
];

/// The controls whose names are not Keyloom's.
const GAMEPAD: Names = &[
    ("buttonsouth a cross", "Pad.South"),
    ("buttoneast b circle", "Pad.East"),
    ("buttonwest x square", "Pad.West"),
    ("buttonnorth y triangle", "Pad.North"),
    ("leftstickpress", "Pad.LeftThumb"),
    ("rightstickpress", "Pad.RightThumb"),
    ("lefttriggerbutton", "Pad.LeftTrigger"),
    ("righttriggerbutton", "Pad.RightTrigger"),
    ("touchpadbutton", "Pad.Touchpad"),
    ("systembutton home", "Pad.Guide"),
];

/// Nintendo's letters are on other buttons.
const SWITCH: Names =
    &[("b", "Pad.South"), ("a", "Pad.East"), ("y", "Pad.West"), ("x", "Pad.North")];

const JOYSTICK: Names = &[
    ("trigger", "Joy.Button0"),
    ("stick", "Joy.Axis1.Neg/Joy.Axis0.Neg/Joy.Axis1.Pos/Joy.Axis0.Pos"),
    ("hat hatswitch", "Joy.Hat0"),
];

/// What `*/{Usage}` finds on a keyboard, a mouse and a pad.
const USAGES: Names = &[
    ("{submit}", "Enter, Pad.South"),
    ("{cancel}", "Esc, Pad.East"),
    ("{back}", "Esc, Mouse.Back, Pad.East"),
    ("{menu}", "Pad.Start"),
    ("{primaryaction}", "Mouse.Left, Pad.South"),
    ("{secondaryaction}", "Mouse.Right, Pad.West"),
    ("{primary2dmotion}", "Pad.LeftStick"),
    ("{secondary2dmotion}", "Mouse.Move, Pad.RightStick"),
    ("{hatswitch}", "Pad.Dpad"),
];

fn find(table: Names, name: &str) -> Option<String> {
    let known = table.iter().find(|(names, _)| names.split(' ').any(|known| known == name));
    known.map(|&(_, binding)| binding.into())
}

/// Whether the path is where a pointer is, which is state and not an action.
pub(super) fn is_position(path: &str) -> bool {
    path.to_ascii_lowercase().split('/').any(|part| part == "position")
}

/// The sources that a path matches.
pub(super) fn sources(path: &str) -> Result<Vec<Source>> {
    let lower = path.trim().to_ascii_lowercase();
    let (device, control) = lower.trim_start_matches('/').split_once('/').unwrap_or((&lower, ""));
    // A key by its letter may be `#(/)`.
    let whole = control.starts_with("#(");
    let (name, part) = control.split_once('/').filter(|_| !whole).unwrap_or((control, ""));
    let layout = device.trim_start_matches('<').split('>').next().unwrap_or_default();
    let word = name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let pad = || find(GAMEPAD, name).or_else(|| word.then(|| format!("Pad.{name}")));
    let is_pad = layout.contains("gamepad") || layout.starts_with("xinput");
    // A usage under a layout finds that device's control alone.
    let usage = |test: fn(&str) -> bool| {
        find(USAGES, name)?.split(", ").find(|control| test(control)).map(String::from)
    };
    let text = match layout {
        "" => return Err(Error::new("it names no control")),
        "*" => find(USAGES, name),
        "keyboard" if name.starts_with('{') => usage(|control| !control.contains('.')),
        "mouse" if name.starts_with('{') => usage(|control| control.starts_with("Mouse.")),
        _ if is_pad && name.starts_with('{') => usage(|control| control.starts_with("Pad.")),
        "keyboard" => match *name.as_bytes() {
            [b'#', b'(', letter, b')'] => Control::letter(letter.into()).map(|c| c.to_string()),
            _ => find(KEYBOARD, name).or_else(|| word.then(|| name.into())),
        },
        "mouse" | "pointer" if name == "position" => {
            return Err(Error::new("the pointer's position is read from the mapper"));
        }
        "mouse" | "pointer" => find(MOUSE, name),
        // Unity makes a joystick of any device that it does not know, whatever that is called.
        _ if layout == "joystick" || layout.starts_with("hid::") => {
            find(JOYSTICK, name).or_else(|| {
                let number = name.strip_prefix("button")?.parse::<u8>().ok()?.checked_sub(1)?;
                Some(format!("Joy.Button{number}"))
            })
        }
        _ if layout.starts_with("switchpro") => find(SWITCH, name).or_else(pad),
        _ if is_pad => pad(),
        _ => return Err(Error::new("Keyloom does not read this kind of device")),
    };
    let bindings = text.and_then(|text| Binding::parse_list(&text).ok());
    (bindings.filter(|bindings| !bindings.is_empty()))
        .and_then(|all| all.into_iter().map(|binding| narrow(binding.source, part)).collect())
        .ok_or_else(|| Error::new("Keyloom has no such control"))
}

/// One axis or direction of a stick or the like.
fn narrow(source: Source, part: &str) -> Option<Source> {
    let Source::Quad([up, left, down, right]) = source else {
        return part.is_empty().then_some(source);
    };
    match part {
        "" => Some(source),
        "x" => Some(Source::Pair([left, right])),
        "y" => Some(Source::Pair([down, up])),
        "up" => up.map(Source::One),
        "left" => left.map(Source::One),
        "down" => down.map(Source::One),
        "right" => right.map(Source::One),
        _ => None,
    }
}
