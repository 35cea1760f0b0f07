//! What only winit's own events tell, of the keys that Bevy passes on.
//!
//! On X11, the first repeat of a key that is down as a window gains the focus looks like a fresh
//! press. And where the system's modifiers disagree with the keys that Bevy has seen, it makes up
//! presses and releases.

use keyloom::Key;

/// One frame's worth. It is empty where winit does not run, and then every key counts as real.
#[derive(Debug, Default)]
pub(crate) struct Raw {
    /// The keys that were down at each gain of focus, which a `None` opens.
    found: Vec<Option<Key>>,
    /// Each real press or release of a modifier key.
    real: Vec<(Key, bool)>,
    modifiers_changed: bool,
}

impl Raw {
    #[cfg(feature = "winit")]
    pub fn read<'a>(
        &mut self,
        messages: impl Iterator<Item = &'a bevy_winit::RawWinitWindowEvent>,
    ) {
        use winit::{event::WindowEvent, keyboard::PhysicalKey};
        self.found.clear();
        self.real.clear();
        self.modifiers_changed = false;
        for message in messages {
            match &message.event {
                WindowEvent::Focused(true) => self.found.push(None),
                WindowEvent::ModifiersChanged(_) => self.modifiers_changed = true,
                WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                    let PhysicalKey::Code(code) = event.physical_key else { continue };
                    // Naming a key is slow, so the usual ones are passed over first.
                    let down = event.state.is_pressed();
                    if *is_synthetic && down {
                        self.found.extend(Key::from_code(code).map(Some));
                    } else if !is_synthetic && is_modifier(code) {
                        self.real.extend(Key::from_code(code).map(|key| (key, down)));
                    }
                }
                _ => {}
            }
        }
    }

    /// Takes the keys that came with the next gain of focus.
    pub fn take_found(&mut self) -> impl Iterator<Item = Key> {
        let next = self.found.iter().skip(1).position(Option::is_none);
        self.found.drain(..next.map_or(self.found.len(), |at| at + 1)).flatten()
    }

    /// Whether Bevy made this press or release up.
    pub fn is_made_up(&self, key: Key, down: bool) -> bool {
        self.modifiers_changed && key.modifier().is_some() && !self.real.contains(&(key, down))
    }
}

#[cfg(feature = "winit")]
fn is_modifier(code: winit::keyboard::KeyCode) -> bool {
    use winit::keyboard::KeyCode::*;
    matches!(
        code,
        ControlLeft
            | ControlRight
            | ShiftLeft
            | ShiftRight
            | AltLeft
            | AltRight
            | SuperLeft
            | SuperRight
    )
}
