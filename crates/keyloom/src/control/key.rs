//! The keys of a keyboard, by position.

use super::Modifier;

macro_rules! keys {
    ($($key:ident $usage:literal $($letter:literal)?,)*) => {
        /// A key by its position, whatever the player's layout prints on it.
        ///
        /// The names are the W3C `code` names, with `W` for `KeyW`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("Usage ", $usage, ".")] $key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Key] = &[$(Key::$key),*];

            /// Its USB HID usage on the keyboard page, which is also its SDL scancode.
            ///
            /// Media keys have no such usage: they have their SDL scancode, or a number from 400.
            pub const fn usage(self) -> u16 {
                match self { $(Key::$key => $usage,)* }
            }

            /// The key with this [usage](Key::usage).
            #[inline]
            pub const fn from_usage(usage: u16) -> Option<Key> {
                match usage {
                    $($usage => Some(Key::$key),)*
                    // The key beside Enter on ISO keyboards, which systems report as Backslash.
                    50 => Some(Key::Backslash),
                    _ => None,
                }
            }

            /// The character that it types in the US layout, without Shift.
            #[inline]
            pub const fn us_letter(self) -> Option<char> {
                match self { $($(Key::$key => Some($letter),)?)* _ => None }
            }

            pub(super) const fn variant(self) -> &'static str {
                match self { $(Key::$key => stringify!($key),)* }
            }
        }
    };
}

keys! {
    A 4 'a', B 5 'b', C 6 'c', D 7 'd', E 8 'e', F 9 'f', G 10 'g', H 11 'h', I 12 'i',
    J 13 'j', K 14 'k', L 15 'l', M 16 'm', N 17 'n', O 18 'o', P 19 'p', Q 20 'q', R 21 'r',
    S 22 's', T 23 't', U 24 'u', V 25 'v', W 26 'w', X 27 'x', Y 28 'y', Z 29 'z',
    Digit1 30 '1', Digit2 31 '2', Digit3 32 '3', Digit4 33 '4', Digit5 34 '5', Digit6 35 '6',
    Digit7 36 '7', Digit8 37 '8', Digit9 38 '9', Digit0 39 '0', Enter 40, Escape 41,
    Backspace 42, Tab 43, Space 44, Minus 45 '-', Equal 46 '=', BracketLeft 47 '[',
    BracketRight 48 ']', Backslash 49 '\\', Semicolon 51 ';', Quote 52 '\'', Backquote 53 '`',
    Comma 54 ',', Period 55 '.', Slash 56 '/', CapsLock 57, F1 58, F2 59, F3 60, F4 61, F5 62,
    F6 63, F7 64, F8 65, F9 66, F10 67, F11 68, F12 69, PrintScreen 70, ScrollLock 71, Pause 72,
    Insert 73, Home 74, PageUp 75, Delete 76, End 77, PageDown 78, ArrowRight 79, ArrowLeft 80,
    ArrowDown 81, ArrowUp 82, NumLock 83, NumpadDivide 84, NumpadMultiply 85, NumpadSubtract 86,
    NumpadAdd 87, NumpadEnter 88, Numpad1 89, Numpad2 90, Numpad3 91, Numpad4 92, Numpad5 93,
    Numpad6 94, Numpad7 95, Numpad8 96, Numpad9 97, Numpad0 98, NumpadDecimal 99,
    IntlBackslash 100, ContextMenu 101, Power 102, NumpadEqual 103, F13 104, F14 105, F15 106,
    F16 107, F17 108, F18 109, F19 110, F20 111, F21 112, F22 113, F23 114, F24 115, Open 116,
    Help 117, Props 118, Select 119, Again 121, Undo 122, Cut 123, Copy 124, Paste 125,
    Find 126, AudioVolumeMute 127, AudioVolumeUp 128, AudioVolumeDown 129, NumpadComma 133,
    IntlRo 135, KanaMode 136, IntlYen 137, Convert 138, NonConvert 139, Lang1 144, Lang2 145,
    Lang3 146, Lang4 147, Lang5 148, ControlLeft 224, ShiftLeft 225, AltLeft 226, MetaLeft 227,
    ControlRight 228, ShiftRight 229, AltRight 230, MetaRight 231, Sleep 258, WakeUp 259,
    MediaTrackNext 267, MediaTrackPrevious 268, MediaStop 269, Eject 270, MediaPlayPause 271,
    MediaSelect 272, BrowserSearch 280, BrowserHome 281, BrowserBack 282, BrowserForward 283,
    BrowserStop 284, BrowserRefresh 285, BrowserFavorites 286, LaunchMail 400, LaunchApp1 401,
    LaunchApp2 402,
}

impl Key {
    /// The key for a variant of another library's enum of W3C codes, such as the `KeyCode` of winit
    /// or Bevy. It goes by the variant's name, so an adapter needs no table of keys.
    ///
    /// ```
    /// # use keyloom::Key;
    /// #[derive(Debug)]
    /// enum KeyCode { KeyW, SuperLeft, Hyper }
    ///
    /// assert_eq!(Key::from_code(KeyCode::KeyW), Some(Key::W));
    /// assert_eq!(Key::from_code(KeyCode::SuperLeft), Some(Key::MetaLeft));
    /// assert_eq!(Key::from_code(KeyCode::Hyper), None);
    /// ```
    #[cfg(feature = "std")]
    pub fn from_code(code: impl core::fmt::Debug) -> Option<Key> {
        use std::io::{Cursor, Write};
        let mut name = Cursor::new([b' '; 32]);
        write!(name, "{code:?}").ok()?;
        match str::from_utf8(name.get_ref()).ok()?.trim_end() {
            "SuperLeft" => Some(Key::MetaLeft),
            "SuperRight" => Some(Key::MetaRight),
            name => name.parse().ok(),
        }
    }

    /// The key that types `letter` in the US layout.
    pub fn from_us_letter(letter: char) -> Option<Key> {
        Key::ALL.iter().copied().find(|key| key.us_letter() == Some(letter.to_ascii_lowercase()))
    }

    /// Whether the layout decides what it types. The keypad's digits and Space are not such keys.
    pub const fn follows_layout(self) -> bool {
        self.us_letter().is_some()
            || matches!(self, Key::IntlBackslash | Key::IntlRo | Key::IntlYen)
    }

    /// The modifier that it is one side of.
    #[inline]
    pub const fn modifier(self) -> Option<Modifier> {
        match self {
            Key::ControlLeft | Key::ControlRight => Some(Modifier::Ctrl),
            Key::ShiftLeft | Key::ShiftRight => Some(Modifier::Shift),
            Key::AltLeft | Key::AltRight => Some(Modifier::Alt),
            Key::MetaLeft | Key::MetaRight => Some(Modifier::Meta),
            _ => None,
        }
    }
}
