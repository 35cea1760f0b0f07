//! One edit of a map's bindings, and the ways to settle its conflicts.

use super::{Answer, Place};
use crate::binding::Source;
use crate::conflict::{Clash, Conflict, Conflicts};
use crate::map::{Kind, Slot};
use crate::{ActionId, Binding, Class, Control, Error, Layout, Map, Result};
use alloc::{collections::BTreeMap, format, vec, vec::Vec};

/// The new bindings of some actions, each on one class of device.
pub(super) type Changes = BTreeMap<(ActionId, Class), Vec<Binding>>;

pub(super) struct Edit<'a> {
    map: &'a Map,
    conflicts: Conflicts<'a>,
    layout: &'a Layout,
    /// What each slot becomes. One past an action's last is a new binding.
    moves: BTreeMap<Slot, Binding>,
    old: Option<&'a Binding>,
    pub new: Binding,
}

impl<'a> Edit<'a> {
    pub fn new(map: &'a Map, layout: &'a Layout, place: Place, given: Binding) -> Result<Edit<'a>> {
        let (action, old) = place.find(map)?;
        let new = match (place, old) {
            (Place::Part(_, dir), Some(old)) => {
                let (Source::One(control), []) = (&given.source, &given.modifiers[..]) else {
                    return Err(Error::new(format!(
                        "one direction takes one control, not `{given}`"
                    )));
                };
                let mut ways = old.source.directions(action.kind);
                if let Some(twin) = ways.iter().position(|&way| way == Some(*control)) {
                    ways.swap(twin, dir as usize);
                }
                ways[dir as usize] = Some(*control);
                with_directions(old, action.kind, ways)
            }
            _ => action.adopt(&given, old),
        };
        new.check(action.kind)?;
        let slot = match place {
            Place::New(id, _) => Slot { action: id, index: action.bindings.len() },
            Place::Binding(slot) | Place::Part(slot, _) => slot,
        };
        let (conflicts, moves) = (Conflicts::new(map, layout), BTreeMap::new());
        let mut edit = Edit { map, conflicts, layout, moves, old, new };
        let mut moves = BTreeMap::new();
        edit.add_move(&mut moves, slot, edit.new.clone());
        edit.moves = moves;
        Ok(edit)
    }

    /// Moves a binding, and with it the tap, hold or double that shares its button.
    fn add_move(&self, moves: &mut BTreeMap<Slot, Binding>, slot: Slot, to: Binding) {
        let old = self.map[slot.action].bindings.get(slot.index);
        if let Some(old) = old.filter(|old| old.trigger == to.trigger) {
            let context = |slot: Slot| self.map.context_of(slot.action);
            for (other, partner) in self.map.slots() {
                if partner.trigger.shares_with(old.trigger)
                    && (&partner.modifiers, &partner.source) == (&old.modifiers, &old.source)
                    && context(other) == context(slot)
                {
                    let moved = self.map[other.action].adopt(&to.bare(), Some(partner));
                    moves.entry(other).or_insert(moved);
                }
            }
        }
        moves.insert(slot, to);
    }

    /// The conflicts that it would make, but for those that `meant` excuses.
    pub fn conflicts(
        &self,
        meant: impl Fn(ActionId, &Binding, &Conflict) -> bool,
    ) -> Vec<Conflict> {
        let mut all = Vec::new();
        for (slot, binding) in &self.moves {
            let old = self.map[slot.action].bindings.get(slot.index);
            let fresh = |conflict: &Conflict| {
                !self.moves.contains_key(&conflict.other)
                    && !binding.has_place_in(old, conflict.control, self.layout)
                    && !meant(slot.action, binding, conflict)
            };
            all.extend(self.conflicts.of(slot.action, binding).into_iter().filter(fresh));
        }
        all.sort_unstable();
        all.dedup_by_key(|conflict| conflict.other);
        all
    }

    /// The edit as it is with these conflicts settled in this way.
    pub fn changes(&self, conflicts: &[Conflict], answer: Answer) -> Result<Changes> {
        let mut moves = self.moves.clone();
        let mut removed = Vec::new();
        for conflict in conflicts {
            let (slot, rival) = (conflict.other, &self.map[conflict.other]);
            match answer {
                Answer::Share if conflict.clash == Clash::Both => {}
                Answer::Share => {
                    let [a, b] = [slot, *self.moves.keys().next().unwrap_or(&slot)];
                    let [a, b] = [a, b].map(|slot| self.map[slot.action].title());
                    return Err(Error::new(format!("one of {a} and {b} would hide the other")));
                }
                Answer::Swap => self.add_move(&mut moves, slot, self.swapped(slot)?),
                Answer::Replace => {
                    let kind = self.map[slot.action].kind;
                    let ways =
                        rival.source.directions(kind).map(|way| way.filter(|&c| !self.takes(c)));
                    match ways == [None; 4] {
                        true => removed.push(slot),
                        false => drop(moves.insert(slot, with_directions(rival, kind, ways))),
                    }
                }
            }
        }
        Ok(changes(self.map, moves, &removed))
    }

    fn takes(&self, control: Control) -> bool {
        self.new.source.controls().any(|own| self.layout.overlap(own, control))
    }

    /// A rival's binding, with the controls that the edit takes replaced by those that it frees.
    fn swapped(&self, slot: Slot) -> Result<Binding> {
        let (action, rival) = (&self.map[slot.action], &self.map[slot]);
        let nothing =
            || Error::new(format!("there is nothing to give {} in return", action.title()));
        let old = self.old.filter(|old| old.class() == self.new.class()).ok_or_else(nothing)?;
        let whole = |binding: &Binding| matches!(binding.source, Source::One(_) | Source::All(_));
        if whole(old) && whole(rival) {
            return Ok(action.adopt(&old.bare(), Some(rival)));
        }
        let [from, to] = [&self.new, old].map(|binding| binding.source.directions(Kind::Vector));
        // From W/A/S/D to E/S/D/F, S and D stay in use: E frees W, and F frees A by way of them.
        let freed = |mut control: Control| {
            for _ in 0..4 {
                let taken = |way: &Option<_>| way.is_some_and(|c| self.layout.overlap(c, control));
                let Some(at) = from.iter().position(taken) else { break };
                control = to[at]?;
            }
            Some(control).filter(|&control| !self.takes(control))
        };
        let mut ways = rival.source.directions(action.kind);
        for control in ways.iter_mut().flatten() {
            *control = freed(*control).ok_or_else(nothing)?;
        }
        let bare = match (&rival.source, ways) {
            (Source::One(_), [.., Some(control)]) => {
                Binding { source: control.into(), ..rival.bare() }
            }
            (Source::All(_), _) => return Err(nothing()),
            _ => with_directions(rival, action.kind, ways).bare(),
        };
        Ok(action.adopt(&bare, Some(rival)))
    }
}

