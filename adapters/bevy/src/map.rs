//! The one map that all players start from, and its typed handles.

use bevy_app::App;
use bevy_ecs::prelude::*;
use keyloom::map::ActionSet;
use keyloom::{Map, Profiles};
use std::ops::Deref;

/// The handles of a context that [`actions!`](keyloom::actions) declared, good for every player.
///
/// [`add_actions`](KeyloomAppExt::add_actions) inserts it. Pass `game.jump` for an action, and
/// `game.context()` for the context.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Actions<S: ActionSet + Send + Sync + 'static>(S);

impl<S: ActionSet + Send + Sync + 'static> Actions<S> {
    /// The context, for [`activate`](keyloom::Mapper::activate) and the like.
    pub fn context(&self) -> keyloom::ContextId {
        self.0.into()
    }
}

impl<S: ActionSet + Send + Sync + 'static> Deref for Actions<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
}

/// The game's actions and default bindings, before any player's profile.
#[derive(Resource, Debug)]
pub struct DefaultMap {
    /// With no layers. It keeps ids valid from one map to the next.
    profiles: Profiles,
    /// For each declared context, what makes sure that a map has it.
    declared: Vec<fn(&mut Map) -> keyloom::Result<()>>,
    /// Counts changes, from 1.
    pub(crate) revision: u32,
}

impl Default for DefaultMap {
    fn default() -> DefaultMap {
        DefaultMap { profiles: Profiles::new(Map::new()), declared: Vec::new(), revision: 1 }
    }
}

impl DefaultMap {
    /// Goes over to another map. Players get it in the next `PreUpdate`, under their profiles.
    ///
    /// Handles stay valid. A declared context that `map` lacks keeps its declared bindings.
    ///
    /// # Errors
    /// If `map` has a declared context without one of its actions, or an action has changed its
    /// kind. Nothing changes then.
    pub fn set(&mut self, mut map: Map) -> keyloom::Result<()> {
        self.declared.iter().try_for_each(|ensure| ensure(&mut map))?;
        self.profiles.set_defaults(map)?;
        self.revision += 1;
        Ok(())
    }
}

impl Deref for DefaultMap {
    type Target = Map;

    fn deref(&self) -> &Map {
        self.profiles.defaults()
    }
}

fn ensure<S: ActionSet>(map: &mut Map) -> keyloom::Result<()> {
    let Err(missing) = map.handles::<S>() else { return Ok(()) };
    // If the declaration is good, it can only have failed because the map has the context.
    map.declare::<S>().map(drop).or_else(|_| Map::new().declare::<S>().and(Err(missing)))
}

/// Sets up an [`App`]'s actions.
pub trait KeyloomAppExt {
    /// Adds a context that [`actions!`](keyloom::actions) declared, and inserts its [`Actions`].
    ///
    /// # Panics
    /// If a binding or setting in the declaration is bad.
    fn add_actions<S: ActionSet + Send + Sync + 'static>(&mut self) -> &mut Self;

    /// Takes the [`DefaultMap`] from an asset, when it has loaded and whenever it changes.
    ///
    /// A file with a fault is logged with its place, and changes nothing.
    ///
    /// # Panics
    /// If Bevy's `AssetPlugin` has not been added yet.
    #[cfg(feature = "asset")]
    fn load_map<'a>(&mut self, path: impl Into<bevy_asset::AssetPath<'a>>) -> &mut Self;
}

impl KeyloomAppExt for App {
    #[track_caller]
    fn add_actions<S: ActionSet + Send + Sync + 'static>(&mut self) -> &mut App {
        let mut defaults = self.world_mut().get_resource_or_init::<DefaultMap>();
        defaults.declared.push(ensure::<S>);
        let map = Map::clone(&defaults);
        match defaults.set(map).and_then(|()| defaults.handles::<S>()) {
            Ok(set) => self.insert_resource(Actions(set)),
            Err(error) => panic!("{}: {error}", std::any::type_name::<S>()),
        }
    }

    #[cfg(feature = "asset")]
    fn load_map<'a>(&mut self, path: impl Into<bevy_asset::AssetPath<'a>>) -> &mut App {
        crate::asset::load(self, path.into());
        self
    }
}
