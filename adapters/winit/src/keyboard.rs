//! Keys, and the ways in which systems misreport them.

use keyloom::{Event, Key};
use winit::event::KeyEvent;
use winit::keyboard::{self, NamedKey, PhysicalKey};

/// A key's press or release. Unlike winit's `KeyEvent`, a test can make one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    key: Key,
    letter: Option<char>,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Press,
    /// A press that the host's UI or an input method took.
    Taken,
    /// The key was already down when the window got the focus.
    Found,
    Release,
}

impl Stroke {
    pub(crate) fn of(event: &KeyEvent, synthetic: bool, taken: bool) -> Option<Stroke> {
        // How Windows marks the key that begins a composition, before there is any text.
        let composes = event.logical_key == keyboard::Key::Named(NamedKey::Process);
        let kind = match (event.state.is_pressed(), synthetic) {
            // These come just before the loss of focus, which must cancel what they would end.
            (false, true) => return None,
            (false, false) => Kind::Release,
            // X11 follows this with a repeat that looks fresh. The mapper ignores it as a second press.
            (true, true) => Kind::Found,
            (true, false) if event.repeat => return None,
            (true, false) if taken || composes => Kind::Taken,
            (true, false) => Kind::Press,
        };
        Some(Stroke { key: key(event.physical_key)?, letter: letter(event), kind })
    }
}

pub(crate) fn key(physical: PhysicalKey) -> Option<Key> {
    match physical {
        PhysicalKey::Code(code) => Key::from_code(code),
        PhysicalKey::Unidentified(_) => None,
    }
}

/// What the key types without modifiers.
fn letter(event: &KeyEvent) -> Option<char> {
    let plain = cfg_select! {
        any(target_os = "android", target_os = "ios", target_family = "wasm") => {
            &event.logical_key
        }
        _ => {
            &winit::platform::modifier_supplement::KeyEventExtModifierSupplement::key_without_modifiers(event)
        }
    };
    match plain {
        keyboard::Key::Character(text) => text.parse().ok(),
        keyboard::Key::Dead(accent) => *accent,
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    /// How the key went down, if the sink believes that it is down.
    held: Option<Kind>,
    /// The hardware says that this Shift key is down.
    raw_down: bool,
    /// The window has said that it is up.
    faked_up: bool,
    /// The letter last announced for it.
    letter: Option<char>,
}

#[derive(Debug)]
pub(crate) struct Keyboard {
    keys: [State; Key::ALL.len()],
    composing: bool,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { keys: [State::default(); _], composing: false }
    }
}

impl Keyboard {
    pub(crate) fn stroke(&mut self, stroke: Stroke, send: &mut impl FnMut(Event)) {
        let Stroke { key, letter, kind } = stroke;
        let state = &mut self.keys[key as usize];
        state.faked_up = kind == Kind::Release && state.raw_down;
        if kind == Kind::Release {
            if !state.faked_up {
                self.release(key, send);
            }
            return;
        }
        // winit cannot be asked for the layout, so it is learnt a key at a time.
        let letter = letter.filter(|_| key.follows_layout());
        if let Some(letter) = letter
            && state.letter.replace(letter) != Some(letter)
        {
            send(Event::layout(key, letter));
        }
        state.held.get_or_insert(kind);
        send(match letter {
            _ if kind != Kind::Press || self.composing => Event::withheld(key),
            Some(letter) => Event::down(key).types(letter),
            None => Event::down(key),
        });
    }

    fn release(&mut self, key: Key, send: &mut impl FnMut(Event)) {
        self.keys[key as usize].held = None;
        send(Event::up(key));
        // On Windows AltGr brings a false left Ctrl. winit hides its press and its release, but
        // lists it among the keys that are down when the focus arrives.
        if key == Key::AltRight && self.keys[Key::ControlLeft as usize].held == Some(Kind::Found) {
            self.release(Key::ControlLeft, send);
        }
    }

    /// With Num Lock on, Windows tells the window that Shift is up for as long as a keypad key is
    /// down. The raw key events tell the truth, and either kind may come first.
    pub(crate) fn raw_key(&mut self, key: Key, down: bool, send: &mut impl FnMut(Event)) {
        if matches!(key, Key::ShiftLeft | Key::ShiftRight) {
            let state = &mut self.keys[key as usize];
            state.raw_down = down;
            if !down && std::mem::take(&mut state.faked_up) {
                self.release(key, send);
            }
        }
    }

    /// On X11 and macOS no release arrives during a composition, so its start lets go of all keys.
    pub(crate) fn set_composing(&mut self, composing: bool, send: &mut impl FnMut(Event)) {
        if composing && !self.composing {
            for &key in Key::ALL {
                if self.keys[key as usize].held.is_some() {
                    self.release(key, send);
                }
            }
        }
        self.composing = composing;
    }

    /// The focus is gone, and the sink forgets what was held.
    pub(crate) fn forget(&mut self) {
        *self = Self::default();
    }
}

#[cfg(test)]
mod tests;
