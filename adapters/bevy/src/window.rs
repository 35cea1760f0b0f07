//! The keyboard, the mouse and focus.

use crate::raw::Raw;
use bevy_app::App;
use bevy_ecs::{message::MessageCursor, prelude::*, system::SystemParam};
use bevy_input::keyboard::{self, KeyCode, KeyboardInput};
use bevy_input::mouse::{
    self, MouseButtonInput, MouseMotion, MouseScrollPixelsPerLine, MouseScrollUnit, MouseWheel,
};
use bevy_platform::collections::HashMap;
use bevy_window::{Ime, WindowEvent, WindowFocused};
use keyloom::{Event, Input, Key, Modifier, MouseButton, Plane, Vec2};
use std::mem::{self, Discriminant};

#[derive(SystemParam)]
pub(crate) struct WindowMessages<'w, 's> {
    /// All input in its true order. Bevy's UI takes the mouse from here alone, too.
    ordered: MessageReader<'w, 's, WindowEvent>,
    /// The keys again. A test or an on-screen keyboard may write only here, and a UI may empty it.
    keys: Res<'w, Messages<KeyboardInput>>,
    next_key: Local<'s, MessageCursor<KeyboardInput>>,
    notch: Res<'w, MouseScrollPixelsPerLine>,
    #[cfg(feature = "winit")]
    raw: MessageReader<'w, 's, bevy_winit::RawWinitWindowEvent>,
}

/// For apps that have no window or input plugin.
pub(crate) fn add_messages(app: &mut App) {
    app.add_message::<WindowEvent>().add_message::<KeyboardInput>();
    app.init_resource::<MouseScrollPixelsPerLine>();
    #[cfg(feature = "winit")]
    app.add_message::<bevy_winit::RawWinitWindowEvent>();
}

/// What must be remembered to translate the events of all windows.
#[derive(Debug, Default)]
pub(crate) struct Window {
    pub ui_has_mouse: bool,
    pub ui_has_keyboard: bool,
    pub blurred: bool,
    focused: Option<Entity>,
    composing: bool,
    raw: Raw,
    /// The key of each code that has come.
    codes: HashMap<Discriminant<KeyCode>, Option<Key>>,
    keys: Keys,
    /// The press of each mouse button that is down.
    buttons: Vec<(MouseButton, Event)>,
    pointer: Option<Event>,
}

#[derive(Debug)]
struct Keys([KeyState; Key::ALL.len()]);

#[derive(Clone, Copy, Debug, Default)]
struct KeyState {
    down: bool,
    withheld: bool,
    /// What it types without modifiers.
    letter: Option<char>,
}

impl Default for Keys {
    fn default() -> Keys {
        Keys([KeyState::default(); _])
    }
}

impl KeyState {
    fn press(self, key: Key) -> Event {
        match self.letter {
            _ if self.withheld => Event::withheld(key),
            Some(letter) => Event::down(key).types(letter),
            None => Event::down(key),
        }
    }
}

impl Window {
    /// The events that would put the keys, the buttons and the pointer where they are.
    pub fn standing(&self) -> impl Iterator<Item = Event> {
        let keys = Key::ALL.iter().zip(self.keys.0).flat_map(|(&key, state)| {
            let layout = state.letter.map(|letter| Event::layout(key, letter));
            layout.into_iter().chain(state.down.then(|| state.press(key)))
        });
        keys.chain(self.buttons.iter().map(|&(_, press)| press)).chain(self.pointer)
    }

    pub fn read(&mut self, messages: &mut WindowMessages, out: &mut Vec<Event>) {
        #[cfg(feature = "winit")]
        self.raw.read(messages.raw.read());
        let (keys, next_key) = (&*messages.keys, &mut *messages.next_key);
        for event in messages.ordered.read() {
            match event {
                WindowEvent::KeyboardInput(m) => {
                    // As a rule it is among the keys too, where others may stand before it.
                    match next_key.clone().read(keys).position(|copy| copy == m) {
                        Some(at) => next_key.read(keys).take(at + 1).for_each(|m| self.key(m, out)),
                        None => self.key(m, out),
                    }
                }
                WindowEvent::MouseButtonInput(m) => self.click(m, out),
                WindowEvent::MouseMotion(m) => mouse_move(m, out),
                WindowEvent::MouseWheel(m) => self.scroll(m, *messages.notch, out),
                WindowEvent::CursorMoved(moved) => {
                    self.pointer = Some(Event::pointer(moved.position.x, moved.position.y));
                    out.extend(self.pointer);
                }
                WindowEvent::WindowFocused(message) => {
                    self.focus(message, out);
                    if message.focused {
                        for key in self.raw.take_found() {
                            let state = &mut self.keys.0[key as usize];
                            (state.down, state.withheld) = (true, true);
                            out.push(state.press(key));
                        }
                    }
                }
                WindowEvent::Ime(Ime::Preedit { value, .. }) => {
                    self.compose(!value.is_empty(), out)
                }
                WindowEvent::Ime(Ime::Commit { .. } | Ime::Disabled { .. }) => {
                    self.compose(false, out);
                }
                // Bevy's made-up releases follow. Focus has usually gone before, and cancelled what
                // they would end, but not if it went to another of the game's windows.
                WindowEvent::KeyboardFocusLost(_) if self.focused.is_some() => self.refocus(out),
                _ => {}
            }
        }
        next_key.read(keys).for_each(|message| self.key(message, out));
    }

    /// One window may gain the focus before the other loses it, and a closed one never loses it.
    #[cold]
    fn focus(&mut self, &WindowFocused { window, focused }: &WindowFocused, out: &mut Vec<Event>) {
        match (focused, self.focused.is_some_and(|other| other != window)) {
            (true, true) => self.refocus(out),
            (true, false) => out.push(Event::focus(true)),
            (false, true) => return,
            (false, false) => self.blur(out),
        }
        (self.focused, self.blurred) = (focused.then_some(window), !focused);
    }

