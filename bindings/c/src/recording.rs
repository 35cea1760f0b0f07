//! Recording and replay
//!
//! A recording is text, which `keyloom run` and Keyloom in any other language play to the same
//! actions at the same times. It holds no text that the player typed.

use crate::boundary::{Text, call, need};
use crate::stores::Document;
use crate::{keyloom_input, keyloom_player, keyloom_status};
use keyloom::script::Script;
use std::mem::MaybeUninit;

/// Starts to record a player, dropping any recording that is under way. Buttons that are down are
/// cancelled, so that a replay starts from the same state.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_start_recording(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
) -> keyloom_status {
    call(input, |input| {
        input.players.get_mut(player)?.start_recording();
        Ok(())
    })
}

/// Takes, as a document, what has been recorded since it was last taken; and ends the recording if
/// `stop` is true. Append it to a file every frame, and a crash loses nothing that came before.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_take_recording(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    stop: bool,
    text: Option<&mut MaybeUninit<Text>>,
) -> keyloom_status {
    call(input, |input| {
        let (text, mapper) = (need(text, "text")?, input.players.get_mut(player)?);
        let taken = if stop { mapper.stop_recording() } else { mapper.take_recording() };
        text.write(input.texts.document(Document::Recording(player), taken));
        Ok(())
    })
}

/// Makes a new handle that plays a recording or script as its player 0. May give a warning.
///
/// It has the same ids as `input`, and times count from 0. Read it in place of `input`, which goes
/// on working, so that a key can stop the replay. It ignores events and commands, since the
/// recording has them all. Free it with `keyloom_destroy`.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_create_replay(
    input: Option<&mut keyloom_input>,
    recording: Text,
    replay: Option<&mut MaybeUninit<*mut keyloom_input>>,
) -> keyloom_status {
    call(input, |input| {
        let replay = need(replay, "replay")?;
        let script = Script::parse(recording.get("recording")?, input.map())?;
        input.warnings = script.cut_off().cloned().into_iter().collect();
        replay.write(Box::into_raw(Box::new(input.replay(script))));
        Ok(())
    })
}
