//! A game's defaults with the profiles that lie over them.

use super::Profile;
use crate::{Layout, Map, Mapper, Result, Warning};
use alloc::vec::Vec;

/// One of the profiles that lie over a game's defaults. Later ones win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// The platform's or the device's, from a porter or from fitting.
    Device,
    /// The player's for every game, which binds by role.
    Global,
    /// The player's for this game.
    Player,
}

impl Layer {
    /// All three, from the lowest.
    pub const ALL: [Layer; 3] = [Layer::Device, Layer::Global, Layer::Player];
}

/// One player's controls: a game's defaults, and a profile for each [`Layer`].
///
/// [`Profiles::open`] ties it to files. With [`Profiles::new`] the host stores the text itself:
///
/// ```
/// use keyloom::profile::{Layer, Profile};
/// use keyloom::{Mapper, Profiles};
///
/// keyloom::actions! { struct Game { jump: Button = ["Space"] } }
/// let (mut input, game) = Game::mapper();
///
/// let mut profiles = Profiles::new(input.map().clone());
/// profiles[Layer::Player] = Profile::from_toml("[keyboard.game]\njump = 'J'");
/// for warning in profiles.apply(&mut input)? {
///     eprintln!("{warning}");
/// }
/// assert_eq!(input.map()[game.jump].bindings[0].to_string(), "J");
/// let to_store: String = profiles[Layer::Player].to_toml()?;
/// # Ok::<(), keyloom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Profiles {
    pub(super) defaults: Map,
    pub(super) layers: [Profile; 3],
    #[cfg(feature = "files")]
    pub(super) files: super::disk::Files,
}

impl Profiles {
    /// A game's defaults, with empty profiles and no files.
    pub fn new(defaults: Map) -> Profiles {
        Profiles {
            defaults,
            layers: Default::default(),
            #[cfg(feature = "files")]
            files: Default::default(),
        }
    }

    /// The game's defaults.
    pub fn defaults(&self) -> &Map {
        &self.defaults
    }

    /// Replaces the defaults. Ids and handles keep their meaning.
    ///
    /// # Errors
    /// If an action has changed its kind. Nothing changes then.
    pub fn set_defaults(&mut self, defaults: Map) -> Result<()> {
        self.defaults = defaults.aligned_to(&self.defaults)?;
        Ok(())
    }

    /// The map that the layers make, and the warnings.
    pub fn resolve(&self, layout: &Layout) -> (Map, Vec<Warning>) {
        let mut map = self.defaults.clone();
        let warnings = map.apply(&self.layers, layout);
        (map, warnings)
    }

    /// Gives a mapper the map that the layers make, and returns the warnings.
    ///
    /// Handles stay valid, and bindings that are unchanged keep what they hold.
    ///
    /// # Errors
    /// If the mapper has an action of the same name and another kind. Nothing changes then.
    pub fn apply(&self, mapper: &mut Mapper) -> Result<Vec<Warning>> {
        let (map, warnings) = self.resolve(&mapper.layout());
        mapper.set_map(map).map(|()| warnings)
    }
}

impl core::ops::Index<Layer> for Profiles {
    type Output = Profile;

    fn index(&self, layer: Layer) -> &Profile {
        &self.layers[layer as usize]
    }
}

impl core::ops::IndexMut<Layer> for Profiles {
    fn index_mut(&mut self, layer: Layer) -> &mut Profile {
        &mut self.layers[layer as usize]
    }
}
