//! The map and profiles that most commands take.

use crate::say;
use keyloom::profile::Profile;
use keyloom::{Layout, Map, Result};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Game {
    /// The game's actions and default bindings, in TOML
    map: PathBuf,
    /// A player's changes to the map; later profiles win
    #[arg(long, value_name = "FILE")]
    profile: Vec<PathBuf>,
}

impl Game {
    pub fn load(&self) -> Result<(Map, Vec<Profile>)> {
        let map = Map::load(&self.map)?;
        Ok((map, self.profile.iter().map(|path| load_profile(path)).collect::<Result<_>>()?))
    }
}

pub fn load_profile(path: &Path) -> Result<Profile> {
    // To a game a missing profile is an empty one; here it is a mistyped name.
    if !path.exists() || path.is_dir() {
        keyloom::files::read_text(path, Map::MAX_BYTES)?;
    }
    Ok(Profile::load(path))
}

/// Lays profiles over a map, and says what is wrong with them.
pub fn apply<'a>(map: &mut Map, profiles: impl IntoIterator<Item = &'a Profile>) {
    map.apply(profiles, &Layout::default()).iter().for_each(|warning| say("warning", warning));
}
