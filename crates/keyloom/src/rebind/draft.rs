//! The profile that is being edited, and how changes become its entries.

use super::edit::Changes;
use crate::conflict::Conflicts;
use crate::map::{Assists, Options, Value};
use crate::profile::{Key, Setting, table_of};
use crate::profile::{Layer, Profile, Target};
use crate::{ActionId, Binding, Class, Error, Layout, Map, Profiles, Result};
use alloc::{collections::BTreeSet, format, vec::Vec};

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub profiles: Profiles,
    pub layout: Layout,
    /// The layer that is being edited.
    pub layer: Layer,
    /// What the layers under it make.
    pub base: Map,
    /// What they make with it.
    pub map: Map,
}

/// An edit that has been worked out and found sound.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub profile: Profile,
    pub map: Map,
}

impl Draft {
    pub fn new(profiles: Profiles, layout: Layout) -> Draft {
        Draft { profiles, layout, layer: Layer::Player, base: Map::new(), map: Map::new() }
    }

    pub fn refresh(&mut self) {
        self.base = self.resolve(&Profile::new());
        self.map = self.resolve(self.profile());
    }

    pub fn profile(&self) -> &Profile {
        &self.profiles[self.layer]
    }

    pub fn resolve(&self, top: &Profile) -> Map {
        self.resolve_in(top, &self.layout)
    }

    fn resolve_in(&self, top: &Profile, layout: &Layout) -> Map {
        let under = Layer::ALL.into_iter().filter(|&layer| layer < self.layer);
        let mut map = self.profiles.defaults().clone();
        map.apply(under.map(|layer| &self.profiles[layer]).chain([top]), layout);
        map
    }

    /// What an entry for this action is called in this layer, if it can have one.
    pub fn target(&self, id: ActionId) -> Option<Target> {
        match self.layer {
            Layer::Global => self.base.get(id)?.role.clone().map(Target::Role),
            _ => self.base.get(id).map(|_| self.base.name(id).into()),
        }
    }

    /// Whether a layer over this one binds the action by name on this class.
    pub fn is_overridden(&self, id: ActionId, class: Class) -> bool {
        let mut above = Layer::ALL.into_iter().filter(|&layer| layer > self.layer);
        self.base.get(id).is_some()
            && above.any(|layer| self.profiles[layer].get(self.base.name(id), class).is_some())
    }

    pub fn own_target(&self, id: ActionId) -> Result<Target> {
        self.target(id).ok_or_else(|| match self.base.get(id) {
            Some(action) => Error::new(format!("{} exists only in this game", action.title())),
            None => Error::new("the id is from another map"),
        })
    }

    /// The profile without the entries, on one class or any, of these targets. What this release
    /// or this game does not know stays.
    pub fn without(&self, targets: &BTreeSet<Target>, class: Option<Class>) -> Profile {
        let mut profile = self.profile().clone();
        for (key, _) in self.profile().settings() {
            let target = match key {
                Key::Bindings(target, on) if class.is_none_or(|class| class == *on) => target,
                Key::Option(target, name) if class.is_none() && Options::knows(name) => target,
                _ => continue,
            };
            if targets.contains(target) {
                profile.put(key.clone(), None);
            }
        }
        profile
    }

    /// Sets or removes entries of bindings.
    fn write(&self, profile: &mut Profile, changes: &Changes, always: bool) {
        for (&(id, class), bindings) in changes {
            let Some(target) = self.target(id) else { continue };
            profile.reset(target.clone(), class);
            if always || self.base[id].bindings_on(class).ne(bindings) {
                // One game's scale or hold means nothing to another.
                let action = &self.profiles.defaults()[id];
                let portable = |binding: &Binding| match binding.bare() {
                    bare if self.layer == Layer::Global
                        && action.adopt(&bare, None) == *binding =>
                    {
                        bare
                    }
                    _ => binding.clone(),
                };
                profile.bind(target, class, bindings.iter().map(portable).collect());
            }
        }
    }

