//! Which contexts compete for controls.

use super::needs::{self, Needs};
use keyloom::{Clash, Conflict, Conflicts, ContextId, Layout, Map};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

type Stages = Vec<Vec<(usize, Ordering)>>;

/// Each action's stage, and the stages. The last is the menu's opener, which is always there.
pub(super) fn of(map: &Map, needs: &[Needs], layout: &Layout) -> (Vec<usize>, Stages) {
    // Godot and Unity do not say that menus and play take turns. Defaults that they share do.
    let mut apart = BTreeSet::new();
    if map.contexts().any(|(_, context)| needs::is_menu(context)) {
        for (slot, Conflict { other, clash, .. }) in Conflicts::new(map, layout).all() {
            let [a, b] = [slot, other].map(|slot| map.context_of(slot.action));
            if clash == Clash::Both && needs::is_menu(&map[a]) != needs::is_menu(&map[b]) {
                apart.extend([(a, b), (b, a)]);
            }
        }
    }
    // What opens the menus is needed in play too, wherever it is listed.
    let singled_out = BTreeSet::from_iter(apart.iter().map(|&(context, _)| context));
    let seat = |need: &Needs| {
        let context = map.context_of(need.id);
        let opens = needs::is_menu(&map[context]) && need.manner.is("pause");
        (context, singled_out.contains(&context) && !opens)
    };
    let mut firsts: Vec<(ContextId, bool)> = Vec::new();
    let mut numbers = BTreeMap::new();
    let stage_of = Vec::from_iter(needs.iter().map(seat).map(|(id, takes_turns)| {
        let alone = (takes_turns || map[id].exclusive.is_some()).then_some((id, takes_turns));
        *numbers.entry((map[id].priority, map[id].modal, alone)).or_insert_with(|| {
            firsts.push((id, takes_turns));
            firsts.len() - 1
        })
    }));

    let rank = |&(a, a_turns): &(ContextId, bool), &(b, b_turns): &(ContextId, bool)| {
        let together =
            map.visible_together(a, b) && !(a_turns && b_turns && apart.contains(&(a, b)));
        together.then(|| map[a].priority.cmp(&map[b].priority))
    };
    let mut stages = Stages::from_iter(firsts.iter().map(|a| {
        let seen = firsts.iter().enumerate().filter_map(|(n, b)| Some((n, rank(a, b)?)));
        seen.chain([(firsts.len(), Ordering::Equal)]).collect()
    }));
    stages.push((0..=firsts.len()).map(|stage| (stage, Ordering::Equal)).collect());
    (stage_of, stages)
}
