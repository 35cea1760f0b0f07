//! What the game's handler is given.

use crate::prompt::Prompt;
use keyloom::Mapper;
use std::fmt::Display;

/// One run of a command.
#[derive(Debug)]
#[non_exhaustive]
pub struct Call<'a, T> {
    /// The value that was made when its text was bound or typed.
    pub command: &'a T,
    /// Why it runs.
    pub cause: Cause,
    /// For a continuous command, the sum of its bindings' positions, from −1 to 1. For a binary
    /// one, its `Scale` while its control is down, and 0 once that is up.
    pub position: f32,
    /// For a continuous command, the sum of how far its bindings moved in this tick. A held key
    /// moves 1 a second. For a binary one, 0.
    pub movement: f32,
    /// The mapper, so that a command can switch contexts.
    pub input: &'a mut Mapper,
    pub(crate) prompt: &'a mut Prompt,
}

/// Why a command runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// It was typed at the console.
    Typed,
    /// Its control went down.
    Press,
    /// A tick passed while its control was down, or it is continuous.
    Tick,
    /// The player let go of its control. A typed `OnPressAndRelease` command gets this too.
    Release,
    /// Its press was taken from the player: by a context, a lost focus, an unplugged pad or a rebind.
    Cancel,
}

impl<T> Call<'_, T> {
    /// False for a release or cancel, and true otherwise.
    pub fn is_down(&self) -> bool {
        !matches!(self.cause, Cause::Release | Cause::Cancel)
    }

    /// Adds text to the console's log.
    pub fn print(&mut self, text: impl Display) {
        self.prompt.print(text);
    }
}
