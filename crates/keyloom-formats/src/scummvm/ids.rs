//! ScummVM's hardware ids, such as `C+F5` and `JOY_LEFT_STICK_Y-`, as Keyloom's bindings.

use keyloom::{Binding, Control, Modifier};

/// In the order that they are written.
const PREFIXES: [(&str, Modifier); 4] = [
    ("C+", Modifier::Ctrl),
    ("S+", Modifier::Shift),
    ("A+", Modifier::Alt),
    ("M+", Modifier::Meta),
];

/// Each id, then Keyloom's name. Of several ids for one control, the first is written.
const IDS: &str = "BACKSPACE Backspace TAB Tab RETURN Enter PAUSE Pause ESCAPE Esc SPACE Space \
    DELETE Delete INSERT Insert HOME Home END End PAGEUP PageUp PAGEDOWN PageDown \
    UP Up DOWN Down LEFT Left RIGHT Right \
    EXCLAIM '!' QUOTEDBL '\"' HASH '#' DOLLAR '$' PERCENT '%' AMPERSAND '&' QUOTE ''' \
    LEFTPAREN '(' RIGHTPAREN ')' ASTERISK '*' PLUS '+' COMMA ',' MINUS '-' PERIOD '.' SLASH '/' \
    COLON ':' SEMICOLON ';' LESS '<' EQUALS '=' GREATER '>' QUESTION '?' AT '@' LEFTBRACKET '[' \
    BACKSLASH '\\' RIGHTBRACKET ']' CARET '^' UNDERSCORE '_' BACKQUOTE '`' \
    KP_PERIOD NumpadDecimal KP_DIVIDE NumpadDivide KP_MULTIPLY NumpadMultiply \
    KP_MINUS NumpadSubtract KP_PLUS NumpadAdd KP_ENTER NumpadEnter KP_EQUALS NumpadEqual \
    LSHIFT ShiftLeft RSHIFT ShiftRight LCTRL ControlLeft RCTRL ControlRight LALT AltLeft \
    RALT AltRight LMETA MetaLeft RMETA MetaRight CAPSLOCK CapsLock NUMLOCK NumLock \
    SCROLLOCK ScrollLock HELP Help PRINT PrintScreen MENU ContextMenu POWER Power UNDO Undo \
    SLEEP Sleep MUTE AudioVolumeMute EJECT Eject VOLUMEUP AudioVolumeUp \
    VOLUMEDOWN AudioVolumeDown MAIL LaunchMail CALCULATOR LaunchApp2 CUT Cut COPY Copy \
    PASTE Paste SELECT Select AC_SEARCH BrowserSearch AC_HOME BrowserHome AC_BACK BrowserBack \
    AC_FORWARD BrowserForward AC_STOP BrowserStop AC_REFRESH BrowserRefresh \
    AC_BOOKMARKS BrowserFavorites AUDIONEXT MediaTrackNext AUDIOPREV MediaTrackPrevious \
    AUDIOSTOP MediaStop AUDIOPLAYPAUSE MediaPlayPause AUDIOPLAY MediaPlayPause \
    AUDIOMUTE AudioVolumeMute \
    MOUSE_LEFT Mouse.Left MOUSE_RIGHT Mouse.Right MOUSE_MIDDLE Mouse.Middle \
    MOUSE_WHEEL_UP Mouse.Wheel.Up MOUSE_WHEEL_DOWN Mouse.Wheel.Down MOUSE_X1 Mouse.Back \
    MOUSE_X2 Mouse.Forward \
    JOY_A Pad.South JOY_B Pad.East JOY_X Pad.West JOY_Y Pad.North JOY_BACK Pad.Select \
    JOY_GUIDE Pad.Guide JOY_START Pad.Start JOY_LEFT_STICK Pad.LeftThumb \
    JOY_RIGHT_STICK Pad.RightThumb JOY_LEFT_SHOULDER Pad.LeftShoulder \
    JOY_RIGHT_SHOULDER Pad.RightShoulder JOY_LEFT_TRIGGER Pad.LeftTrigger \
    JOY_RIGHT_TRIGGER Pad.RightTrigger JOY_UP Pad.Dpad.Up JOY_DOWN Pad.Dpad.Down \
    JOY_LEFT Pad.Dpad.Left JOY_RIGHT Pad.Dpad.Right \
    JOY_LEFT_STICK_X- Pad.LeftStick.Left JOY_LEFT_STICK_X+ Pad.LeftStick.Right \
    JOY_LEFT_STICK_Y- Pad.LeftStick.Up JOY_LEFT_STICK_Y+ Pad.LeftStick.Down \
    JOY_RIGHT_STICK_X- Pad.RightStick.Left JOY_RIGHT_STICK_X+ Pad.RightStick.Right \
    JOY_RIGHT_STICK_Y- Pad.RightStick.Up JOY_RIGHT_STICK_Y+ Pad.RightStick.Down \
    JOY_HAT_X- Joy.Hat0.Left JOY_HAT_X+ Joy.Hat0.Right JOY_HAT_Y- Joy.Hat0.Up \
    JOY_HAT_Y+ Joy.Hat0.Down";

