//! Orxonox's names for controls, as a translation onto the core's.

use keyloom::binding::Source;
use keyloom::{Binding, Control, Dir, Error, Key, Plane, Result};

/// The core's name for each key that Orxonox calls something else, then the name of 2015, then
/// older ones.
const KEYS: &str = "Esc Escape, Backspace Back, Enter Return, Equal Equals, Quote Apostrophe, \
    BracketLeft LeftBracket LBracket, BracketRight RightBracket RBracket, Backquote Grave, \
    IntlBackslash LessThan OEM_102, ShiftLeft LeftShift LShift, ShiftRight RightShift RShift, \
    ControlLeft LeftControl LControl, ControlRight RightControl RControl, AltLeft LeftAlt LMenu, \
    AltRight RightAlt RMenu, MetaLeft LeftWindows LWin, MetaRight RightWindows RWin, \
    ContextMenu Apps, CapsLock CapsLock Capital, ScrollLock ScrollLock Scroll, Up UP, \
    PrintScreen SystemRequest SysRq, PageDown PageDown PgDown, NumpadAdd NumpadAdd Add, \
    NumpadSubtract NumpadSubtract Subtract, NumpadDecimal NumpadPeriod Decimal, \
    NumpadEqual NumpadEquals, NumpadMultiply Multiply, NumpadDivide Divide, KanaMode Kana, \
    NumpadComma NumpadComma ABNT_C2, IntlRo ABNT_C1, NonConvert NoConvert, IntlYen Yen, \
    MediaTrackPrevious PreviousTrack PrevTrack, MediaTrackNext NextTrack, \
    MediaPlayPause PlayPause, AudioVolumeMute Mute, AudioVolumeDown VolumeDown, \
    AudioVolumeUp VolumeUp, LaunchApp2 Calculator, LaunchMail Mail, LaunchApp1 MyComputer, \
    WakeUp Wake, BrowserHome WebHome, BrowserSearch WebSearch, BrowserFavorites WebFavorites, \
    BrowserRefresh WebRefresh, BrowserStop WebStop, BrowserForward WebForward, BrowserBack WebBack";

/// The same for the mouse.
const MOUSE: &str = "Mouse.Left Left, Mouse.Right Right, Mouse.Middle Middle, \
    Mouse.Back Button3, Mouse.Forward Button4, \
    Mouse.Wheel.Up Wheel1Up Wheel1Pos, Mouse.Wheel.Down Wheel1Down Wheel1Neg, \
    Mouse.Wheel.Right Wheel2Up Wheel2Pos, Mouse.Wheel.Left Wheel2Down Wheel2Neg, \
    Mouse.Move.Left XNeg, Mouse.Move.Right XPos, Mouse.Move.Down YNeg, Mouse.Move.Up YPos";

/// In the order of [`Dir::ALL`].
const COMPASS: [&str; 4] = ["North", "West", "South", "East"];
/// Sliders are numbered after a joystick's other axes.
const FIRST_SLIDER: u8 = 16;

fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.split(", ").filter_map(|row| row.split_once(' '))
}

fn ours<'a>(table: &'a str, name: &str) -> Option<&'a str> {
    let has = |theirs: &str| theirs.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    rows(table).find(|(_, theirs)| has(theirs)).map(|(ours, _)| ours)
}

fn theirs<'a>(table: &'a str, name: &str) -> Option<&'a str> {
    rows(table).find(|&(ours, _)| ours == name)?.1.split(' ').next()
}

/// The core's spelling of a lower-case Orxonox name.
fn translate(name: &str, section: &str) -> Option<String> {
    let in_joystick_section = section.starts_with("joystick");
    if let Some(key) = name.strip_prefix("key") {
        return Some(ours(KEYS, key).unwrap_or(key.trim_start_matches("numrow")).into());
    }
    if let Some(mouse) = ours(MOUSE, name.strip_prefix("mouse").unwrap_or(name))
        && !in_joystick_section
        && (section != "keys" || !matches!(name, "left" | "right"))
    {
        return Some(mouse.into());
    }
    // The names of 2008 start with `Joy`, and count axes and hats from 1.
    let old = name.strip_prefix("joy");
    let (kind, rest) = old.unwrap_or(name).split_at(old.unwrap_or(name).find(char::is_numeric)?);
    let end = rest.trim_start_matches(char::is_numeric);
    let number: u8 = rest[..rest.len() - end.len()].parse().ok()?;
    let counted = number.checked_sub(old.is_some().into());
    Some(match kind {
        // The mouse's buttons have one digit, and a joystick's two.
        "button" if old.is_some() || in_joystick_section || rest.len() == 2 => {
            format!("Joy.Button{number}{end}")
        }
        "axis" => format!("Joy.Axis{}.{end}", counted?),
        "slider" => format!("Joy.Axis{}.{end}", number.checked_add(FIRST_SLIDER)?),
        "pov" => {
            let dir = COMPASS.iter().position(|point| point.eq_ignore_ascii_case(end))?;
            Control::Half(Plane::Hat(counted?), Dir::ALL[dir]).to_string()
        }
        _ => return None,
    })
}

