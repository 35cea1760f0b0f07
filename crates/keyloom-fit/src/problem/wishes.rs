//! The bindings that an action already has a claim to, and what it costs to deny each.

use super::needs::Needs;
use super::{GLOBAL, MOVE, OWN};
use crate::{Fitter, Reason};
use keyloom::binding::{Source, Trigger};
use keyloom::map::Kind;
use keyloom::profile::{Profile, Target};
use keyloom::{ActionId, Binding, Control, Map, PadButton, Plane};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// What leaving a default costs, for each unit of weight.
pub(super) const LEAVE_DEFAULT: i64 = 45;

/// Ways to bind one action, any of which satisfies whoever asked.
pub(super) struct Claim {
    pub reason: Reason,
    /// An empty way asks for no control at all.
    pub ways: Vec<Vec<Binding>>,
    pub penalty: i64,
}

impl Claim {
    /// What it costs to give the action these bindings.
    pub fn miss(&self, given: &[Binding]) -> i64 {
        let like = |way: &Vec<Binding>| {
            let firsts = way.first().zip(given.first());
            firsts.is_some_and(|(a, b)| (&a.modifiers, &a.source) == (&b.modifiers, &b.source))
        };
        match self.ways.iter().position(|way| way == given) {
            Some(preference) => preference as i64,
            None if !self.ways.iter().any(like) => self.penalty,
            None if self.reason == Reason::Default => 0,
            None => self.penalty / 2,
        }
    }
}

/// A profile's bindings for each action that it names.
type Entries = BTreeMap<ActionId, Vec<Binding>>;

/// Each action's claims, the strongest first.
pub(super) fn claims(fitter: &Fitter, needs: &[Needs]) -> Vec<Vec<Claim>> {
    let Fitter { map, hardware, layout, .. } = fitter;
    let own = entries(fitter, &fitter.player);
    let previous = entries(fitter, &fitter.previous);
    let global = by_role(fitter);
    let usable = |bindings: &[Binding]| -> Vec<Binding> {
        bindings.iter().filter(|binding| hardware.can_work(binding, layout)).cloned().collect()
    };
    // The profile serves pads of every family, on which these two change places.
    let fixed = |bindings: Vec<Binding>| {
        let mut fixed: Vec<Binding> = Vec::new();
        for mut binding in bindings {
            let controls = match &mut binding.source {
                Source::One(control) => std::slice::from_mut(control),
                Source::All(all) => &mut all[..],
                _ => &mut [],
            };
            for control in controls.iter_mut().chain(&mut binding.modifiers) {
                if matches!(control, Control::Pad(PadButton::Confirm | PadButton::Cancel)) {
                    *control = layout.resolve(*control);
                }
            }
            binding.modifiers.sort_unstable();
            fixed.push(binding);
        }
        fixed
    };

    let of = |&Needs { id, weight, .. }: &Needs| {
        let claim = |entries: &Entries, reason, penalty| {
            let (asked, way) = entries.get(&id).map(|asked| (asked, usable(asked)))?;
            let way = if reason == Reason::Own { way } else { fixed(way) };
            (way.is_empty() == asked.is_empty()).then(|| Claim { reason, ways: vec![way], penalty })
        };
        if let Some(own) = claim(&own, Reason::Own, OWN) {
            return vec![own];
        }
        let defaults = fixed(usable(&map[id].bindings));
        let ways: Vec<_> = (defaults.into_iter())
            .filter(|binding| binding.check(map[id].kind).is_ok())
            .map(|binding| vec![binding])
            .collect();
        let penalty = LEAVE_DEFAULT * weight;
        let default =
            (!ways.is_empty()).then_some(Claim { reason: Reason::Default, ways, penalty });
        [claim(&global, Reason::Global, GLOBAL), claim(&previous, Reason::Previous, MOVE), default]
            .into_iter()
            .flatten()
            .collect()
    };
    needs.iter().map(of).collect()
}

