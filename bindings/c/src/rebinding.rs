//! Rebinding
//!
//! The logic of a Controls screen, which you draw. It edits a draft of one player's profiles, and
//! listens as you update or pull. An edit that would leave a `required` action out of reach is
//! refused with the reason.

use crate::boundary::{Fault, Text, ask, call, choose, need};
use crate::maps::id;
use crate::players::Players;
use crate::screen::Screen;
use crate::{keyloom_action, keyloom_input, keyloom_player, keyloom_prompt, keyloom_status};
use crate::{profiles, prompts};
use keyloom::map::Slot;
use keyloom::rebind::{Answer, Place};
use keyloom::{Class, Dir, Rebinder};
use std::mem::MaybeUninit;

/// The screen waits for an edit.
pub const KEYLOOM_SCREEN_IDLE: u32 = 0;
/// It waits for the player to press something. Esc, a pad's Start or five seconds end that.
pub const KEYLOOM_SCREEN_LISTENING: u32 = 1;
/// What the player pressed conflicts, and it waits for one of the `answers`, or a cancel.
pub const KEYLOOM_SCREEN_ASKING: u32 = 2;

/// An answer: the other actions get the control that this one had.
pub const KEYLOOM_EDIT_SWAP: u32 = 1;
/// An answer: the other actions lose the control.
pub const KEYLOOM_EDIT_REPLACE: u32 = 2;
/// An answer: all keep the control.
pub const KEYLOOM_EDIT_SHARE: u32 = 4;
/// Stops listening, or drops the question.
pub const KEYLOOM_EDIT_CANCEL: u32 = 8;
/// Takes away binding `index` of `action`.
pub const KEYLOOM_EDIT_REMOVE: u32 = 9;
/// Gives `action` its defaults back; or every action, for 0.
pub const KEYLOOM_EDIT_RESET: u32 = 10;
/// Takes back the last edit.
pub const KEYLOOM_EDIT_UNDO: u32 = 11;
/// Puts the edits in force, and saves them if the profiles have files. If saving fails, they are
/// still in force.
pub const KEYLOOM_EDIT_APPLY: u32 = 12;
/// Drops every edit since they were last applied.
pub const KEYLOOM_EDIT_DISCARD: u32 = 13;

/// As a direction: none in particular, but the whole binding.
pub const KEYLOOM_WHOLE: u32 = 0;
/// A direction.
pub const KEYLOOM_UP: u32 = 1;
/// A direction, and the negative one of an axis.
pub const KEYLOOM_LEFT: u32 = 2;
/// A direction.
pub const KEYLOOM_DOWN: u32 = 3;
/// A direction, and the positive one of an axis.
pub const KEYLOOM_RIGHT: u32 = 4;

/// How a Controls screen stands.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_screen {
    /// While listening: the time until it gives up.
    pub time_left: f64,
    /// A `KEYLOOM_SCREEN_` constant.
    pub state: u32,
    /// Changes whenever anything that the screen shows may have, but for `time_left`.
    pub revision: u32,
    /// While listening or asking: for which action.
    pub action: keyloom_action,
    /// While listening: the direction that the player should press next, or `KEYLOOM_WHOLE`.
    pub direction: u32,
    /// While asking: the `KEYLOOM_EDIT_` answers that would be accepted, as flags.
    pub answers: u32,
    /// While asking: what the player pressed.
    pub pressed: Text,
    /// While asking: the labels of the actions that have it, with commas.
    pub conflicts: Text,
    /// Why what the player last pressed was refused, or "".
    pub refusal: Text,
    /// There are edits to apply.
    pub dirty: bool,
    /// There is an edit to undo.
    pub can_undo: bool,
}

/// One action in a Controls screen. Rows of one context are together, and within it of one group.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_row {
    /// Its name for players.
    pub label: Text,
    /// Its context's name for players.
    pub context: Text,
    /// Its group, or "".
    pub group: Text,
    /// The action.
    pub action: keyloom_action,
    /// It differs from its defaults.
    pub changed: bool,
}

/// One binding, as edited.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_binding {
    /// What to show.
    pub prompt: keyloom_prompt,
    /// The labels of the actions that it conflicts with, with commas; or "". On a shared keyboard
    /// it may be another's key, and then this reads like "player 2".
    pub conflicts: Text,
    /// `KEYLOOM_CLASS_KEYBOARD` or `KEYLOOM_CLASS_PAD`.
    pub device_class: u32,
}

