//! Laying profiles over a map's defaults.

use super::{Key, Profile, Setting, Target, report::Report};
use crate::binding::Source;
use crate::conflict::{Clash, Conflict, Conflicts};
use crate::map::{Action, Kind, Options, Slot, Value};
use crate::{ActionId, Binding, Class, Control, Error, Layout, Map, Warning};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

/// Giving one required action its defaults back can strand the next. Each round of that costs a
/// pass over the map, so a longer chain than this is given up on.
const ROUNDS: usize = 32;

/// Where an entry is.
#[derive(Clone, Copy)]
struct Place {
    profile: usize,
    line: Option<usize>,
}

/// The bindings that one entry asks for.
struct Wish {
    /// Higher beats lower. The game's defaults are 0.
    rank: usize,
    place: Place,
    bindings: Vec<Binding>,
}

struct Layering<'a> {
    /// The defaults, which take the options and assists as they come.
    base: &'a mut Map,
    layout: &'a Layout,
    reports: Vec<Report<'a>>,
    /// The last of each list holds; the others are what it falls back on.
    wishes: BTreeMap<(ActionId, Class), Vec<Wish>>,
}

impl Map {
    /// Lays profiles over this map, later ones winning, and gives the warnings.
    ///
    /// An entry that cannot be used is left out. A binding beats an earlier one of another action
    /// in its context that the same press would fire, unless that strands a `required` action.
    /// [`Profiles`](crate::Profiles) does this for a mapper, and keeps the defaults.
    pub fn apply<'a>(
        &mut self,
        profiles: impl IntoIterator<Item = &'a Profile>,
        layout: &Layout,
    ) -> Vec<Warning> {
        let profiles: Vec<_> = profiles.into_iter().collect();
        let mut roles = BTreeMap::<String, Vec<ActionId>>::new();
        for (id, action) in self.actions() {
            action.role.iter().for_each(|role| roles.entry(role.clone()).or_default().push(id));
        }
        let reports = profiles.iter().map(|profile| Report::new(&profile.origin.text)).collect();
        let mut layering = Layering { base: self, layout, reports, wishes: BTreeMap::new() };
        for (n, profile) in profiles.iter().enumerate() {
            layering.read(n, profile, &roles);
        }
        layering.settle();
        let reports = layering.reports.into_iter().zip(profiles);
        reports.flat_map(|(report, profile)| profile.origin.warnings(report.finish())).collect()
    }

    /// Replaces an action's bindings on one class of device, in their place among the others.
    pub(crate) fn bind_on(
        &mut self,
        id: ActionId,
        class: Class,
        bindings: &[Binding],
    ) -> crate::Result<()> {
        check_class(bindings, class)?;
        let mut all = self[id].bindings.clone();
        let at = all.iter().position(|binding| binding.class() == class).unwrap_or(all.len());
        all.retain(|binding| binding.class() != class);
        all.splice(at..at, bindings.iter().cloned());
        self.bind(id, all)
    }

    /// What `changed` strands of these defaults. Where they leave a required action unbound on a
    /// class, what a `lower` layer gave it counts too: on a handheld there is no other way.
    pub(crate) fn stranded_by(
        &self,
        changed: &Map,
        layout: &Layout,
        lower: impl Fn(ActionId, Class) -> Vec<Binding>,
    ) -> Vec<(ActionId, Class)> {
        let required = self.required_actions();
        if required.is_empty() {
            return Vec::new();
        }
        let now = Conflicts::new(changed, layout);
        let stranded = now.stranded(&Conflicts::new(self, layout));
        let mut given = None;
        for (id, class) in required.iter().flat_map(|&id| [(id, Class::Keyboard), (id, Class::Pad)])
        {
            let bindings = lower(id, class);
            if !bindings.is_empty() && self[id].bindings_on(class).next().is_none() {
                // What the action cannot take promises nothing.
                given.get_or_insert_with(|| self.clone()).bind_on(id, class, &bindings).ok();
            }
        }
        match given {
            Some(given) if stranded.is_empty() => now.stranded(&Conflicts::new(&given, layout)),
            _ => stranded,
        }
    }
}

