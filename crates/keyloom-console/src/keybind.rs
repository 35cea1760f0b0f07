//! `keybind`: the core's capture, with a command waiting for its control.

use crate::Console;
use keyloom::rebind::{Capture, CaptureOptions, Captured};
use keyloom::{Control, Key, Mapper, Result, Time};

#[derive(Debug, Default)]
pub(crate) enum Keybind {
    #[default]
    Idle,
    /// With the command text to bind.
    Waiting(Box<Capture>, String),
    /// It took this control, whose character must not be typed while it is still down.
    Took(Control),
}

impl<T> Console<T> {
    /// Suspends the mapper, and binds the next key, button or half axis to command text.
    ///
    /// Each [tick](Console::tick) listens, and the outcome goes into the log. Esc, a lost focus or
    /// ten seconds end the wait.
    ///
    /// # Errors
    /// If a command or an argument is bad, with a suggestion. It does not wait then.
    pub fn keybind(&mut self, input: &mut Mapper, text: &str) -> Result<()> {
        self.bound.compile(&self.commands, text)?;
        self.stop_waiting(input);
        let mut options = CaptureOptions::default();
        // The Enter that ran this may not have reached the mapper yet.
        (options.sweeps, options.queued) = (true, false);
        options.cancel = vec![Key::Escape.into()];
        options.timeout = Time::from_millis(10_000);
        self.keybind = Keybind::Waiting(Box::new(Capture::start(input, options)), text.into());
        self.print("Press a key or button, or move a stick or the mouse. Esc cancels.");
        Ok(())
    }

    /// Whether `keybind` is waiting for its control. A view passes no keys on then.
    pub fn is_waiting(&self) -> bool {
        matches!(self.keybind, Keybind::Waiting(..))
    }

    pub(crate) fn stop_waiting(&mut self, input: &mut Mapper) {
        if let Keybind::Waiting(mut capture, _) = std::mem::take(&mut self.keybind) {
            capture.cancel(input);
        }
    }

    #[cold]
    pub(crate) fn listen(&mut self, input: &mut Mapper) {
        self.keybind = match std::mem::take(&mut self.keybind) {
            Keybind::Waiting(mut capture, text) => match capture.update(input) {
                None => Keybind::Waiting(capture, text),
                Some(Captured::Binding(binding)) => {
                    self.bind_aloud(input, &binding, &text).unwrap_or_else(|why| self.print(why));
                    binding.source.controls().next().map_or(Keybind::Idle, Keybind::Took)
                }
                Some(Captured::Cancelled | Captured::TimedOut) => {
                    self.print("nothing was bound");
                    Keybind::Idle
                }
            },
            Keybind::Took(key) if input.held_controls().any(|(_, held)| held == key) => {
                Keybind::Took(key)
            }
            _ => Keybind::Idle,
        };
    }
}
