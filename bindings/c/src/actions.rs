//! Actions out
//!
//! Once a frame, call `keyloom_update` and poll; or pull from `keyloom_next_event`; or do both,
//! pulling first.

use crate::boundary::{Fault, ask, attempt, call, need, time};
use crate::maps::id;
use crate::readers::{Made, Source, View};
use crate::{keyloom_action, keyloom_input, keyloom_player, keyloom_status};
use keyloom::{Button, Change, Handle, Kind, Motion, Reader, Vec2, Vector};

/// What polling looks at: a player's number, for what the last `keyloom_update` saw of that player,
/// or an id from `keyloom_create_reader` or `keyloom_create_frame_reader`.
pub type keyloom_reader = u32;

/// From `keyloom_poll`: the button is down.
pub const KEYLOOM_PRESSED: u32 = 1;
/// It started since the update before, even if it is up again.
pub const KEYLOOM_JUST_PRESSED: u32 = 2;
/// The player let go of it since then. A cancel is not that.
pub const KEYLOOM_JUST_RELEASED: u32 = 4;
/// The call failed, and `keyloom_error` says why.
pub const KEYLOOM_POLL_FAILED: u32 = 8;

/// A button went down. Exactly one end or cancel follows.
pub const KEYLOOM_ACTION_START: u32 = 1;
/// The player let go of it.
pub const KEYLOOM_ACTION_END: u32 = 2;
/// It was taken from the player: by a context, a lost focus, an unplugged pad or a rebind.
pub const KEYLOOM_ACTION_CANCEL: u32 = 3;
/// It is still down, and repeats.
pub const KEYLOOM_ACTION_REPEAT: u32 = 4;
/// An axis or vector has a new value, or a motion a new speed in units a second.
pub const KEYLOOM_ACTION_VALUE: u32 = 5;
/// The mouse, wheel or gyro moved a motion this far.
pub const KEYLOOM_ACTION_MOVE: u32 = 6;

/// The value of a vector or motion, or with `x` alone of an axis.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct keyloom_vec2 {
    /// Rightwards.
    pub x: f32,
    /// Upwards.
    pub y: f32,
}

/// Something that happened to an action.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_action_event {
    /// The time of the device's event, or the exact time at which a timer was due.
    pub time: f64,
    /// Whose action.
    pub player: keyloom_player,
    /// Which action.
    pub action: keyloom_action,
    /// A `KEYLOOM_ACTION_` constant.
    pub change: u32,
    /// For `KEYLOOM_ACTION_VALUE` and `KEYLOOM_ACTION_MOVE`.
    pub value: keyloom_vec2,
}

/// All that a reader knows about a button. The counts are since its update before.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct keyloom_button_state {
    /// How long it has been down; 0 when up.
    pub held: f64,
    /// How long it has been up; 0 when down.
    pub idle: f64,
    /// From 0 to 1. A key is 1.
    pub pressure: f32,
    /// How near a `hold` binding is to starting it now, from 0 to 1.
    pub hold_progress: f32,
    /// How many times it started.
    pub presses: u32,
    /// How many times the player let go of it.
    pub releases: u32,
    /// How many times it was cancelled.
    pub cancels: u32,
    /// How many times it repeated.
    pub repeats: u32,
    /// The presses in the current run, each sooner than 250 ms after the last.
    pub taps: u32,
    /// Whether it is down.
    pub down: bool,
}

/// Makes everything up to `now` take effect, and begins a new frame for polling. A replay that
/// has reached its end says `KEYLOOM_NONE`.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_update(input: Option<&mut keyloom_input>, now: f64) -> keyloom_status {
    ask(input, |input| {
        input.update(time(now)?);
        Ok(!input.players.has_ended())
    })
}

/// Takes the next thing that happened to an action up to `now`, or says `KEYLOOM_NONE`.
///
/// Device events take effect one at a time, as they are needed, so a context that you switch
/// between two calls changes what the very next one means. Each player's come in order of time.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_next_event(
    input: Option<&mut keyloom_input>,
    now: f64,
    event: Option<&mut keyloom_action_event>,
) -> keyloom_status {
    ask(input, |input| {
        let event = need(event, "event")?;
        let Some((player, next)) = input.players.next_event(time(now)?) else { return Ok(false) };
        let (change, Vec2 { x, y }) = match next.change {
            Change::Start => (KEYLOOM_ACTION_START, Vec2::ZERO),
            Change::End => (KEYLOOM_ACTION_END, Vec2::ZERO),
            Change::Cancel => (KEYLOOM_ACTION_CANCEL, Vec2::ZERO),
            Change::Repeat => (KEYLOOM_ACTION_REPEAT, Vec2::ZERO),
            Change::Value(value) => (KEYLOOM_ACTION_VALUE, value),
            Change::Motion(by) => (KEYLOOM_ACTION_MOVE, by),
        };
        let (time, action) = (next.time.as_millis_f64(), id(next.action.index()));
        *event =
            keyloom_action_event { time, player, action, change, value: keyloom_vec2 { x, y } };
        Ok(true)
    })
}

/// Gives the time at which something will next happen with no new input, so that an idle program
/// can sleep; or says `KEYLOOM_NONE`.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_next_deadline(
    input: Option<&mut keyloom_input>,
    deadline: Option<&mut f64>,
) -> keyloom_status {
    ask(input, |input| {
        let deadline = need(deadline, "deadline")?;
        Ok(input.players.next_deadline().map(|next| *deadline = next.as_millis_f64()).is_some())
    })
}