/// The same binding with other controls for up, left, down and right.
fn with_directions(binding: &Binding, kind: Kind, ways: [Option<Control>; 4]) -> Binding {
    let source = match (kind, ways) {
        (Kind::Button, [None, None, None, Some(control)]) => control.into(),
        (Kind::Axis, [None, left, None, right]) => Source::Pair([left, right]),
        _ => Source::Quad(ways),
    };
    Binding { source, ..binding.clone() }
}

/// The lists of bindings that result from moving and removing these.
pub(super) fn changes(map: &Map, moves: BTreeMap<Slot, Binding>, removed: &[Slot]) -> Changes {
    let mut lists = BTreeMap::<ActionId, Vec<Option<Binding>>>::new();
    let gone = removed.iter().map(|&slot| (slot, None));
    for (slot, to) in moves.into_iter().map(|(slot, to)| (slot, Some(to))).chain(gone) {
        let old = map[slot.action].bindings.iter().cloned().map(Some);
        lists.entry(slot.action).or_insert_with(|| old.chain([None]).collect())[slot.index] = to;
    }
    let mut changes = Changes::new();
    for (id, list) in lists {
        for class in [Class::Keyboard, Class::Pad] {
            let mut new = vec![];
            for binding in list.iter().flatten().filter(|binding| binding.class() == class) {
                new.extend((!new.contains(binding)).then(|| binding.clone()));
            }
            if map[id].bindings_on(class).ne(&new) {
                changes.insert((id, class), new);
            }
        }
    }
    changes
}
