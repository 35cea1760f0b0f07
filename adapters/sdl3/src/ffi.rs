//! The calls that the `sdl3` crate does not wrap. An adapter is not `Send` and keeps SDL alive, so
//! all are made on SDL's own thread while it is running.
#![allow(unsafe_code)]

use keyloom::Key;
use sdl3::joystick::Joystick;
use sdl3::sys::{events, joystick, keyboard, keycode, scancode, timer, video};
use std::ffi::CStr;

/// The clock of events' timestamps.
pub(crate) fn nanoseconds() -> u64 {
    // SAFETY: it has no preconditions.
    unsafe { timer::SDL_GetTicksNS() }
}

/// Whether the keyboard's focus is gone, or a loss of it waits in the queue.
pub(crate) fn is_losing_focus() -> bool {
    // SAFETY: both only read SDL's state.
    unsafe {
        keyboard::SDL_GetKeyboardFocus().is_null()
            || events::SDL_HasEvent(events::SDL_EVENT_WINDOW_FOCUS_LOST.0)
    }
}

/// Whether the game has started text input in this window.
pub(crate) fn takes_text(window: u32) -> bool {
    // SAFETY: SDL checks the id, and the window that it gives, which may be null.
    unsafe {
        keyboard::SDL_TextInputActive(video::SDL_GetWindowFromID(video::SDL_WindowID(window)))
    }
}

/// What a key types without modifiers. The crate's `Keycode` has only ASCII.
pub(crate) fn letter(key: Key) -> Option<char> {
    let scancode = scancode::SDL_Scancode(key.usage().into());
    // SAFETY: SDL checks the scancode's range.
    let code = unsafe { keyboard::SDL_GetKeyFromScancode(scancode, keycode::SDL_KMOD_NONE, false) };
    char::from_u32(code.0).filter(|letter| !letter.is_control())
}

/// The USB vendor and product, and the serial number or else nothing.
pub(crate) fn identity(stick: &Joystick) -> (u16, u16, String) {
    // SAFETY: the joystick is open. The serial is null or a C string, which is copied at once.
    unsafe {
        let serial = joystick::SDL_GetJoystickSerial(stick.raw());
        let serial = (!serial.is_null()).then(|| CStr::from_ptr(serial).to_string_lossy().into());
        let vendor = joystick::SDL_GetJoystickVendor(stick.raw());
        (vendor, joystick::SDL_GetJoystickProduct(stick.raw()), serial.unwrap_or_default())
    }
}
