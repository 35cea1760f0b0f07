//! What a player's keys type, and which of their pad's buttons says yes.

use crate::{Control, Key, Mapper, PadButton, PadFamily};

/// The letter and digit rows of common layouts, key for key. One press can reveal which is in use.
const KNOWN: [&str; 5] = [
    "1234567890qwertyuiop[]asdfghjkl;'zxcvbnm,./",
    "&é\"'(-è_çàazertyuiop^$qsdfghjklmùwxcvbn,;:!",
    // Only the letters of QWERTZ are the same in every country.
    "1234567890qwertzuiop[]asdfghjkl;'yxcvbnm,./",
    "1234567890',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "1234567890qwfpgjluy;[]arstdhneio'zxcvbkm,./",
];

/// What a player's keys type, and whose conventions their pad follows.
///
/// It decides whether `'z'` and `W`, or `Pad.Confirm` and `Pad.South`, are one control, and what
/// prompts call them. The default is a US keyboard and a generic pad.
///
/// ```
/// use keyloom::{PadFamily, Key, Layout};
///
/// let azerty = Layout::new([(Key::Q, 'a')], PadFamily::Generic);
/// assert_eq!(azerty.letter(Key::W), Some('z'));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    letters: [Option<char>; Key::ALL.len()],
    family: PadFamily,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout::new([], PadFamily::Generic)
    }
}

impl Layout {
    /// The layout in which the `seen` keys type these characters.
    ///
    /// The other keys are taken from whichever of QWERTY, AZERTY, QWERTZ, Dvorak and Colemak
    /// agrees best with them.
    pub fn new(seen: impl IntoIterator<Item = (Key, char)>, family: PadFamily) -> Layout {
        let mut letters = [None; Key::ALL.len()];
        for (key, letter) in seen.into_iter().filter(|(key, _)| key.us_letter().is_some()) {
            letters[key as usize] = letter.to_lowercase().next();
        }
        let keys =
            |row: &'static str| KNOWN[0].chars().filter_map(Key::from_us_letter).zip(row.chars());
        let agreement =
            |row| keys(row).filter(|&(key, c)| letters[key as usize] == Some(c)).count();
        // Of equals `max_by_key` gives the last, and that must be QWERTY.
        let best = KNOWN.into_iter().rev().max_by_key(|&row| agreement(row)).unwrap_or_default();
        for (key, guess) in keys(best) {
            letters[key as usize].get_or_insert(guess);
        }
        for &key in Key::ALL {
            letters[key as usize] = letters[key as usize].or(key.us_letter());
        }
        Layout { letters, family }
    }

    /// The character that a key types, in lower case.
    pub fn letter(&self, key: Key) -> Option<char> {
        self.letters[key as usize]
    }

    /// Whose conventions the pad follows.
    pub fn family(&self) -> PadFamily {
        self.family
    }

    /// The key or button that a letter, `Pad.Confirm` or `Pad.Cancel` stands for.
    ///
    /// Any other control, and a letter that no key types, comes back as it is.
    pub fn resolve(&self, control: Control) -> Control {
        match (control, self.family == PadFamily::Switch) {
            (Control::Letter(letter), _) => self.key_for(letter.into()).map_or(control, Into::into),
            (Control::Pad(PadButton::Confirm), false) | (Control::Pad(PadButton::Cancel), true) => {
                PadButton::South.into()
            }
            (Control::Pad(PadButton::Confirm | PadButton::Cancel), _) => PadButton::East.into(),
            _ => control,
        }
    }

    /// Whether one press can be both controls.
    pub(crate) fn overlap(&self, a: Control, b: Control) -> bool {
        match (self.resolve(a), self.resolve(b)) {
            (Control::Modifier(either), Control::Key(key))
            | (Control::Key(key), Control::Modifier(either)) => key.modifier() == Some(either),
            (a, b) => a == b,
        }
    }

    fn key_for(&self, letter: char) -> Option<Key> {
        // A key that is known to type it comes before one that is only assumed to.
        let typing = Key::ALL.iter().copied().filter(|&key| self.letter(key) == Some(letter));
        typing.min_by_key(|key| key.us_letter() == Some(letter)).or_else(|| {
            Key::from_us_letter(letter)
                .filter(|&key| self.letter(key).is_some_and(|typed| !typed.is_ascii()))
        })
    }
}

impl Mapper {
    /// The player's keyboard layout as far as it is known, and the family of the pad that they
    /// last used, or else of their first.
    pub fn layout(&self) -> Layout {
        let seen = Key::ALL.iter().filter_map(|&key| Some((key, self.letter_of(key)?)));
        Layout::new(seen, self.family())
    }

    pub(crate) fn family(&self) -> PadFamily {
        let last = self.pads().iter().find(|(pad, _)| Some(*pad) == self.last_device());
        last.or(self.pads().first()).map_or(PadFamily::Generic, |(_, info)| info.family)
    }
}
