//! Contexts and other commands
//!
//! These take effect at once, before any event that is still queued. One that changes nothing does
//! nothing, so they are safe to call every frame.

use crate::boundary::{ask, call, need, time};
use crate::readers::Source;
use crate::{keyloom_action, keyloom_context, keyloom_input};
use crate::{keyloom_player, keyloom_reader, keyloom_status};
use keyloom::map::{Handle, Kind};
use keyloom::{Facing, Vector};
use std::mem::MaybeUninit;

/// How a context stands for a player.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_context_state {
    /// It is switched on.
    pub active: bool,
    /// Its actions can fire: it is active, no modal context outranks it, and the window has focus.
    pub visible: bool,
}

/// Switches a context on or off. Actions that lose their controls are cancelled.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_set_active(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    context: keyloom_context,
    active: bool,
) -> keyloom_status {
    call(input, |input| {
        let context = input.context(context)?;
        input.players.get_mut(player)?.set_active(context, active);
        Ok(())
    })
}

/// Says how a context stands.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_context(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    context: keyloom_context,
    state: Option<&mut MaybeUninit<keyloom_context_state>>,
) -> keyloom_status {
    call(input, |input| {
        let (context, mapper) = (input.context(context)?, input.players.get(player)?);
        let (active, visible) = (mapper.is_active(context), mapper.is_visible(context));
        need(state, "state")?.write(keyloom_context_state { active, visible });
        Ok(())
    })
}

/// Says whether text is being typed. Then keys reach only actions with `typing = true`, for every
/// player, and the others stay out of recordings.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_set_typing(
    input: Option<&mut keyloom_input>,
    typing: bool,
) -> keyloom_status {
    call(input, |input| {
        input.players.each(|mapper| mapper.set_typing(typing));
        Ok(())
    })
}

/// Says which way the character that a vector moves is facing, for combos' `forward` and `back`.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_set_facing(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
    action: keyloom_action,
    left: bool,
) -> keyloom_status {
    call(input, |input| {
        let vector = Vector::from_id(input.action_of(Kind::Vector, action)?);
        let facing = if left { Facing::Left } else { Facing::Right };
        match input.source(reader)? {
            Source::Live(mapper) => mapper.set_facing(vector, facing),
            Source::Frames(frames) => frames.set_facing(vector, facing),
        }
        Ok(())
    })
}

/// Sets how fast the clock of every player's combos runs: 1 as a rule, and 0 in a pause.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_set_game_speed(
    input: Option<&mut keyloom_input>,
    speed: f32,
) -> keyloom_status {
    call(input, |input| {
        input.players.each(|mapper| mapper.set_game_speed(speed));
        Ok(())
    })
}

/// Presses a button with no device, as from a menu, and lets go after `length` milliseconds. Says
/// `KEYLOOM_NONE` if its context is hidden.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_inject(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    action: keyloom_action,
    length: f64,
) -> keyloom_status {
    ask(input, |input| {
        let button = input.button(action)?;
        Ok(input.players.get_mut(player)?.inject_for(button, time(length)?))
    })
}
