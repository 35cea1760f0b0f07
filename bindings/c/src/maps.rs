//! Maps
//!
//! A map is TOML that lists a game's contexts and actions, with their default bindings. Look each
//! name up once, and keep the id. Ids count from 1 with no gaps, so 0 is never one.

use crate::boundary::{Text, call, need};
use crate::{keyloom_input, keyloom_status};
use keyloom::{Binding, Map};
use std::mem::MaybeUninit;

/// An action's id, which is the same for every player.
pub type keyloom_action = u32;
/// A context's id.
pub type keyloom_context = u32;
/// A player's number, from 0.
pub type keyloom_player = u32;

/// An action that is up or down.
pub const KEYLOOM_BUTTON: u32 = 0;
/// An action that is a position on a line.
pub const KEYLOOM_AXIS: u32 = 1;
/// An action that is a position in a circle.
pub const KEYLOOM_VECTOR: u32 = 2;
/// An action that is a displacement, as for mouse look.
pub const KEYLOOM_MOTION: u32 = 3;

/// What a map says about an action.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_action_info {
    /// Its full name, such as "game.jump".
    pub name: Text,
    /// Its name for players.
    pub label: Text,
    /// Its bindings in force, as `keyloom_bind` takes them.
    pub bindings: Text,
    /// The context that it is in.
    pub context: keyloom_context,
    /// `KEYLOOM_BUTTON`, `KEYLOOM_AXIS`, `KEYLOOM_VECTOR` or `KEYLOOM_MOTION`.
    pub kind: u32,
}

/// Reads a map, and gives it to every player with their profiles over it. May give warnings.
///
/// Call it again to reload: ids keep their meaning, and bindings that are unchanged keep what they
/// hold. An action that the new map lacks stays, unbound. No action may change its kind.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_load_map(
    input: Option<&mut keyloom_input>,
    toml: Text,
) -> keyloom_status {
    call(input, |input| input.set_defaults(Map::from_toml(toml.get("toml")?)?))
}

/// As `keyloom_load_map`, from a file.
#[cfg(feature = "files")]
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_load_map_file(
    input: Option<&mut keyloom_input>,
    path: Text,
) -> keyloom_status {
    call(input, |input| input.set_defaults(Map::load(path.get("path")?)?))
}

/// Finds an action by its full name, such as "game.jump".
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_find_action(
    input: Option<&mut keyloom_input>,
    name: Text,
    action: Option<&mut MaybeUninit<keyloom_action>>,
) -> keyloom_status {
    call(input, |input| {
        need(action, "action")?.write(id(input.map().find(name.get("name")?)?.index()));
        Ok(())
    })
}

/// Finds a context by its name.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_find_context(
    input: Option<&mut keyloom_input>,
    name: Text,
    context: Option<&mut MaybeUninit<keyloom_context>>,
) -> keyloom_status {
    call(input, |input| {
        need(context, "context")?.write(id(input.map().find_context(name.get("name")?)?.index()));
        Ok(())
    })
}

/// Describes an action, as a player has it.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_describe_action(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    action: keyloom_action,
    info: Option<&mut MaybeUninit<keyloom_action_info>>,
) -> keyloom_status {
    call(input, |input| {
        let action = input.action(action)?;
        let map = input.players.get(player)?.map();
        let bindings: Vec<_> = map[action].bindings.iter().map(Binding::to_string).collect();
        need(info, "info")?.write(keyloom_action_info {
            name: input.texts.name(map.name(action)),
            label: input.texts.name(map[action].title()),
            bindings: input.texts.name(bindings.join(", ")),
            context: id(map.context_of(action).index()),
            kind: map[action].kind as u32,
        });
        Ok(())
    })
}

/// Replaces an action's bindings with a list such as "J, Pad.South", or with none for "".
///
/// This is the game's doing and not the player's: it is not saved, and lasts until the map or the
/// player's profiles are next loaded, set or saved.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_bind(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    action: keyloom_action,
    bindings: Text,
) -> keyloom_status {
    call(input, |input| {
        let action = input.action(action)?;
        let bindings = Binding::parse_list(bindings.get("bindings")?)?;
        Ok(input.players.get_mut(player)?.bind(action, bindings)?)
    })
}

/// The id of the action or context at this position in the map.
pub(crate) fn id(index: usize) -> u32 {
    index as u32 + 1
}