/// Where buttons run short, makes it free to leave the defaults of the least important actions:
/// one for each more important action that would otherwise get no such button.
pub(super) fn give_way(
    Fitter { map, hardware, .. }: &Fitter,
    needs: &[Needs],
    stage_of: &[usize],
    claims: &mut [Vec<Claim>],
) {
    let has_stick = hardware.controls().any(|control| control.plane() == Some(Plane::LeftStick));
    let is_button = |c: &Control| c.plane().is_none_or(|plane| plane == Plane::Dpad && has_stick);
    let all = BTreeSet::from_iter(hardware.controls().filter(is_button));
    let mut for_play = all.clone();
    for_play.retain(|&control| hardware.part_of(control).is_some_and(|part| !part.system));

    let importance = |n: usize| map[needs[n].id].importance;
    let plays = |&n: &usize| {
        let Needs { id, ref manner, idle, .. } = needs[n];
        let in_play = manner.kind == Kind::Button && !manner.steers && !manner.system;
        in_play && !idle && map[id].combo.is_none()
    };
    let mut order = Vec::from_iter(0..needs.len());
    order.sort_by_key(|&n| (stage_of[n], Reverse(importance(n))));
    for stage in order.chunk_by(|&a, &b| stage_of[a] == stage_of[b]) {
        for buttons in [&for_play, &all] {
            let claimed = |n: usize| {
                let firsts = claims[n].iter().filter_map(|claim| claim.ways.first()?.first());
                let plain = firsts.filter(|binding| binding.modifiers.is_empty());
                plain.flat_map(|binding| binding.source.controls()).filter(|c| buttons.contains(c))
            };
            let taken = BTreeSet::from_iter(stage.iter().flat_map(|&n| claimed(n)));
            let players = || stage.iter().copied().filter(plays);
            let short =
                players().filter(|&n| claims[n].is_empty()).skip(buttons.len() - taken.len());
            let holders = players().rev().filter(|&n| {
                claims[n].iter().all(|claim| claim.reason == Reason::Default)
                    && claimed(n).next().is_some()
            });
            let outranked = short.zip(holders).take_while(|&(a, b)| importance(a) > importance(b));
            for (_, holder) in Vec::from_iter(outranked) {
                claims[holder][0].penalty = 0;
            }
        }
    }
}

fn entries(Fitter { map, hardware, .. }: &Fitter, profile: &Profile) -> Entries {
    let classes: Vec<_> = hardware.classes().collect();
    let mut entries = Entries::new();
    for (target, class, bindings) in profile.bindings() {
        if let Target::Action(name) = target
            && let Some(id) = map.lookup(name)
            && classes.contains(&class)
            && bindings.len() <= Map::MAX_BINDINGS / 2
            && bindings.iter().all(|b| b.class() == class && b.check(map[id].kind).is_ok())
        {
            entries.entry(id).or_default().extend_from_slice(bindings);
        }
    }
    entries
}

/// What the entries for roles give each action, with the options that the game chose for it.
fn by_role(fitter: &Fitter) -> Entries {
    let Fitter { map, hardware, layout, .. } = fitter;
    let mut roles = Profile::new();
    for (target, class, bindings) in fitter.previous.bindings().chain(fitter.player.bindings()) {
        if matches!(target, Target::Role(_)) && hardware.classes().any(|has| has == class) {
            roles.bind(target.clone(), class, bindings.into());
        }
    }
    if roles.is_empty() {
        return Entries::new();
    }
    let mut applied = Map::clone(map);
    applied.apply([&roles], layout);
    let mut entries = Entries::new();
    for ((id, action), class) in
        applied.actions().flat_map(|a| hardware.classes().map(move |c| (a, c)))
    {
        if action.role.as_ref().is_some_and(|r| roles.get(Target::Role(r.clone()), class).is_some())
        {
            entries.entry(id).or_default().extend(action.bindings_on(class).cloned());
        }
    }
    entries
}

/// The controls of the defaults that are not an action's first, which others should leave alone.
pub(super) fn seconds(claims: &[Vec<Claim>]) -> BTreeSet<Control> {
    let ways = claims.iter().flatten().flat_map(|claim| claim.ways.iter().skip(1));
    let plain = ways.flatten().filter(|binding| binding.modifiers.is_empty());
    plain.flat_map(|binding| binding.source.controls()).collect()
}

/// The first binding alone, as a tap, which leaves the control free to be held for something else.
pub(super) fn as_tap(way: &[Binding]) -> Option<Vec<Binding>> {
    let mut tap = way.first()?.clone();
    let Source::One(control) = tap.source else { return None };
    let switch = control.plane().is_none_or(|plane| !plane.is_stick() && !plane.is_relative());
    let plain = switch && tap.modifiers.is_empty() && tap.trigger == Trigger::Press;
    tap.trigger = Trigger::Tap(None);
    plain.then(|| vec![tap])
}
