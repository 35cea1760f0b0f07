//! Profiles in files.

use super::{Layer, Profile, Profiles, Setting, read::without_lone_returns};
use crate::files::{read_lossy, read_text, write_text};
use crate::{Error, Map, Result};
use std::path::{Path, PathBuf};
use std::{format, fs, io, string::String, string::ToString};

/// The files that a [`Profiles`] is tied to, each with what it held when last read or written.
#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    map: Option<(PathBuf, String)>,
    layers: [Option<(PathBuf, Profile)>; 3],
}

impl Profile {
    /// Reads a profile from a file, as [`Profile::from_toml`] does.
    ///
    /// A file that does not exist is an empty profile, since the player has changed nothing yet.
    /// One that cannot be read is an empty profile with a warning.
    pub fn load(path: impl AsRef<Path>) -> Profile {
        let path = path.as_ref();
        let mut profile = match read_lossy(path, Map::MAX_BYTES) {
            Ok((text, miscoded)) => {
                let mut profile = Profile::from_toml(&text);
                profile.origin.damaged |= miscoded.is_some();
                profile.origin.faults.extend(miscoded);
                profile
            }
            Err(_) if path.try_exists().is_ok_and(|exists| !exists) => Profile::new(),
            Err(error) => Profile::unreadable(error),
        };
        profile.origin.file = Some(path.display().to_string());
        profile
    }

    /// Replaces a file with this profile, all at once or not at all.
    ///
    /// A damaged file is first copied to `NAME.damaged-1`, or the next number that is free.
    ///
    /// # Errors
    /// If it cannot be written or copied, or the file or this profile is of a newer format.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.replace(path.as_ref(), &Profile::load(&path)).map(drop)
    }

    /// Takes the entries that it lacks from `known`: a file that has been lost or spoilt must not
    /// take the player's entries along.
    fn restore(&mut self, known: &Profile) {
        for (key, setting) in known.settings() {
            if *setting != Setting::Unread && self.setting(key).is_none() {
                self.put(key.clone(), Some(setting.clone()));
            }
        }
    }

    /// Writes over the file that holds `old`, and gives the text written.
    fn replace(&self, path: &Path, old: &Profile) -> Result<String> {
        let writer = if old.origin.newer { old } else { self };
        let text = writer.to_toml().map_err(|error| error.in_file(path.display()))?;
        if old.origin.damaged {
            keep_copy(path).map_err(|error| {
                let cause = format!("is damaged and cannot be copied, so it is kept: {error}");
                Error::new(cause).in_file(path.display())
            })?;
        }
        write_text(path, &text)?;
        Ok(text)
    }
}

fn keep_copy(path: &Path) -> io::Result<()> {
    let name = |n: u32| path.with_added_extension(format!("damaged-{n}"));
    let free = (1..).map(name).find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default();
    // `fs::copy` would make the copy of a read-only file read-only, and then it cannot be synced.
    let (mut damaged, mut copy) = (fs::File::open(path)?, fs::File::create_new(free)?);
    io::copy(&mut damaged, &mut copy)?;
    copy.sync_all()
}

/// A name from a game or player as one safe part of a path. Different names stay different.
fn escaped(name: &str) -> String {
    let escape = |c: char| match c.is_alphanumeric() || "-_ ".contains(c) {
        true => c.into(),
        false => format!("%{:X}%", u32::from(c)),
    };
    name.chars().map(escape).collect()
}

impl Profiles {
    /// Loads a game's profiles from the system's folder for settings.
    ///
    /// The player's is `GAME/controls.toml` there. `keyloom/global.toml` and `keyloom/device.toml`
    /// serve every game. Nothing is created until there is something to [save](Profiles::save).
    ///
    /// # Errors
    /// If the system has no such folder. Faults in the files are warnings from [`Profiles::apply`].
    pub fn open(defaults: Map, game: &str) -> Result<Profiles> {
        let system = directories::BaseDirs::new()
            .ok_or_else(|| Error::new("this user has no folder for settings"))?;
        let folder = system.config_dir();
        Ok(Profiles::in_folders(defaults, &folder.join("keyloom"), &folder.join(escaped(game))))
    }

    /// Loads `controls.toml`, `global.toml` and `device.toml` from a folder of the game's choice.
    pub fn open_in(defaults: Map, folder: impl AsRef<Path>) -> Profiles {
        Profiles::in_folders(defaults, folder.as_ref(), folder.as_ref())
    }

