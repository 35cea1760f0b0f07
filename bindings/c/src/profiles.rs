//! Profiles
//!
//! A profile is what a player changed. Each player has one in each layer, over the map's defaults,
//! and later layers win. Let Keyloom keep them in files, or store their text yourself.

use crate::boundary::{Result, Text, call, choose, need};
use crate::stores::Document;
use crate::{keyloom_input, keyloom_player, keyloom_status};
use keyloom::profile::{Layer, Profile};
use std::mem::MaybeUninit;

/// The platform's or the device's, from a porter or from fitting.
pub const KEYLOOM_LAYER_DEVICE: u32 = 0;
/// The player's for every game, which binds by role.
pub const KEYLOOM_LAYER_GLOBAL: u32 = 1;
/// The player's for this game.
pub const KEYLOOM_LAYER_PLAYER: u32 = 2;

/// Loads a player's profiles from files, and ties them to those files. May give warnings.
///
/// They are in `folder`, or if that is null in the system's folder for settings, under `game`.
/// Each `name` has its own file; null is the usual player. Missing files are empty profiles.
#[cfg(feature = "files")]
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_open_profiles(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    game: Text,
    folder: Text,
    name: Text,
) -> keyloom_status {
    call(input, |input| {
        let (game, defaults) = (game.get("game")?, input.map().clone());
        let mut opened = match folder.optional("folder")? {
            Some(folder) => keyloom::Profiles::open_in(defaults, folder),
            None => keyloom::Profiles::open(defaults, game)?,
        };
        if let Some(name) = name.optional("name")? {
            opened = opened.for_player(name);
        }
        *input.profiles_of(player)? = opened;
        #[cfg(feature = "fit")]
        input.drop_popup(player);
        input.apply(player)
    })
}

/// Saves the layers that have changed, each all at once or not at all. Comments and unknown
/// entries are kept, and a damaged file is copied first.
#[cfg(feature = "files")]
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_save_profiles(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
) -> keyloom_status {
    call(input, |input| {
        let profiles = input.profiles_of(player)?;
        if profiles.path(Layer::Player).is_none() {
            let cause = "the profiles have no files; call `keyloom_open_profiles` first";
            return Err(keyloom::Error::new(cause).into());
        }
        profiles.save()?;
        // Saving takes in what an editor changed meanwhile.
        input.apply(player)
    })
}

/// Takes in what has changed in the files, or says `KEYLOOM_NONE`. May give warnings. Call it when
/// the window gains focus.
#[cfg(feature = "files")]
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_reload_profiles(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
) -> keyloom_status {
    crate::boundary::ask(input, |input| match input.profiles_of(player)?.reload()? {
        true => input.apply(player).map(|()| true),
        false => Ok(false),
    })
}

/// Replaces one layer with a profile in TOML. What can be read is used, and the rest gives
/// warnings: if there are any, keep a copy of the text before you store another in its place.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_set_profile(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    layer: u32,
    toml: Text,
) -> keyloom_status {
    call(input, |input| {
        let layer = self::layer(layer)?;
        input.profiles_of(player)?[layer] = Profile::from_toml(toml.get("toml")?);
        #[cfg(feature = "fit")]
        if layer == Layer::Device {
            input.drop_popup(player);
        }
        input.apply(player)
    })
}

/// Gives one layer as a document in TOML, with the comments and unknown entries that it came with.
/// Refused if it came from a newer release, which this one could only spoil.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_profile(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    layer: u32,
    toml: Option<&mut MaybeUninit<Text>>,
) -> keyloom_status {
    call(input, |input| {
        let (toml, layer) = (need(toml, "toml")?, self::layer(layer)?);
        let text = input.profiles_of(player)?[layer].to_toml()?;
        toml.write(input.texts.document(Document::Profile(player, layer), text));
        Ok(())
    })
}

pub(crate) fn layer(constant: u32) -> Result<Layer> {
    choose("layer", constant, &Layer::ALL)
}