/// Every id, with its control.
static ALL: std::sync::LazyLock<Vec<(String, Control)>> = std::sync::LazyLock::new(|| {
    let words: Vec<_> = IDS.split(' ').collect();
    (words.as_chunks().0.iter().map(|&[id, name]| (id.to_owned(), name.to_owned())))
        .chain(('a'..='z').map(|letter| (letter.into(), format!("'{letter}'"))))
        .chain(('0'..='9').map(|digit| (digit.into(), digit.into())))
        .chain((0..=9).map(|n| (format!("KP{n}"), format!("Numpad{n}"))))
        .chain((1..=18).map(|n| (format!("F{n}"), format!("F{n}"))))
        .map(|(id, name)| (id, name.parse().expect("the table holds only Keyloom's names")))
        .collect()
});

pub(super) fn binding(mut id: &str) -> Option<Binding> {
    let mut modifiers = Vec::new();
    while let Some(&(prefix, modifier)) = PREFIXES.iter().find(|(prefix, _)| id.starts_with(prefix))
    {
        id = &id[prefix.len()..];
        modifiers.push(Control::from(modifier));
    }
    let &(_, control) = ALL.iter().find(|(known, _)| known == id)?;
    modifiers.sort_unstable();
    modifiers.dedup();
    let mut binding = Binding::from(control);
    binding.modifiers = modifiers;
    (control.is_key() || binding.modifiers.is_empty()).then_some(binding)
}

/// The id that differs from this one in letter case alone. Only a letter key's is in lower case.
pub(super) fn respelt(id: &str) -> Option<String> {
    let upper = id.to_ascii_uppercase();
    let (prefixes, last) = upper.split_at(upper.rfind('+').map_or(0, |at| at + 1));
    let letter = format!("{prefixes}{}", last.to_ascii_lowercase());
    [upper, letter].into_iter().find(|id| binding(id).is_some())
}

/// ScummVM knows keys by their letters, so a position is written as its letter in the US layout.
pub(super) fn id(binding: &Binding) -> Option<String> {
    let control = binding.source.controls().next()?;
    let letter = match control {
        Control::Key(key) => key.us_letter().and_then(Control::letter),
        Control::Letter(digit) => keyloom::Key::from_us_letter(digit.into()).map(Control::Key),
        _ => None,
    };
    let find = |wanted| ALL.iter().find(|&&(_, known)| Some(known) == wanted);
    let (name, _) = find(Some(control)).or_else(|| find(letter))?;
    let held =
        PREFIXES.iter().filter(|&&(_, modifier)| binding.modifiers.contains(&modifier.into()));
    let id: String = held.map(|&(prefix, _)| prefix).chain([name.as_str()]).collect();
    // Nothing of the binding may be lost on the way: no other modifier, direction or option.
    let mut read = self::binding(&id)?;
    read.source = control.into();
    (read == *binding).then_some(id)
}