/// Where a new binding goes. Start from zeros.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_place {
    /// The action.
    pub action: keyloom_action,
    /// Which of its bindings to replace.
    pub index: u32,
    /// Which direction of that binding to replace, or `KEYLOOM_WHOLE`.
    pub direction: u32,
    /// `KEYLOOM_CLASS_KEYBOARD` or `KEYLOOM_CLASS_PAD`, to add a binding there and replace none.
    pub add: u32,
}

/// Opens a player's Controls screen on a layer, as a rule `KEYLOOM_LAYER_PLAYER`. It lists the rows
/// that hold every word of `search`, which may be null. Call it again to change either; edits stay.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_open_screen(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    layer: u32,
    search: Text,
) -> keyloom_status {
    call(input, |input| {
        let (layer, search) = (profiles::layer(layer)?, search.optional("search")?);
        let mapper = input.players.get(player)?;
        let profiles = &input.profiles[player as usize];
        let rebinder = || match &input.players {
            Players::Seats(seats) => Rebinder::for_seat(profiles, seats, player as usize),
            _ => Rebinder::new(profiles, mapper),
        };
        let new = || Screen::new(rebinder(), mapper);
        let rebinder = input.screens.0.entry(player).or_insert_with(new).edit();
        if rebinder.layer() != layer {
            rebinder.set_layer(layer);
        }
        rebinder.set_search(search.unwrap_or_default());
        Ok(())
    })
}

/// Closes the screen, and drops the edits that were not applied.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_close_screen(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
) -> keyloom_status {
    call(input, |input| {
        input.screens.get(player)?.edit().cancel(input.players.get_mut(player)?);
        input.screens.0.remove(&player);
        Ok(())
    })
}

/// Says how the screen stands.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_screen(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    screen: Option<&mut MaybeUninit<keyloom_screen>>,
) -> keyloom_status {
    call(input, |input| {
        let Screen { rebinder, refusal, revision, .. } = &*input.screens.get(player)?;
        let empty = Text::of(c"");
        let mut shown = keyloom_screen {
            time_left: 0.0,
            state: KEYLOOM_SCREEN_IDLE,
            revision: *revision,
            action: 0,
            direction: KEYLOOM_WHOLE,
            answers: 0,
            pressed: empty,
            conflicts: empty,
            refusal: refusal.as_ref().map_or(empty, |refusal| input.texts.name(refusal)),
            dirty: rebinder.is_dirty(),
            can_undo: rebinder.can_undo(),
        };
        if let Some((place, capture)) = rebinder.listening() {
            (shown.state, shown.action) = (KEYLOOM_SCREEN_LISTENING, id(place.action().index()));
            shown.time_left = capture.time_left().as_millis_f64();
            shown.direction = capture.step().map_or(KEYLOOM_WHOLE, |dir| KEYLOOM_UP + dir as u32);
        } else if let Some(question) = rebinder.question() {
            (shown.state, shown.action) =
                (KEYLOOM_SCREEN_ASKING, id(question.place.action().index()));
            shown.answers = question.answers.iter().map(|&answer| 1 << answer as u32).sum();
            shown.pressed = input.texts.name(rebinder.layout().prompt(&question.binding));
            shown.conflicts = input.texts.name(Screen::rivals(rebinder, &question.conflicts));
        }
        need(screen, "screen")?.write(shown);
        Ok(())
    })
}

/// Gives a row, counting from 0, or says `KEYLOOM_NONE` past the last.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_row(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    index: u32,
    row: Option<&mut MaybeUninit<keyloom_row>>,
) -> keyloom_status {
    ask(input, |input| {
        let (shown, rebinder) = (need(row, "row")?, &input.screens.get(player)?.rebinder);
        let Some(row) = rebinder.rows().get(index as usize) else { return Ok(false) };
        shown.write(keyloom_row {
            label: input.texts.name(&row.title),
            context: input.texts.name(rebinder.map()[row.context].title()),
            group: input.texts.name(row.group.as_deref().unwrap_or_default()),
            action: id(row.action.index()),
            changed: rebinder.is_changed(row.action),
        });
        Ok(true)
    })
}