    /// The least change of `profile` that makes these changes and takes nothing else away.
    pub fn plan(&self, mut profile: Profile, changes: &Changes) -> Result<Plan> {
        let mut wanted = self.map.clone();
        for (&(id, class), bindings) in changes {
            wanted.bind_on(id, class, bindings)?;
        }
        let lower = |id: ActionId, class| self.base[id].bindings_on(class).cloned().collect();
        let stranded = self.profiles.defaults().stranded_by(&wanted, &self.layout, lower);
        if let Some(&(id, class)) = stranded.first() {
            let (title, class) = (wanted[id].title(), table_of(class));
            let cause = format!("{title} is required, and would be out of reach on the {class}");
            return Err(Error::new(cause));
        }
        self.write(&mut profile, changes, false);
        // At the next start the player's layout is not known yet, so `Z` and `'z'` are one key.
        let assumed = Layout::default();
        if self.layout != assumed {
            // What cannot be kept then comes back when the profiles are applied again.
            self.pin(&mut profile, &wanted, changes, &assumed).ok();
        }
        let map = self.pin(&mut profile, &wanted, changes, &self.layout)?;
        Ok(Plan { profile, map })
    }

    /// Where the player means two actions to share a control, one would lose it unless both are
    /// written down as the player's. That can in turn cost a third action its control.
    fn pin(
        &self,
        profile: &mut Profile,
        wanted: &Map,
        changes: &Changes,
        layout: &Layout,
    ) -> Result<Map> {
        for _ in 0..8 {
            let map = self.resolve_in(profile, layout);
            let losses = self.losses(wanted, &map, changes);
            if losses.is_empty() {
                return Ok(map);
            }
            let (conflicts, required) = (Conflicts::new(wanted, layout), wanted.required_actions());
            let mut pins = Changes::new();
            for (id, class) in losses {
                let rivals = wanted[id].bindings_on(class).flat_map(|own| conflicts.of(id, own));
                let rivals = rivals.map(|conflict| conflict.other.action);
                for id in rivals.filter(|rival| required.contains(rival)).chain([id]) {
                    self.own_target(id)?;
                    pins.insert((id, class), wanted[id].bindings_on(class).cloned().collect());
                }
            }
            self.write(profile, &pins, true);
        }
        Err(Error::new("a profile cannot hold these bindings together"))
    }

    /// Where `map` differs from one of the changes, or lacks something else that is `wanted`.
    fn losses(&self, wanted: &Map, map: &Map, changes: &Changes) -> Vec<(ActionId, Class)> {
        let edited: BTreeSet<_> =
            changes.keys().filter_map(|&(id, class)| Some((self.target(id)?, class))).collect();
        let lost = |&(id, class): &(ActionId, Class)| {
            let mut want = wanted[id].bindings_on(class);
            if changes.contains_key(&(id, class)) {
                return want.ne(map[id].bindings_on(class));
            }
            // One with the role of an edited action follows it.
            !self.target(id).is_some_and(|target| edited.contains(&(target, class)))
                && want.any(|binding| !map[id].bindings.contains(binding))
        };
        let differing = wanted.actions().filter(|&(id, want)| want.bindings != map[id].bindings);
        differing
            .flat_map(|(id, _)| [(id, Class::Keyboard), (id, Class::Pad)])
            .filter(lost)
            .collect()
    }

    /// Sets one option, and leaves only the differences in the profile.
    pub fn set_option(&mut self, id: ActionId, key: &str, value: &Value) -> Result<()> {
        let target = self.own_target(id)?;
        self.map.edit(id, |action| action.tune(key, value, self.base[id].options))?;
        let own = |key: &&Key| matches!(key, Key::Option(to, name) if *to == target && Options::knows(name));
        let old: Vec<_> =
            self.profile().settings().map(|(key, _)| key).filter(own).cloned().collect();
        for key in old {
            self.profiles[self.layer].put(key, None);
        }
        // The layer's own entries by role lie under those by name.
        let by_role = self.layer != Layer::Global
            && self.profile().options().any(|(target, ..)| matches!(target, Target::Role(_)));
        let under = match by_role {
            true => self.resolve(self.profile())[id].options,
            false => self.base[id].options,
        };
        for (key, value) in self.map[id].options.changes_from(&under) {
            self.profiles[self.layer].set_option(target.clone(), key, value);
        }
        if self.layer == Layer::Global {
            self.map = self.resolve(self.profile());
        }
        Ok(())
    }

    pub fn set_assists(&mut self, assists: Assists) -> Result<()> {
        let old = self.map.assists();
        self.map.set_assists(assists)?;
        let kept = assists.changes_from(&self.base.assists());
        for (key, value) in assists.changes_from(&old) {
            let differs = kept.iter().any(|&(other, _)| other == key);
            let setting = differs.then_some(Setting::Value(value));
            self.profiles[self.layer].put(Key::Assist(key.into()), setting);
        }
        Ok(())
    }
}
