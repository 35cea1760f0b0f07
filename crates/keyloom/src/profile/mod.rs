//! What a player changed, as plain data.

mod apply;
#[cfg(feature = "files")]
mod disk;
mod layers;
#[cfg(feature = "toml")]
mod read;
mod report;
#[cfg(feature = "toml")]
mod salvage;
#[cfg(feature = "toml")]
mod write;

pub(crate) use apply::table_of;
pub use layers::{Layer, Profiles};

use crate::map::Value;
use crate::{Binding, Class, Error, Map};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::{cmp::Ordering, fmt, iter};

/// What an entry of a profile is about. A `&str` converts to an action's full name.
///
/// Letter case does not matter when two are compared.
#[derive(Clone, Debug, Eq)]
pub enum Target {
    /// Every action with this `role`, in any game.
    Role(String),
    /// The action with this full name, such as `game.jump`.
    Action(String),
}

impl Target {
    /// What it is compared by. Roles come first, so that an action's own entry wins.
    fn key(&self) -> impl Iterator<Item = u8> {
        let (Target::Role(name) | Target::Action(name)) = self;
        let kind = u8::from(matches!(self, Target::Action(_)));
        iter::once(kind).chain(name.bytes().map(|byte| byte.to_ascii_lowercase()))
    }
}

impl Ord for Target {
    fn cmp(&self, other: &Target) -> Ordering {
        self.key().cmp(other.key())
    }
}

impl PartialOrd for Target {
    fn partial_cmp(&self, other: &Target) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Target) -> bool {
        self.cmp(other).is_eq()
    }
}

impl From<&str> for Target {
    fn from(full_name: &str) -> Target {
        Target::Action(full_name.into())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Target::Role(name) | Target::Action(name)) = self;
        f.write_str(name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Bindings(Target, Class),
    Option(Target, String),
    Assist(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Bindings(Vec<Binding>),
    Value(Value),
    /// Its file gives something that could not be read, and keeps it until it is set or reset.
    Unread,
}

#[derive(Clone, Debug)]
struct Entry {
    setting: Setting,
    /// `None` for what code has set.
    line: Option<usize>,
}

/// The text that a profile was read from.
#[derive(Clone, Debug, Default)]
struct Origin {
    text: String,
    file: Option<String>,
    faults: Vec<Error>,
    #[cfg(feature = "toml")]
    damaged: bool,
    #[cfg(feature = "toml")]
    newer: bool,
}

/// What a player changed: bindings for each class of device, options and assists.
///
/// It names actions by text, so it outlives any one version of a game. Nothing is checked against
/// a map until [`Map::apply`]. Two profiles are equal if their entries are, whatever their comments.
///
/// ```
/// use keyloom::profile::Profile;
/// use keyloom::{Button, Class, Layout, Map};
///
/// let mut map = Map::new();
/// let jump: Button = map.add("game.jump", ["Space", "Pad.South"])?;
///
/// let mut profile = Profile::new();
/// profile.bind("game.jump", Class::Keyboard, vec!["J".parse()?]);
/// let warnings = map.apply([&profile], &Layout::default());
/// assert!(warnings.is_empty());
/// assert_eq!(map[jump].bindings, ["J".parse()?, "Pad.South".parse()?]);
/// # Ok::<(), keyloom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Profile {
    entries: BTreeMap<Key, Entry>,
    origin: Origin,
}

impl PartialEq for Profile {
    fn eq(&self, other: &Profile) -> bool {
        self.settings().eq(other.settings())
    }
}

impl Profile {
    /// A profile that changes nothing.
    pub fn new() -> Profile {
        Profile::default()
    }

