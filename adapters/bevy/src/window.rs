//! The keyboard, the mouse and focus.

use crate::devices::up_to;
use bevy_app::App;
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_input::keyboard::{self, KeyCode, KeyboardInput};
use bevy_input::mouse::{self, MouseButtonInput, MouseMotion, MouseScrollUnit, MouseWheel};
use bevy_platform::collections::HashMap;
use bevy_window::{Ime, WindowEvent, WindowFocused};
use keyloom::{Event, Input, Key, Modifier, MouseButton, Plane, Vec2};

#[derive(SystemParam)]
pub(crate) struct WindowMessages<'w, 's> {
    ordered: MessageReader<'w, 's, WindowEvent>,
    focus: MessageReader<'w, 's, WindowFocused>,
    keys: MessageReader<'w, 's, KeyboardInput>,
    buttons: MessageReader<'w, 's, MouseButtonInput>,
    motion: MessageReader<'w, 's, MouseMotion>,
    wheel: MessageReader<'w, 's, MouseWheel>,
}

/// For apps that have no window or input plugin.
pub(crate) fn add_messages(app: &mut App) {
    app.add_message::<WindowEvent>()
        .add_message::<WindowFocused>()
        .add_message::<KeyboardInput>()
        .add_message::<MouseButtonInput>()
        .add_message::<MouseMotion>()
        .add_message::<MouseWheel>();
}

/// What must be remembered to translate the events of all windows.
#[derive(Debug, Default)]
pub(crate) struct Window {
    /// Each code that has come, with its key and what that types without modifiers.
    keys: HashMap<KeyCode, Option<(Key, Option<char>)>>,
    held: Vec<Key>,
    composing: bool,
    focused: Option<Entity>,
}

impl Window {
    pub fn read(&mut self, messages: &mut WindowMessages, out: &mut Vec<Event>) {
        let WindowMessages { ordered, focus, keys, buttons, motion, wheel } = messages;
        for event in ordered.read() {
            match event {
                WindowEvent::WindowFocused(m) => up_to(focus, m).for_each(|m| self.focus(m, out)),
                WindowEvent::KeyboardInput(m) => up_to(keys, m).for_each(|m| self.key(m, out)),
                WindowEvent::MouseButtonInput(m) => out.extend(up_to(buttons, m).flat_map(click)),
                WindowEvent::MouseMotion(m) => up_to(motion, m).for_each(|m| mouse_move(m, out)),
                WindowEvent::MouseWheel(m) => out.extend(up_to(wheel, m).map(scroll)),
                WindowEvent::CursorMoved(m) => out.push(Event::pointer(m.position.x, m.position.y)),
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
        focus.read().for_each(|message| self.focus(message, out));
        keys.read().for_each(|message| self.key(message, out));
        out.extend(buttons.read().flat_map(click));
        motion.read().for_each(|message| mouse_move(message, out));
        out.extend(wheel.read().map(scroll));
    }

    /// One window may gain the focus before the other loses it, and a closed one never loses it.
    fn focus(&mut self, &WindowFocused { window, focused }: &WindowFocused, out: &mut Vec<Event>) {
        match (focused, self.focused.is_some_and(|other| other != window)) {
            (true, true) => self.refocus(out),
            (true, false) => out.push(Event::focus(true)),
            (false, true) => return,
            (false, false) => self.blur(out),
        }
        self.focused = focused.then_some(window);
    }

    fn blur(&mut self, out: &mut Vec<Event>) {
        self.held.clear();
        self.composing = false;
        out.push(Event::focus(false));
    }

    fn refocus(&mut self, out: &mut Vec<Event>) {
        self.blur(out);
        out.push(Event::focus(true));
    }

    fn key(&mut self, message: &KeyboardInput, out: &mut Vec<Event>) {
        let code = message.key_code;
        let known = self.keys.entry(code).or_insert_with(|| Some((Key::from_code(code)?, None)));
        let Some((key, letter)) = known.as_mut().filter(|_| !message.repeat) else { return };
        self.held.retain(|held| held != key);
        if !message.state.is_pressed() {
            return out.push(Event::up(*key));
        }
        if key.follows_layout()
            && let Some(plain) = plain_letter(&message.logical_key, &self.held)
            && letter.replace(plain) != Some(plain)
        {
            out.push(Event::layout(*key, plain));
        }
        self.held.push(*key);
        // `Process` is how Windows marks the key that begins a composition.
        let composes = self.composing || message.logical_key == keyboard::Key::Process;
        out.push(match *letter {
            _ if composes => Event::withheld(*key),
            Some(letter) => Event::down(*key).types(letter),
            None => Event::down(*key),
        });
    }

    /// On X11 and macOS no release arrives during a composition, so its start lets go of all keys.
    fn compose(&mut self, composing: bool, out: &mut Vec<Event>) {
        if composing && !self.composing {
            out.extend(self.held.drain(..).map(Event::up));
        }
        self.composing = composing;
    }
}

/// What a key types without modifiers, if that can be told. Bevy says only what it types with them.
fn plain_letter(logical: &keyboard::Key, held: &[Key]) -> Option<char> {
    let typed: char = match logical {
        keyboard::Key::Character(text) => text.parse().ok()?,
        keyboard::Key::Dead(accent) => (*accent)?,
        _ => return None,
    };
    let alters = |key: &Key| match key.modifier() {
        Some(Modifier::Alt) => true,
        Some(Modifier::Shift) => !typed.is_uppercase(),
        _ => false,
    };
    typed.to_lowercase().next().filter(|_| !held.iter().any(alters))
}

fn click(message: &MouseButtonInput) -> Option<Event> {
    let button = match message.button {
        mouse::MouseButton::Left => MouseButton::Left,
        mouse::MouseButton::Right => MouseButton::Right,
        mouse::MouseButton::Middle => MouseButton::Middle,
        mouse::MouseButton::Back => MouseButton::Back,
        mouse::MouseButton::Forward => MouseButton::Forward,
        mouse::MouseButton::Other(_) => return None,
    };
    Some(if message.state.is_pressed() { Event::down(button) } else { Event::up(button) })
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

fn scroll(message: &MouseWheel) -> Event {
    let notch = match message.unit {
        MouseScrollUnit::Line => 1.0,
        MouseScrollUnit::Pixel => MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    };
    Event::moved(Plane::Wheel, -message.x / notch, message.y / notch)
}
