//! The keys that are already down when a window gains the focus.
//!
//! On X11 such a key's first repeat looks like a fresh press. winit announces these keys first, but
//! Bevy passes that on only among its raw events.

use bevy_ecs::prelude::*;
use bevy_winit::RawWinitWindowEvent;
use keyloom::Key;
use winit::{event::WindowEvent, keyboard::PhysicalKey};

/// Reads past the next gain of focus, and gives the keys that came with it.
pub(crate) fn found_keys(
    raw: &mut MessageReader<RawWinitWindowEvent>,
) -> impl Iterator<Item = Key> {
    (raw.read().map(|message| &message.event))
        .skip_while(|event| !matches!(event, WindowEvent::Focused(true)))
        .skip(1)
        .map_while(|event| match event {
            WindowEvent::KeyboardInput { event, is_synthetic: true, .. } => Some(event),
            _ => None,
        })
        .filter_map(|event| match event.physical_key {
            PhysicalKey::Code(code) if event.state.is_pressed() => Key::from_code(code),
            _ => None,
        })
}
