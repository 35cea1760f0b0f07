//! What a reader's id stands for: a player's frame, a reader of a player, or a reader of frames.

use crate::boundary::{Fault, Result};
use crate::keyloom_input;
use keyloom::rollback::{FrameFormat, FramePacker};
use keyloom::{Mapper, Reader};

/// Readers' ids start above every player's number.
pub(crate) const FIRST_READER: u32 = 1 << 16;

/// C cannot choose the room for combos' steps, so it gets plenty.
pub(crate) type FrameReader = keyloom::rollback::FrameReader<256>;

/// A reader that C made.
#[derive(Debug)]
pub(crate) enum Made {
    Live(u32, Reader),
    Frames(Box<Frames>),
}

#[derive(Debug)]
pub(crate) struct Frames {
    pub player: u32,
    pub format: FrameFormat,
    pub packer: FramePacker,
    pub reader: FrameReader,
}

/// What to poll.
pub(crate) enum View<'a> {
    Live(&'a Mapper, &'a Reader),
    Frames(&'a FrameReader),
}

/// What keeps a reader's press buffer and combos.
pub(crate) enum Source<'a> {
    Live(&'a mut Mapper),
    Frames(&'a mut FrameReader),
}

impl Made {
    pub fn frames(&mut self) -> Result<&mut Frames> {
        match self {
            Made::Frames(frames) => Ok(frames),
            Made::Live(..) => Err(Fault::bad_value("this is not a frame reader")),
        }
    }
}

impl keyloom_input {
    #[inline]
    pub(crate) fn view(&self, id: u32) -> Result<View<'_>> {
        if id < FIRST_READER {
            return self.players.get(id).map(|mapper| View::Live(mapper, mapper.frame()));
        }
        Ok(match self.readers.get(id)? {
            Made::Live(player, reader) => View::Live(self.players.get(*player)?, reader),
            Made::Frames(frames) => View::Frames(&frames.reader),
        })
    }

    pub(crate) fn source(&mut self, id: u32) -> Result<Source<'_>> {
        if id < FIRST_READER {
            return self.players.get_mut(id).map(Source::Live);
        }
        Ok(match self.readers.get_mut(id)? {
            Made::Live(player, _) => Source::Live(self.players.get_mut(*player)?),
            Made::Frames(frames) => Source::Frames(&mut frames.reader),
        })
    }
}
