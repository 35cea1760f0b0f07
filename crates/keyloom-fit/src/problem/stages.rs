//! Which contexts compete for controls.

use keyloom::{ContextId, Map};
use std::{cmp::Ordering, collections::BTreeMap};

type Stages = Vec<Vec<(usize, Ordering)>>;

/// Each action's stage, and the stages. The last is the menu's opener, which is always there.
pub(super) fn of(map: &Map) -> (Vec<usize>, Stages) {
    let mut firsts: Vec<ContextId> = Vec::new();
    let mut numbers = BTreeMap::new();
    let stage_of = Vec::from_iter(map.actions().map(|(action, _)| {
        let id = map.context_of(action);
        let alone = map[id].exclusive.is_some().then_some(id);
        *numbers.entry((map[id].priority, map[id].modal, alone)).or_insert_with(|| {
            firsts.push(id);
            firsts.len() - 1
        })
    }));

    let rank = |a, b| map.visible_together(a, b).then(|| map[a].priority.cmp(&map[b].priority));
    let mut stages = Stages::from_iter(firsts.iter().map(|&a| {
        let seen = firsts.iter().enumerate().filter_map(|(n, &b)| Some((n, rank(a, b)?)));
        seen.chain([(firsts.len(), Ordering::Equal)]).collect()
    }));
    stages.push((0..=firsts.len()).map(|stage| (stage, Ordering::Equal)).collect());
    (stage_of, stages)
}
