//! Frames, for rollback and netcode
//!
//! Each tick, pack the local player's frame and send it. In the simulation, advance each player's
//! frame reader with their frame, and poll that reader. A frame keeps taps shorter than a tick, and
//! one that is repeated means that nothing changed, so the last is the best prediction.

use crate::boundary::{Fault, call, need, time};
use crate::readers::{FrameReader, Frames, Made};
use crate::{keyloom_context, keyloom_input, keyloom_player, keyloom_reader, keyloom_status};
use keyloom::rollback::{Frame, FrameFormat, FramePacker};
use std::mem::MaybeUninit;

/// One player's input for one tick. Zeros are a player who has done nothing yet.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_frame {
    /// The same on every platform. Any bytes are a frame, so a peer can send nothing harmful.
    pub bytes: [u8; 16],
}

/// Makes a reader of one context's frames, for one match. Every peer must have the same map, and
/// the context at most 16 buttons and 4 axes, besides combos. `player` is whose input it packs; for
/// a remote player or a snapshot, any will do.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_create_frame_reader(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    context: keyloom_context,
    reader: Option<&mut MaybeUninit<keyloom_reader>>,
) -> keyloom_status {
    call(input, |input| {
        let id = need(reader, "reader")?;
        let format = FrameFormat::new(input.map(), input.context(context)?)?;
        let packer = FramePacker::new(&format, input.players.get(player)?);
        let frames = Frames { player, packer, reader: FrameReader::new(&format)?, format };
        id.write(input.readers.add(Made::Frames(Box::new(frames)))?);
        Ok(())
    })
}

/// Gives the frame for all that the reader's player has done since the last. It does not change
/// what the reader sees, and is never rolled back.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_pack_frame(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
    frame: Option<&mut MaybeUninit<keyloom_frame>>,
) -> keyloom_status {
    call(input, |input| {
        let (frame, frames) = (need(frame, "frame")?, input.readers.get_mut(reader)?.frames()?);
        let bytes = frames.packer.pack(input.players.get(frames.player)?).to_bytes();
        frame.write(keyloom_frame { bytes });
        Ok(())
    })
}

/// Begins a reader's next tick, `elapsed` after the last by the game's clock.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_advance_frame(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
    frame: Option<&keyloom_frame>,
    elapsed: f64,
) -> keyloom_status {
    call(input, |input| {
        let frame = Frame::from_bytes(need(frame, "frame")?.bytes);
        let Frames { format, reader, .. } = input.readers.get_mut(reader)?.frames()?;
        reader.advance(format, frame, time(elapsed)?);
        Ok(())
    })
}

/// Copies all that one frame reader has seen to another, without allocating. Keep a spare reader
/// for each saved state: copy to it to save, and from it to roll back.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_copy_frame_reader(
    input: Option<&mut keyloom_input>,
    from: keyloom_reader,
    to: keyloom_reader,
) -> keyloom_status {
    call(input, |input| {
        let state = match (input.readers.get(from)?, input.readers.get(to)?) {
            (Made::Frames(from), Made::Frames(to)) if from.format == to.format => from.reader,
            _ => return Err(Fault::bad_value("these are not frame readers of one context")),
        };
        input.readers.get_mut(to)?.frames()?.reader = state;
        Ok(())
    })
}