    fn blur(&mut self, out: &mut Vec<Event>) {
        self.keys.0.iter_mut().for_each(|state| state.down = false);
        self.buttons.clear();
        self.composing = false;
        out.push(Event::focus(false));
    }

    #[cold]
    fn refocus(&mut self, out: &mut Vec<Event>) {
        self.blur(out);
        out.push(Event::focus(true));
    }

    fn key(&mut self, message: &KeyboardInput, out: &mut Vec<Event>) {
        let code = message.key_code;
        let known = self.codes.get(&mem::discriminant(&code)).copied();
        let key = known.unwrap_or_else(|| self.learn_code(code));
        let Some(key) = key.filter(|_| !message.repeat) else { return };
        let made_up = self.raw.is_made_up(key, message.state.is_pressed());
        if !message.state.is_pressed() {
            // Bevy takes AltGr, or a swapped modifier, for one whose release it missed.
            if made_up && !is_usual_modifier(key, &message.logical_key) {
                return;
            }
            self.keys.0[key as usize].down = false;
            return out.push(Event::up(key));
        }
        let typed = match &message.logical_key {
            keyboard::Key::Character(text) => text.parse().ok(),
            keyboard::Key::Dead(accent) => *accent,
            _ => None,
        };
        if let Some(typed) = typed.filter(|&c| Some(c) != self.keys.0[key as usize].letter) {
            self.learn_letter(key, typed, out);
        }
        // `Process` is how Windows marks the key that begins a composition.
        let composes = self.composing || matches!(message.logical_key, keyboard::Key::Process);
        let state = &mut self.keys.0[key as usize];
        (state.down, state.withheld) = (true, composes || made_up || self.ui_has_keyboard);
        out.push(state.press(key));
        if let Some(text) = message.text.as_ref().filter(|_| !state.withheld) {
            out.extend(text.chars().filter(|c| !c.is_control()).map(Event::text));
        }
    }

    #[cold]
    fn learn_code(&mut self, code: KeyCode) -> Option<Key> {
        *self.codes.entry(mem::discriminant(&code)).or_insert(Key::from_code(code))
    }

    /// Notes what a key types without modifiers, if that can be told from what it typed with them.
    #[cold]
    fn learn_letter(&mut self, key: Key, typed: char, out: &mut Vec<Event>) {
        let down = |keys: [Key; 2]| keys.iter().any(|&key| self.keys.0[key as usize].down);
        let altered = down([Key::AltLeft, Key::AltRight])
            || down([Key::ShiftLeft, Key::ShiftRight]) && !typed.is_uppercase();
        if let Some(plain) =
            typed.to_lowercase().next().filter(|_| !altered && key.follows_layout())
            && self.keys.0[key as usize].letter.replace(plain) != Some(plain)
        {
            out.push(Event::layout(key, plain));
        }
    }

    /// On X11 and macOS no release arrives during a composition, so its start lets go of all keys.
    #[cold]
    fn compose(&mut self, composing: bool, out: &mut Vec<Event>) {
        if composing && !self.composing {
            for (&key, state) in Key::ALL.iter().zip(&mut self.keys.0) {
                out.extend(mem::take(&mut state.down).then(|| Event::up(key)));
            }
        }
        self.composing = composing;
    }

    fn click(&mut self, message: &MouseButtonInput, out: &mut Vec<Event>) {
        let button = match message.button {
            mouse::MouseButton::Left => MouseButton::Left,
            mouse::MouseButton::Right => MouseButton::Right,
            mouse::MouseButton::Middle => MouseButton::Middle,
            mouse::MouseButton::Back => MouseButton::Back,
            mouse::MouseButton::Forward => MouseButton::Forward,
            mouse::MouseButton::Other(_) => return,
        };
        self.buttons.retain(|&(held, _)| held != button);
        if !message.state.is_pressed() {
            return out.push(Event::up(button));
        }
        let press = if self.ui_has_mouse { Event::withheld(button) } else { Event::down(button) };
        self.buttons.push((button, press));
        out.push(press);
    }

    fn scroll(&self, wheel: &MouseWheel, pixels: MouseScrollPixelsPerLine, out: &mut Vec<Event>) {
        let [x, y] = [-wheel.x, wheel.y].map(|by| match wheel.unit {
            MouseScrollUnit::Line => by,
            MouseScrollUnit::Pixel => by / pixels,
        });
        if !self.ui_has_mouse {
            out.push(Event::moved(Plane::Wheel, x, y));
        }
    }
}

/// Whether a modifier key means what its position says.
fn is_usual_modifier(key: Key, meaning: &keyboard::Key) -> bool {
    matches!(
        (key.modifier(), meaning),
        (Some(Modifier::Ctrl), keyboard::Key::Control)
            | (Some(Modifier::Shift), keyboard::Key::Shift)
            | (Some(Modifier::Alt), keyboard::Key::Alt)
            | (Some(Modifier::Meta), keyboard::Key::Super)
    )
}

/// Moves that follow each other are added up here, once, and not by every player.
fn mouse_move(&MouseMotion { delta }: &MouseMotion, out: &mut Vec<Event>) {
    match out.last_mut() {
        _ if !delta.is_finite() => {}
        Some(Event { input: Input::Move(Plane::Mouse, sum), .. }) => {
            *sum += Vec2::new(delta.x, -delta.y);
        }
        _ => out.push(Event::moved(Plane::Mouse, delta.x, -delta.y)),
    }
}
