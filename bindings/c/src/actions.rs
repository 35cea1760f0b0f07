//! Actions out
//!
//! Once a frame, call `keyloom_update` and poll; or pull from `keyloom_next_event`; or do both,
//! pulling first.

use crate::boundary::{Fault, Result, ask, call, need, time};
use crate::maps::id;
use crate::readers::{Made, Source, View};
use crate::{keyloom_action, keyloom_input, keyloom_player, keyloom_status};
use keyloom::map::{Handle, Kind};
use keyloom::{ActionId, Button, Change, Map, Motion, Reader, Vec2, Vector};
use std::mem::{MaybeUninit, offset_of};
use std::{ptr::NonNull, slice};

/// What polling looks at: a player's number, for what the last `keyloom_update` saw of that player,
/// or an id from `keyloom_create_reader` or `keyloom_create_frame_reader`.
pub type keyloom_reader = u32;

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

impl From<Vec2> for keyloom_vec2 {
    #[inline]
    fn from(Vec2 { x, y }: Vec2) -> keyloom_vec2 {
        keyloom_vec2 { x, y }
    }
}

/// An action to poll, and what `keyloom_poll` last saw of it. Start from zeros.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct keyloom_state {
    /// Which action. You set this, and `keyloom_poll` sets the rest.
    pub action: keyloom_action,
    /// The button is down.
    pub pressed: bool,
    /// It started since the update before, even if it is up again.
    pub just_pressed: bool,
    /// The player let go of it since then. A cancel is not that.
    pub just_released: bool,
    /// An axis's or vector's value, or how far a motion went since the update before.
    pub value: keyloom_vec2,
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
    event: Option<&mut MaybeUninit<keyloom_action_event>>,
) -> keyloom_status {
    ask(input, |input| {
        let event = need(event, "event")?;
        let Some((player, next)) = input.next_event(time(now)?) else { return Ok(false) };
        let (change, value) = match next.change {
            Change::Start => (KEYLOOM_ACTION_START, Vec2::ZERO),
            Change::End => (KEYLOOM_ACTION_END, Vec2::ZERO),
            Change::Cancel => (KEYLOOM_ACTION_CANCEL, Vec2::ZERO),
            Change::Repeat => (KEYLOOM_ACTION_REPEAT, Vec2::ZERO),
            Change::Value(value) => (KEYLOOM_ACTION_VALUE, value),
            Change::Motion(by) => (KEYLOOM_ACTION_MOVE, by),
        };
        let (time, action) = (next.time.as_millis_f64(), id(next.action.index()));
        event.write(keyloom_action_event { time, player, action, change, value: value.into() });
        Ok(true)
    })
}

/// Gives the time at which something will next happen with no new input, so that an idle program
/// can sleep; or says `KEYLOOM_NONE`. It leaves out a replay's lines, a screen that is listening and
/// the pop-up of a fit, so go on updating while you have any of those.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_next_deadline(
    input: Option<&mut keyloom_input>,
    deadline: Option<&mut MaybeUninit<f64>>,
) -> keyloom_status {
    ask(input, |input| {
        let deadline = need(deadline, "deadline")?;
        Ok(input.players.next_deadline().map(|next| deadline.write(next.as_millis_f64())).is_some())
    })
}

/// Fills in an array of `count` states. Keep your actions in one array, and poll it once a frame.
/// If an id is bad, only the states before it are filled in.
///
/// # Safety
/// `states` must be null, or have `count` entries whose `action` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyloom_poll(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
    states: *mut keyloom_state,
    count: u32,
) -> keyloom_status {
    call(input, |input| {
        let view = input.view(reader)?;
        // An empty C++ vector has no address.
        if count == 0 {
            return Ok(());
        }
        let first = need(NonNull::new(states), "states")?.cast::<Polled>();
        // SAFETY: the caller gives `count` states, which have the layout of `Polled`.
        let states = unsafe { slice::from_raw_parts_mut(first.as_ptr(), count as usize) };
        match view {
            View::Live(_, seen) => poll_live(states, &input.kinds, seen),
            View::Frames(seen) => fill(states, &input.kinds, |id, _| {
                let button = Button::from_id(id);
                let edges =
                    [seen.pressed(button), seen.just_pressed(button), seen.just_released(button)];
                (edges, seen.value(Vector::from_id(id)))
            }),
        }
    })
}

/// Apart, so that the compiler knows that writing the states changes nothing that it reads.
#[inline(never)]
fn poll_live(states: &mut [Polled], kinds: &[Kind], seen: &Reader) -> Result<()> {
    fill(states, kinds, |id, kind| match (kind, Button::from_id(id)) {
        (Kind::Button, button) => (
            [seen.pressed(button), seen.just_pressed(button), seen.just_released(button)],
            Vec2::ZERO,
        ),
        (Kind::Motion, _) => ([false; 3], seen.value(Motion::from_id(id))),
        _ => ([false; 3], seen.value(Vector::from_id(id))),
    })
}

/// A `keyloom_state` as it comes from C, which need have set only its action.
#[repr(C)]
struct Polled {
    action: keyloom_action,
    edges: MaybeUninit<[bool; 3]>,
    value: MaybeUninit<keyloom_vec2>,
}

const _: () = assert!(
    size_of::<Polled>() == size_of::<keyloom_state>()
        && offset_of!(Polled, edges) == offset_of!(keyloom_state, pressed)
        && offset_of!(Polled, value) == offset_of!(keyloom_state, value)
);

#[inline(always)]
fn fill(
    states: &mut [Polled],
    kinds: &[Kind],
    read: impl Fn(ActionId, Kind) -> ([bool; 3], Vec2),
) -> Result<()> {
    for state in states {
        let index = state.action.wrapping_sub(1) as usize;
        let Some(&kind) = kinds.get(index) else {
            return Err(Fault::bad_id("action", state.action));
        };
        // Every index in a map fits 16 bits, and saying so spares a test.
        const { assert!(Map::MAX_ACTIONS <= 1 << 16) };
        let (edges, value) = read(ActionId::new((index as u16).into()), kind);
        state.edges.write(edges);
        state.value.write(value.into());
    }
    Ok(())
}

/// Gives all that is known about a button. A frame reader knows only `down`, `held`, `presses`, and
/// whether there was a release.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_button(
    input: Option<&mut keyloom_input>,
    reader: keyloom_reader,
    action: keyloom_action,
    state: Option<&mut MaybeUninit<keyloom_button_state>>,
) -> keyloom_status {
    call(input, |input| {
        let button = input.button(action)?;
        need(state, "state")?.write(match input.view(reader)? {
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
        });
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
    reader: Option<&mut MaybeUninit<keyloom_reader>>,
) -> keyloom_status {
    call(input, |input| {
        let reader = need(reader, "reader")?;
        reader.write(input.readers.add(Made::Live(player, input.players.get(player)?.reader()))?);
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
