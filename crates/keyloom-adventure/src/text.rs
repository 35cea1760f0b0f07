//! Which printable character a press stands for. Only the host knows what a key types with Shift,
//! Caps Lock or AltGr, so that is never guessed from the key.

use keyloom::{Control, Input, Key as Position, Mapper, Modifier, Resolved};

use crate::Key;
use crate::key::{Cap, Held};

/// Pairs the host's text with the press that typed it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    /// How many of the mapper's inputs it has read.
    seen: u64,
    /// The key that went down last, while it stays down.
    press: Option<Press>,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    position: Position,
    /// What it types with no modifier.
    plain: Option<char>,
    /// It already means something, as keypad 8 does, so its text means nothing.
    taken: bool,
}

impl Text {
    /// The keys that have been typed since the last call.
    pub fn read(&mut self, mapper: &Mapper) -> impl Iterator<Item = Key> {
        let seen = std::mem::replace(&mut self.seen, mapper.device_event_count());
        mapper.device_events_since(seen).filter_map(move |input| self.follow(input, mapper))
    }

    fn follow(&mut self, input: &Resolved, mapper: &Mapper) -> Option<Key> {
        let is_last = |position| self.press.is_some_and(|press| press.position == position);
        self.press = match input.event.input {
            Input::Text(character) => return self.press?.key(character, mapper),
            // The system's repeat of a press is not a new one.
            Input::Down(Control::Key(position), plain) if !is_last(position) => Some(Press {
                position,
                plain: plain.or(position.us_letter()),
                taken: input.claimed,
            }),
            Input::Withheld(Control::Key(position)) => {
                Some(Press { position, plain: None, taken: true })
            }
            Input::Up(Control::Key(position)) if is_last(position) => None,
            Input::Focus(false) => None,
            _ => return None,
        };
        None
    }
}

impl Press {
    fn key(self, character: char, mapper: &Mapper) -> Option<Key> {
        let is_down = |control: Control| mapper.level(control) > 0.0;
        let shortcut = [Modifier::Ctrl, Modifier::Meta].map(Control::Modifier).into_iter();
        let shortcut = shortcut.chain([Position::AltLeft.into()]).any(is_down);
        if self.taken || shortcut || mapper.is_typing() {
            return None;
        }
        // The right Alt is AltGr where it changes what the key types, and Alt where it does not.
        let plain = self.plain.filter(|plain| character.to_lowercase().eq(plain.to_lowercase()));
        let Some(plain) = plain.filter(|_| is_down(Position::AltRight.into())) else {
            return Key::from_char(character).filter(|key| key.to_char().is_some());
        };
        let cap = match self.position.us_letter()? {
            _ if plain.is_ascii_alphabetic() => plain.to_ascii_lowercase(),
            us if us.is_ascii_alphabetic() && plain.is_ascii() => return None,
            us => us,
        };
        Key::all().find(|key| matches!(key.stroke(), Some((Held::Alt, Cap::Types(c))) if c == cap))
    }
}