    fn in_folders(defaults: Map, shared: &Path, own: &Path) -> Profiles {
        let mut profiles = Profiles::new(defaults);
        profiles.attach(Layer::Device, shared.join("device.toml"));
        profiles.attach(Layer::Global, shared.join("global.toml"));
        profiles.attach(Layer::Player, own.join("controls.toml"));
        profiles
    }

    /// The same game's controls for a named player. Their own two layers are kept beside this
    /// one's, as `controls-NAME.toml` and `global-NAME.toml`.
    #[must_use]
    pub fn for_player(&self, name: &str) -> Profiles {
        let mut profiles = self.clone();
        for (layer, stem) in [(Layer::Global, "global"), (Layer::Player, "controls")] {
            match self.path(layer) {
                Some(path) => {
                    let own = path.with_file_name(format!("{stem}-{}.toml", escaped(name)));
                    profiles.attach(layer, own);
                }
                None => profiles[layer] = Profile::new(),
            }
        }
        profiles
    }

    /// Loads one layer from a file, which saving and reloading then use.
    pub fn attach(&mut self, layer: Layer, path: impl Into<PathBuf>) {
        let path = path.into();
        self[layer] = Profile::load(&path);
        self.files.layers[layer as usize] = Some((path, self[layer].clone()));
    }

    /// Loads the defaults from a map file, which reloading then uses.
    ///
    /// # Errors
    /// As for [`Map::load`] and [`Profiles::set_defaults`].
    pub fn attach_map(&mut self, path: impl Into<PathBuf>) -> Result<()> {
        self.files.map = Some((path.into(), String::new()));
        self.reload_map().map(drop)
    }

    /// The file that a layer is tied to.
    pub fn path(&self, layer: Layer) -> Option<&Path> {
        self.files.layers[layer as usize].as_ref().map(|(path, _)| path.as_path())
    }

    /// Saves each layer that has changed and has a file, as [`Profile::save`] does.
    ///
    /// What an editor or another game has changed in the file meanwhile is kept, and taken in.
    ///
    /// # Errors
    /// The first layer's that could not be saved. The others are still saved, and nothing is lost.
    pub fn save(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for (profile, file) in self.layers.iter_mut().zip(&mut self.files.layers) {
            let Some((path, saved)) = file.as_mut().filter(|(_, saved)| saved != profile) else {
                continue;
            };
            let current = Profile::load(&path);
            let mut merged = current.clone();
            if current.origin.damaged || current.origin.text.is_empty() {
                merged.restore(profile);
            }
            merged.carry(saved, profile);
            outcome = outcome.and(merged.replace(path, &current).map(|text| {
                *saved = Profile::from_toml(&text);
                saved.origin.file = current.origin.file;
                *profile = saved.clone();
            }));
        }
        outcome
    }

    /// Reads the files again, and tells whether any has changed; if so, [apply](Profiles::apply).
    ///
    /// Changes that are not yet saved are kept, and so are entries that damage has made unreadable.
    /// It reads every file, so call it when the window gains focus or about once a second.
    ///
    /// # Errors
    /// If the map cannot be read, or has changed and is bad. Nothing changes then, and a bad text
    /// is reported only once.
    pub fn reload(&mut self) -> Result<bool> {
        let mut changed = self.reload_map()?;
        for (profile, file) in self.layers.iter_mut().zip(&mut self.files.layers) {
            let Some((path, saved)) = file else { continue };
            let text = read_lossy(path, Map::MAX_BYTES).map(|(text, _)| text).unwrap_or_default();
            if without_lone_returns(&text) != saved.origin.text {
                let mut current = Profile::load(&path);
                if current.origin.damaged {
                    current.restore(saved);
                }
                let mut merged = current.clone();
                merged.carry(saved, profile);
                (*profile, *saved, changed) = (merged, current, true);
            }
        }
        Ok(changed)
    }

    fn reload_map(&mut self) -> Result<bool> {
        let Some((path, known)) = &mut self.files.map else { return Ok(false) };
        let text = read_text(&path, Map::MAX_BYTES)?;
        if text == *known {
            return Ok(false);
        }
        *known = text;
        let (map, file) = (Map::from_toml(known), path.display().to_string());
        map.and_then(|map| self.set_defaults(map)).map_err(|error| error.in_file(file))?;
        Ok(true)
    }
}