/// Gives a button's flags: `if (keyloom_poll(input, 0, jump) & KEYLOOM_JUST_PRESSED)`.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_poll(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
    action: keyloom_action,
) -> u32 {
    match input.as_deref().and_then(|input| input.usual_read(reader, action)) {
        Some((seen, id, Kind::Button)) => live_flags(seen, Button::from_id(id)),
        _ => poll_any(input, reader, action),
    }
}

/// Apart, so that the usual poll needs no stack frame.
#[inline(never)]
extern "C" fn poll_any(input: Option<&mut keyloom_input>, reader: u32, action: u32) -> u32 {
    let polled = attempt(input, |input| {
        let button = input.button(action)?;
        Ok(match input.view(reader)? {
            View::Live(_, seen) => live_flags(seen, button),
            View::Frames(seen) => {
                flags(seen.pressed(button), seen.just_pressed(button), seen.just_released(button))
            }
        })
    });
    polled.unwrap_or(KEYLOOM_POLL_FAILED)
}

#[inline(always)]
fn live_flags(seen: &Reader, button: Button) -> u32 {
    flags(seen.pressed(button), seen.just_pressed(button), seen.just_released(button))
}

#[inline(always)]
fn flags(down: bool, started: bool, ended: bool) -> u32 {
    (u32::from(down) * KEYLOOM_PRESSED)
        | (u32::from(started) * KEYLOOM_JUST_PRESSED)
        | (u32::from(ended) * KEYLOOM_JUST_RELEASED)
}

/// Gives an axis's or vector's value, or how far a motion went since the update before.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_value(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
    action: keyloom_action,
    value: Option<&mut keyloom_vec2>,
) -> keyloom_status {
    match (input.as_deref().and_then(|input| input.usual_read(reader, action)), value) {
        (Some((seen, id, Kind::Axis | Kind::Vector)), Some(value)) => {
            let Vec2 { x, y } = seen.value(Vector::from_id(id));
            *value = keyloom_vec2 { x, y };
            keyloom_status::KEYLOOM_OK
        }
        (_, value) => get_any_value(input, reader, action, value),
    }
}

#[inline(never)]
extern "C" fn get_any_value(
    input: Option<&mut keyloom_input>,
    reader: u32,
    action: u32,
    value: Option<&mut keyloom_vec2>,
) -> keyloom_status {
    call(input, |input| {
        let action = input.action(action)?;
        let Vec2 { x, y } = match (input.kind(action), input.view(reader)?) {
            (Kind::Button, _) => {
                let name = input.map().name(action);
                return Err(Fault::bad_value(format_args!("`{name}` is a button, with no value")));
            }
            (Kind::Motion, View::Live(_, seen)) => seen.value(Motion::from_id(action)),
            (_, View::Live(_, seen)) => seen.value(Vector::from_id(action)),
            (_, View::Frames(seen)) => seen.value(Vector::from_id(action)),
        };
        *need(value, "value")? = keyloom_vec2 { x, y };
        Ok(())
    })
}

/// Gives all that is known about a button. A frame reader knows only `down`, `held`, `presses`, and
/// whether there was a release.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_button(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
    action: keyloom_action,
    state: Option<&mut keyloom_button_state>,
) -> keyloom_status {
    call(input, |input| {
        let button = input.button(action)?;
        *need(state, "state")? = match input.view(reader)? {
            View::Live(mapper, reader) => {
                let seen = reader.button(button);
                keyloom_button_state {
                    held: seen.held.as_millis_f64(),
                    idle: seen.idle.as_millis_f64(),
                    pressure: seen.pressure,
                    hold_progress: mapper.hold_progress(button),
                    presses: seen.presses,
                    releases: seen.releases,
                    cancels: seen.cancels,
                    repeats: seen.repeats,
                    taps: seen.taps,
                    down: seen.down,
                }
            }
            View::Frames(seen) => keyloom_button_state {
                held: seen.held(button).as_millis_f64(),
                pressure: seen.pressed(button).into(),
                presses: seen.presses(button),
                releases: seen.just_released(button).into(),
                down: seen.pressed(button),
                ..keyloom_button_state::default()
            },
        };
        Ok(())
    })
}

/// A press buffer: says `KEYLOOM_OK`, once for each press, if the button started in the last
/// `within` milliseconds, and otherwise `KEYLOOM_NONE`. A player's readers share one buffer.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_take_press(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
    action: keyloom_action,
    within: f64,
) -> keyloom_status {
    ask(input, |input| {
        let (button, within) = (input.button(action)?, time(within)?);
        Ok(match input.source(reader)? {
            Source::Live(mapper) => mapper.take_press(button, within),
            Source::Frames(frames) => frames.take_press(button, within),
        })
    })
}

/// Makes another view of a player, as for a fixed tick. Each reader sees every edge and all motion
/// exactly once, however often the others are updated.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_create_reader(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    reader: Option<&mut keyloom_reader>,
) -> keyloom_status {
    call(input, |input| {
        let reader = need(reader, "reader")?;
        *reader = input.readers.add(Made::Live(player, input.players.get(player)?.reader()))?;
        Ok(())
    })
}

/// Has a reader from `keyloom_create_reader` catch up with all that has taken effect.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_update_reader(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
) -> keyloom_status {
    call(input, |input| {
        let Made::Live(player, reader) = input.readers.get_mut(reader)? else {
            return Err(Fault::bad_value("a frame reader moves on by `keyloom_advance_frame`"));
        };
        reader.update(input.players.get(*player)?);
        Ok(())
    })
}

/// Frees a reader. Its id is never used again.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_destroy_reader(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
) -> keyloom_status {
    call(input, |input| input.readers.remove(reader))
}
