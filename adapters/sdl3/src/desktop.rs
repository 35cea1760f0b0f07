//! The keyboard and its text, the mouse and the focus.

use crate::ffi;
use keyloom::{Control, Event, Key, MouseButton, Plane};
use sdl3::event::{Event as Sdl, WindowEvent};
use sdl3::keyboard::Scancode;
use sdl3::mouse;
use sdl3::sys::events::SDL_EVENT_KEYMAP_CHANGED;

/// A key held when the focus arrives shows up as a fresh press at its next repeat, within this
/// many nanoseconds. No player reacts so soon.
const FIRST_REPEAT: u64 = 100_000_000;

#[derive(Debug, Default)]
pub(crate) struct Desktop {
    focused: bool,
    /// When the focus came, until the first key after it. Only one key repeats.
    focused_at: Option<u64>,
    composing: bool,
}

impl Desktop {
    pub(crate) fn event(&mut self, event: &Sdl, taken: bool, send: &mut impl FnMut(Event)) {
        match *event {
            Sdl::KeyDown { scancode, repeat: false, timestamp, window_id, .. } => {
                let Some(key) = key(scancode) else { return };
                let held = self
                    .focused_at
                    .take()
                    .is_some_and(|at| timestamp.saturating_sub(at) < FIRST_REPEAT);
                // SDL does not report the end of a composition that the game cuts short.
                self.composing = self.composing && ffi::takes_text(window_id);
                let down = press(key, taken || held || self.composing);
                send(letter(key).map_or(down, |letter| down.types(letter)));
            }
            // SDL lets go of every key before it reports a lost focus, which must cancel what they
            // would end. Those releases have no hardware code.
            Sdl::KeyUp { raw: 0, .. } if self.focused && ffi::is_losing_focus() => {}
            Sdl::KeyUp { scancode, .. } => key(scancode).map(Event::up).into_iter().for_each(send),
            Sdl::TextEditing { ref text, .. } => self.composing = !text.is_empty(),
            Sdl::TextInput { ref text, .. } => {
                self.composing = false;
                text.chars().filter(|c| !taken && !c.is_control()).map(Event::text).for_each(send);
            }
            Sdl::Window { win_event: WindowEvent::FocusGained, timestamp, .. } => {
                (self.focused, self.focused_at) = (true, Some(timestamp));
                send(Event::focus(true));
                send_layout(send);
            }
            Sdl::Window { win_event: WindowEvent::FocusLost, .. } => {
                *self = Desktop::default();
                send(Event::focus(false));
            }
            Sdl::Unknown { type_, .. } if type_ == SDL_EVENT_KEYMAP_CHANGED.0 => send_layout(send),
            Sdl::MouseButtonDown { mouse_btn, .. } => {
                button(mouse_btn).map(|button| press(button, taken)).into_iter().for_each(send);
            }
            Sdl::MouseButtonUp { mouse_btn, .. } => {
                button(mouse_btn).map(Event::up).into_iter().for_each(send);
            }
            Sdl::MouseMotion { x, y, xrel, yrel, .. } => {
                send(Event::pointer(x, y));
                if (xrel, yrel) != (0.0, 0.0) {
                    send(Event::moved(Plane::Mouse, xrel, -yrel));
                }
            }
            Sdl::MouseWheel { x, y, .. } if !taken => send(Event::moved(Plane::Wheel, x, y)),
            _ => {}
        }
    }
}

pub(crate) fn press(control: impl Into<Control>, taken: bool) -> Event {
    if taken { Event::withheld(control) } else { Event::down(control) }
}

fn key(scancode: Option<Scancode>) -> Option<Key> {
    Key::from_usage(scancode? as u16)
}

fn letter(key: Key) -> Option<char> {
    key.follows_layout().then(|| ffi::letter(key))?
}

fn send_layout(send: &mut impl FnMut(Event)) {
    Key::ALL.iter().filter_map(|&key| Some(Event::layout(key, letter(key)?))).for_each(send);
}

fn button(button: mouse::MouseButton) -> Option<MouseButton> {
    match button {
        mouse::MouseButton::Unknown => None,
        mouse::MouseButton::Left => Some(MouseButton::Left),
        mouse::MouseButton::Middle => Some(MouseButton::Middle),
        mouse::MouseButton::Right => Some(MouseButton::Right),
        mouse::MouseButton::X1 => Some(MouseButton::Back),
        mouse::MouseButton::X2 => Some(MouseButton::Forward),
    }
}