/// Refuses bindings that are for another class of device.
pub(super) fn check_class(bindings: &[Binding], class: Class) -> crate::Result<()> {
    let Some(stray) = bindings.iter().find(|binding| binding.class() != class) else {
        return Ok(());
    };
    let (stray, table) = (format!("{stray}"), table_of(stray.class()));
    Err(Error::about(&stray, format!("`{stray}` belongs under `{table}`")))
}

/// What profiles and messages call a class of device.
pub(crate) fn table_of(class: Class) -> &'static str {
    if class == Class::Pad { "pad" } else { "keyboard" }
}

impl Action {
    /// Sets an option for a player, over layers that gave the action these options.
    pub(crate) fn tune(&mut self, key: &str, value: &Value, lower: Options) -> crate::Result<()> {
        self.options.set(key, value)?;
        if self.required && lower.typing && !self.options.typing {
            let cause = "is required, and would be out of reach while typing";
            return Err(Error::about(key, format!("{} {cause}", self.title())));
        }
        Ok(())
    }

    /// Gives bare controls the options that the game chose for `like`, or else for this action's
    /// most similar binding. A stick is no use for looking without the game's `scale`.
    pub(crate) fn adopt(&self, bare: &Binding, like: Option<&Binding>) -> Binding {
        if *bare != bare.bare() {
            return bare.clone();
        }
        // Counts, notches, degrees and positions each need a scale of their own.
        let unit = |binding: &Binding| {
            let plane = binding.source.controls().find_map(|control| control.plane());
            plane.filter(|plane| plane.is_relative() && self.kind != Kind::Button)
        };
        let mut models =
            like.into_iter().chain(self.bindings_on(bare.class())).chain(&self.bindings);
        let Some(model) = models.find(|model| unit(model) == unit(bare)) else {
            return bare.clone();
        };
        let Binding { modifiers, source, .. } = bare.clone();
        let whole = Binding { modifiers, source, ..model.clone() };
        match whole.check(self.kind) {
            Ok(()) => whole,
            Err(_) => Binding { trigger: model.trigger, scale: model.scale, ..bare.clone() },
        }
    }
}

impl Binding {
    /// Whether one of `earlier` already wanted the press of `control` that this binding wants.
    pub(crate) fn has_place_in<'a>(
        &self,
        earlier: impl IntoIterator<Item = &'a Binding>,
        control: Control,
        layout: &Layout,
    ) -> bool {
        earlier.into_iter().any(|old| {
            (&old.modifiers, old.trigger) == (&self.modifiers, self.trigger)
                && (old.source == self.source || ![old, self].into_iter().any(Binding::is_together))
                && old.source.controls().any(|own| layout.overlap(own, control))
        })
    }

    fn is_together(&self) -> bool {
        matches!(self.source, Source::All(_))
    }

    /// Its controls, with no options.
    pub(crate) fn bare(&self) -> Binding {
        Binding { modifiers: self.modifiers.clone(), ..self.source.clone().into() }
    }
}