/// Gives one of an action's bindings, counting from 0, or says `KEYLOOM_NONE` past the last.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_binding(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    action: keyloom_action,
    index: u32,
    binding: Option<&mut MaybeUninit<keyloom_binding>>,
) -> keyloom_status {
    ask(input, |input| {
        let (shown, action, index) =
            (need(binding, "binding")?, input.action(action)?, index as usize);
        let rebinder = &input.screens.get(player)?.rebinder;
        let found = rebinder.map().get(action).and_then(|action| action.bindings.get(index));
        let Some(binding) = found else { return Ok(false) };
        let slot = Slot { action, index };
        let rivals = match rebinder.shared_with(slot) {
            Some(seat) => format!("player {}", seat + 1),
            None => Screen::rivals(rebinder, rebinder.conflicts(slot)),
        };
        shown.write(keyloom_binding {
            prompt: keyloom_prompt::new(&rebinder.layout().prompt(binding), &mut input.texts),
            conflicts: input.texts.name(rivals),
            device_class: match binding.class() {
                Class::Keyboard => prompts::KEYLOOM_CLASS_KEYBOARD,
                Class::Pad => prompts::KEYLOOM_CLASS_PAD,
            },
        });
        Ok(true)
    })
}

/// Listens for the player's next press, which fires nothing, and puts it in a place.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_listen(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    place: Option<&keyloom_place>,
) -> keyloom_status {
    call(input, |input| {
        let keyloom_place { action, index, direction, add } = *need(place, "place")?;
        let slot = Slot { action: input.action(action)?, index: index as usize };
        let [up, left, down, right] = Dir::ALL.map(Some);
        let direction = choose("direction", direction, &[None, up, left, down, right])?;
        let place = match (prompts::class(add)?, direction) {
            (Some(class), _) => Place::New(slot.action, class),
            (None, None) => Place::Binding(slot),
            (None, Some(direction)) => Place::Part(slot, direction),
        };
        Ok(input.screens.get(player)?.edit().listen(input.players.get_mut(player)?, place)?)
    })
}

/// Does one of the `KEYLOOM_EDIT_` things. Pass 0 for an `action` or `index` that it does not name.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_edit(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    edit: u32,
    action: keyloom_action,
    index: u32,
) -> keyloom_status {
    call(input, |input| {
        let (id, mapper) = (input.action(action), input.players.get_mut(player)?);
        let rebinder = input.screens.get(player)?.edit();
        match edit {
            KEYLOOM_EDIT_SWAP => rebinder.answer(Answer::Swap)?,
            KEYLOOM_EDIT_REPLACE => rebinder.answer(Answer::Replace)?,
            KEYLOOM_EDIT_SHARE => rebinder.answer(Answer::Share)?,
            KEYLOOM_EDIT_CANCEL => rebinder.cancel(mapper),
            KEYLOOM_EDIT_REMOVE => rebinder.remove(Slot { action: id?, index: index as usize })?,
            KEYLOOM_EDIT_RESET if action == 0 => rebinder.reset_all(None),
            KEYLOOM_EDIT_RESET => rebinder.reset(id?)?,
            KEYLOOM_EDIT_UNDO => _ = rebinder.undo(),
            KEYLOOM_EDIT_APPLY => rebinder.apply(&mut input.profiles[player as usize], mapper)?,
            KEYLOOM_EDIT_DISCARD => rebinder.discard(mapper),
            other => return Err(Fault::bad_value(format_args!("{other} is not an edit"))),
        }
        Ok(())
    })
}

/// Edits one of an action's options, such as "toggle" to "true"; or for action 0 one of the player's
/// assists, such as "timing" to "1.5". They are written as in a profile, without quotes.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_set_option(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    action: keyloom_action,
    key: Text,
    value: Text,
) -> keyloom_status {
    call(input, |input| {
        let (key, value) = (key.get("key")?, value.get("value")?);
        let action = (action != 0).then(|| input.action(action)).transpose()?;
        let rebinder = input.screens.get(player)?.edit();
        Ok(match action {
            Some(action) => rebinder.set_option(action, key, value),
            None => rebinder.set_assist(key, value),
        }?)
    })
}