    /// The profile that holds the differences of `changed` from `base`, matching actions by name.
    pub fn between(base: &Map, changed: &Map) -> Profile {
        let mut profile = Profile::new();
        for (id, new) in changed.actions() {
            let name = changed.name(id);
            let Some(old) = base.lookup(name).map(|id| &base[id]) else { continue };
            for class in [Class::Keyboard, Class::Pad] {
                if new.bindings_on(class).ne(old.bindings_on(class)) {
                    profile.bind(name, class, new.bindings_on(class).cloned().collect());
                }
            }
            for (key, value) in new.options.changes_from(&old.options) {
                profile.set_option(name, key, value);
            }
        }
        for (key, value) in changed.assists().changes_from(&base.assists()) {
            profile.set_assist(key, value);
        }
        profile
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Replaces an action's bindings on one class of device. An empty list unbinds it there.
    pub fn bind(&mut self, target: impl Into<Target>, class: Class, bindings: Vec<Binding>) {
        self.put(Key::Bindings(target.into(), class), Some(Setting::Bindings(bindings)));
    }

    /// Takes out an entry of bindings, so that the defaults hold.
    pub fn reset(&mut self, target: impl Into<Target>, class: Class) {
        self.put(Key::Bindings(target.into(), class), None);
    }

    /// Sets one of an action's [`Options`](crate::map::Options) by its name in a file.
    pub fn set_option(&mut self, target: impl Into<Target>, key: &str, value: impl Into<Value>) {
        let key = Key::Option(target.into(), key.to_ascii_lowercase());
        self.put(key, Some(Setting::Value(value.into())));
    }

    /// Sets one of the [`Assists`](crate::map::Assists) by its name in a file.
    pub fn set_assist(&mut self, key: &str, value: impl Into<Value>) {
        self.put(Key::Assist(key.to_ascii_lowercase()), Some(Setting::Value(value.into())));
    }

    /// The bindings that it gives.
    pub fn get(&self, target: impl Into<Target>, class: Class) -> Option<&[Binding]> {
        match self.setting(&Key::Bindings(target.into(), class))? {
            Setting::Bindings(bindings) => Some(bindings),
            _ => None,
        }
    }

    /// Every entry of bindings.
    pub fn bindings(&self) -> impl Iterator<Item = (&Target, Class, &[Binding])> {
        self.settings().filter_map(|entry| match entry {
            (Key::Bindings(target, class), Setting::Bindings(list)) => {
                Some((target, *class, &list[..]))
            }
            _ => None,
        })
    }

    /// Every option that it sets.
    pub fn options(&self) -> impl Iterator<Item = (&Target, &str, &Value)> {
        self.settings().filter_map(|entry| match entry {
            (Key::Option(target, key), Setting::Value(value)) => Some((target, &key[..], value)),
            _ => None,
        })
    }

    /// Every assist that it sets.
    pub fn assists(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.settings().filter_map(|entry| match entry {
            (Key::Assist(key), Setting::Value(value)) => Some((&key[..], value)),
            _ => None,
        })
    }

    /// Copies every entry of `other` over this profile's, keeping this one's comments.
    pub fn merge(&mut self, other: &Profile) {
        for (key, setting) in other.settings().filter(|(_, new)| **new != Setting::Unread) {
            self.put(key.clone(), Some(setting.clone()));
        }
    }

    /// Makes the changes here that turned `old` into `new`.
    pub(crate) fn carry(&mut self, old: &Profile, new: &Profile) {
        for key in old.entries.keys().chain(new.entries.keys()) {
            if old.setting(key) != new.setting(key) {
                self.put(key.clone(), new.setting(key).cloned());
            }
        }
    }

    pub(crate) fn settings(&self) -> impl Iterator<Item = (&Key, &Setting)> {
        self.entries.iter().map(|(key, entry)| (key, &entry.setting))
    }

    pub(crate) fn setting(&self, key: &Key) -> Option<&Setting> {
        self.entries.get(key).map(|entry| &entry.setting)
    }

    /// Sets or removes an entry, and gives what it was.
    pub(crate) fn put(&mut self, key: Key, setting: Option<Setting>) -> Option<Setting> {
        let old = match setting {
            Some(setting) => self.entries.insert(key, Entry { setting, line: None }),
            None => self.entries.remove(&key),
        };
        old.map(|entry| entry.setting)
    }
}

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../../../../docs/profiles.md")]
struct Manual;