impl Layering<'_> {
    fn warn(&mut self, place: Place, error: impl FnOnce() -> Error) {
        self.reports[place.profile].warn(place.line, error);
    }

    fn read(&mut self, n: usize, profile: &Profile, roles: &BTreeMap<String, Vec<ActionId>>) {
        let by_role = |key: &Key| {
            matches!(key, Key::Bindings(Target::Role(_), _) | Key::Option(Target::Role(_), _))
        };
        let mut entries: Vec<_> = profile.entries.iter().collect();
        entries.sort_by_key(|(key, entry)| (!by_role(key), entry.line.unwrap_or(usize::MAX)));
        for (key, entry) in entries {
            let place = Place { profile: n, line: entry.line };
            // A role that this game lacks, or that means something else here, is no fault.
            let (ids, rank) = match key {
                Key::Assist(_) => (Vec::new(), 0),
                Key::Bindings(Target::Role(role), _) | Key::Option(Target::Role(role), _) => {
                    (roles.get(&role.to_lowercase()).cloned().unwrap_or_default(), 2 * n + 1)
                }
                Key::Bindings(target, _) | Key::Option(target, _) => {
                    (Vec::from_iter(self.find(target, place)), 2 * n + 2)
                }
            };
            match (key, &entry.setting) {
                (Key::Assist(key), Setting::Value(value)) => self.set_assist(key, value, place),
                (Key::Option(_, name), Setting::Value(value)) => {
                    for id in ids {
                        let set = self.base.edit(id, |a| a.tune(name, value, a.options));
                        let of_any_kind = || Options::default().set(name, value).is_ok();
                        if let Err(error) = set
                            && !(by_role(key) && of_any_kind())
                        {
                            self.warn(place, || error);
                        }
                    }
                }
                (Key::Bindings(_, class), Setting::Bindings(bindings)) => {
                    for id in ids {
                        let fitted = match by_role(key) {
                            true => fit(&self.base[id], bindings),
                            false => Some(bindings.clone()),
                        };
                        if let Some(bindings) = fitted {
                            self.wish(id, *class, Wish { rank, place, bindings });
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn find(&mut self, target: &Target, place: Place) -> Option<ActionId> {
        let (Target::Action(name) | Target::Role(name)) = target;
        let found = self.base.lookup(name).filter(|&id| !self.base[id].retired);
        if found.is_none() {
            let known = self.base.actions().filter(|(_, action)| !action.retired);
            let known = known.map(|(id, _)| self.base.name(id));
            self.reports[place.profile].warn(place.line, || {
                let short = name.split_once('.').map_or(&name[..], |(_, short)| short);
                Error::about(short, Error::unknown("action", name, known).message())
            });
        }
        found
    }

    fn set_assist(&mut self, key: &str, value: &Value, place: Place) {
        let mut assists = self.base.assists();
        if let Err(error) = assists.set(key, value).and_then(|()| self.base.set_assists(assists)) {
            self.warn(place, || error);
        }
    }

    fn wish(&mut self, id: ActionId, class: Class, wish: Wish) {
        // The map is the judge of what an action may have, and is put back afterwards.
        let defaults = self.base[id].bindings.clone();
        match self
            .base
            .bind_on(id, class, &wish.bindings)
            .and_then(|()| self.base.bind(id, defaults))
        {
            Ok(()) => self.wishes.entry((id, class)).or_default().push(wish),
            Err(error) => self.warn(wish.place, || error),
        }
    }

    /// The wish that a binding of `map` comes from, unless it is a default.
    fn wish_of(&self, map: &Map, slot: Slot) -> Option<&Wish> {
        self.wishes.get(&(slot.action, map[slot].class()))?.last()
    }

    /// Whether the other side of `conflict` takes the press from the binding in `slot`.
    fn beats(&self, map: &Map, conflict: Conflict, slot: Slot) -> bool {
        let (other, winner) = (conflict.other.action, &map[conflict.other]);
        let rank = |slot| self.wish_of(map, slot).map_or(0, |wish| wish.rank);
        // Whoever wrote the losing binding meant the two to share, if they did so then.
        let earlier = self.wishes.get(&(other, winner.class())).into_iter().flatten();
        let then = earlier.rev().find(|wish| wish.rank <= rank(slot));
        let then = then.map_or(&self.base[other].bindings, |wish| &wish.bindings);
        conflict.clash == Clash::Both
            && map.context_of(other) == map.context_of(slot.action)
            && rank(conflict.other) > rank(slot)
            && !winner.has_place_in(then, conflict.control, self.layout)
    }

    /// The map with every wish granted.
    fn granted(&mut self) -> Map {
        let mut map = self.base.clone();
        for (&(id, class), wishes) in &self.wishes {
            // It fails only if both classes together pass the limit of bindings.
            if let Some(wish) = wishes.last()
                && let Err(error) = map.bind_on(id, class, &wish.bindings)
            {
                self.reports[wish.place.profile].warn(wish.place.line, || error);
            }
        }
        map
    }

    fn settle(&mut self) {
        if self.wishes.is_empty() {
            return;
        }
        for _ in 0..ROUNDS {
            let granted = self.granted();
            let wished =
                Conflicts::among(&granted, self.layout, |s| self.wish_of(&granted, s).is_some());
            let beaten = |slot| wished.against(slot).find(|&c| self.beats(&granted, c, slot));
            let losers: Vec<_> =
                granted.slots().filter_map(|(slot, _)| Some((slot, beaten(slot)?.other))).collect();
            let mut map = granted.clone();
            for (slot, _) in losers.iter().rev() {
                map.unbind(*slot);
            }
            match Some(self.stranded(&map)).filter(|stranded| !stranded.is_empty()) {
                Some(stranded) => self.rescue(&stranded, &granted, &wished),
                None => {
                    losers.into_iter().for_each(|(slot, by)| self.report_loss(&granted, slot, by));
                    *self.base = map;
                    return;
                }
            }
        }
        let cause = "the bindings take too many required actions' controls, so none is used";
        self.warn(Place { profile: self.reports.len() - 1, line: None }, || Error::new(cause));
    }

    fn stranded(&self, map: &Map) -> Vec<(ActionId, Class)> {
        self.base.stranded_by(map, self.layout, |id, class| {
            let wishes = self.wishes.get(&(id, class)).into_iter().flatten();
            let mut lower = wishes.filter(|wish| wish.place.profile + 1 < self.reports.len());
            lower.find(|wish| !wish.bindings.is_empty()).map_or(Vec::new(), |w| w.bindings.clone())
        })
    }

    fn report_loss(&mut self, map: &Map, slot: Slot, by: Slot) {
        let Some(&Wish { place, .. }) = self.wish_of(map, by) else { return };
        self.warn(place, || {
            let (loser, winner) = (map.name(slot.action), map.name(by.action));
            let (lost, binding) = (&map[slot], format!("{}", map[by]));
            Error::about(&binding, format!("`{loser}` loses `{lost}`: `{winner}` has `{binding}`"))
        });
    }

    /// Takes back what strands these actions: others' bindings if any do, or else their own.
    fn rescue(&mut self, stranded: &[(ActionId, Class)], map: &Map, wished: &Conflicts) {
        let mut culprits = BTreeMap::new();
        let mut own = Vec::new();
        for &(id, class) in stranded {
            let takers = |(slot, binding)| {
                let mut found = wished.of(id, binding);
                found.retain(|&c| c.clash == Clash::Hidden || self.beats(map, c, slot));
                (!found.is_empty()).then_some(found)
            };
            match map.slots_of(id).filter(|(_, b)| b.class() == class).find_map(takers) {
                Some(found) => culprits.extend(found.iter().map(|conflict| (conflict.other, id))),
                None => own.push((id, class)),
            }
        }
        for (id, class) in own {
            if let Some(wish) = self.wishes.get_mut(&(id, class)).and_then(Vec::pop) {
                let cause = "is required, and this would leave it out of reach; it is ignored";
                self.warn(wish.place, || Error::new(format!("`{}` {cause}", map.name(id))));
            }
        }
        for (slot, needed) in culprits {
            let Some(wishes) = self.wishes.get_mut(&(slot.action, map[slot].class())) else {
                continue;
            };
            let Some(wish) = wishes.last_mut().filter(|wish| wish.bindings.contains(&map[slot]))
            else {
                continue;
            };
            wish.bindings.retain(|binding| *binding != map[slot]);
            let place = wish.place;
            // The player did not ask for it to be unbound, so it falls back.
            wishes.pop_if(|wish| wish.bindings.is_empty());
            self.warn(place, || {
                let (binding, needed) = (format!("{}", map[slot]), map.name(needed));
                let cause = format!("`{binding}` is ignored: the required `{needed}` needs it");
                Error::about(&binding, cause)
            });
        }
    }
}

/// A role's bindings as this action takes them, unless none suits it.
fn fit(action: &Action, bindings: &[Binding]) -> Option<Vec<Binding>> {
    let adopted = bindings.iter().map(|binding| action.adopt(binding, None));
    let suited: Vec<_> = adopted.filter(|binding| binding.check(action.kind).is_ok()).collect();
    (suited.is_empty() == bindings.is_empty()).then_some(suited)
}