fn orxonox(name: &str, section: &str) -> Option<Binding> {
    // Only its start matters, and this is done for every line.
    let section = &section[..section.floor_char_boundary("joystick".len())];
    let name = translate(&name.to_ascii_lowercase(), &section.to_ascii_lowercase())?;
    Control::named(&name).map(Binding::from)
}

/// One control of the core's, with any modifiers.
pub(crate) fn plain(binding: Binding) -> Result<Binding> {
    let mut plain = Binding::from(binding.source.clone());
    plain.modifiers.clone_from(&binding.modifiers);
    if !matches!(plain.source, Source::One(_)) || plain != binding {
        let hint = "name one key, button or half axis, such as `Ctrl+S` or `Pad.LeftStick.Up`";
        return Err(Error::new(format!("a command cannot be bound to `{binding}`: {hint}")));
    }
    plain.check(keyloom::map::Kind::Button).map(|()| plain)
}

/// A name in a file, where `Left` is the mouse's button except under `[Keys]`.
pub(crate) fn in_file(name: &str, section: &str) -> Option<Binding> {
    // Parsing a name that is unknown would work out a suggestion, which is slow.
    let known = |part: &str| Control::named(part.trim()).is_some();
    let chord = || name.replace("'+'", "'a'").split('+').all(known).then(|| typed(name).ok())?;
    let named = || Control::named(name).map(Binding::from);
    orxonox(name, section).or_else(named).or_else(|| orxonox(name, "")).or_else(chord)
}

/// A name from the player or the game, where `Left` is the arrow key.
pub(crate) fn typed(name: &str) -> Result<Binding> {
    match name.parse() {
        Ok(binding) => plain(binding),
        Err(_) if name.to_ascii_lowercase().starts_with("key") => {
            let known = Key::ALL.iter().map(|&key| written(&Control::Key(key).into(), false).1);
            orxonox(name, "").ok_or_else(|| Error::unknown("key", name, known))
        }
        Err(error) => orxonox(name, "").ok_or(error),
    }
}

/// The start of the name of a binding's section, and its name in a file with or without sections.
pub(crate) fn written(binding: &Binding, sections: bool) -> (&'static str, String) {
    let name = binding.to_string();
    let sign = |dir| if dir == Dir::Left { "Neg" } else { "Pos" };
    let (Source::One(control), []) = (&binding.source, &binding.modifiers[..]) else {
        return ("Keys", name);
    };
    match (*control, theirs(MOUSE, &name)) {
        (_, Some(mouse)) if !sections => ("", format!("Mouse{mouse}")),
        (Control::Half(Plane::Mouse, _), Some(mouse)) => ("MouseAxes", mouse.into()),
        (_, Some(mouse)) => ("MouseButtons", mouse.into()),
        (Control::Key(_), _) if name.parse::<u8>().is_ok() => ("Keys", format!("KeyNumRow{name}")),
        (Control::Key(_), _) => ("Keys", format!("Key{}", theirs(KEYS, &name).unwrap_or(&name))),
        (Control::Joy(n), _) if sections => ("JoyStickButtons_", format!("Button{n:02}")),
        (Control::Half(Plane::Hat(n), dir), _) if sections => {
            ("JoyStickButtons_", format!("POV{n}{}", COMPASS[dir as usize]))
        }
        (Control::Half(Plane::Axis(n), dir), _) if sections => match n.checked_sub(FIRST_SLIDER) {
            None => ("JoyStickAxes_", format!("Axis{n:02}{}", sign(dir))),
            Some(slider) => ("JoyStickAxes_", format!("Slider{slider}{}", sign(dir))),
        },
        _ => ("Keys", name),
    }
}
