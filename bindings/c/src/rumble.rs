//! Rumble and lights
//!
//! The game starts effects for a player, and once a frame passes each pad's mix to its back end.
//! Effects add up, and all stop when a modal context is activated or the window loses focus.

use crate::boundary::{Fault, call, need, time};
use crate::{events, keyloom_input, keyloom_player, keyloom_status};
use keyloom::adapter::PadOutput;
use keyloom::{Rumble, RumbleId};
use std::mem::MaybeUninit;

/// In place of a colour: the game has chosen none, so the light is the system's to set.
pub const KEYLOOM_NO_COLOUR: u32 = 0x1000000;

/// A rumble effect. Start from zeros.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_rumble {
    /// The strong, low motor, from 0 to 1.
    pub strong: f32,
    /// The weak, high motor, from 0 to 1.
    pub weak: f32,
    /// How long it lasts: at most a minute.
    pub length: f64,
    /// It rises from nothing over this first part of its length.
    pub attack: f64,
    /// It falls to nothing over this last part.
    pub fade: f64,
    /// It starts this much later.
    pub delay: f64,
}

/// What a pad's motors and light should be doing.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_pad_output {
    /// From 0 to 1.
    pub strong: f32,
    /// From 0 to 1.
    pub weak: f32,
    /// The time until the last effect ends. Give the back end less, so that a hung game stops.
    pub lasts: f64,
    /// The light's colour as 0xRRGGBB, or `KEYLOOM_NO_COLOUR`.
    pub light: u32,
}

/// Starts an effect on the pad that a player is using. `id` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_start_rumble(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    rumble: Option<&keyloom_rumble>,
    id: Option<&mut MaybeUninit<u32>>,
) -> keyloom_status {
    call(input, |input| {
        let keyloom_rumble { strong, weak, length, attack, fade, delay } = *need(rumble, "rumble")?;
        let rumble = Rumble::new(strong, weak, time(length)?)
            .attack(time(attack)?)
            .fade(time(fade)?)
            .after(time(delay)?);
        let RumbleId(started) = input.players.get_mut(player)?.rumble(rumble);
        if let Some(id) = id {
            id.write(started);
        }
        Ok(())
    })
}

/// Ends an effect, if it has not ended already; or all of a player's, for 0.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_stop_rumble(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    id: u32,
) -> keyloom_status {
    call(input, |input| {
        let mapper = input.players.get_mut(player)?;
        match id {
            0 => mapper.stop_all_rumble(),
            id => mapper.stop_rumble(RumbleId(id)),
        }
        Ok(())
    })
}

/// Sets the light on all of a player's pads to 0xRRGGBB, or to `KEYLOOM_NO_COLOUR` as at first.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_set_light(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    colour: u32,
) -> keyloom_status {
    call(input, |input| {
        let light = match colour.to_be_bytes() {
            [0, light @ ..] => Some(light),
            _ if colour == KEYLOOM_NO_COLOUR => None,
            _ => return Err(Fault::bad_value(format_args!("{colour:#x} is not a colour"))),
        };
        input.players.get_mut(player)?.set_light(light);
        Ok(())
    })
}

/// Gives what a pad should be doing, as of the last update.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_pad_output(
    input: Option<&mut keyloom_input>,
    pad: u32,
    output: Option<&mut MaybeUninit<keyloom_pad_output>>,
) -> keyloom_status {
    call(input, |input| {
        let PadOutput { strong, weak, lasts, light, .. } =
            input.players.pad_output(events::pad(pad)?);
        need(output, "output")?.write(keyloom_pad_output {
            strong,
            weak,
            lasts: lasts.as_millis_f64(),
            light: light.map_or(KEYLOOM_NO_COLOUR, |[r, g, b]| u32::from_be_bytes([0, r, g, b])),
        });
        Ok(())
    })
}
