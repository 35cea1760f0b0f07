//! Combos: the language, and the one matcher that the mapper and frames share.

mod heading;
mod matcher;
mod parse;

pub use heading::Facing;
pub(crate) use heading::Heading;
pub(crate) use matcher::{Mark, Progress};
pub(crate) use parse::check;

use crate::map::Kind;
use crate::{ActionId, ContextId, Map, Time};
use alloc::{collections::BTreeMap, vec::Vec};
use core::{cmp::Reverse, ops::Range};

/// One press, or one direction. `b taps=3` and `walk 236` are three each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub action: ActionId,
    /// The states of the action that satisfy it: [`DOWN`], or bits of [`Heading::bits`].
    wants: u32,
    /// The longest time from the step before to this one's beginning.
    gap: Time,
    /// It completes after this long, and goes on completing until it is let go.
    hold: Option<Time>,
    /// The longest time since the first step of its run began, if it is a later one.
    within: Option<Time>,
}

/// The state of a button that is down.
const DOWN: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Combo {
    action: ActionId,
    strict: bool,
    /// It has a direction, and so competes with the other moves that an input completes.
    is_move: bool,
    /// Its first and last among the context's steps.
    first: usize,
    last: usize,
}

/// A step of a combo, filed under the action that it waits for.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Use {
    action: ActionId,
    combo: u32,
    step: u32,
}

/// One context's combos, compiled. What changes is in a [`Progress`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Combos {
    /// In the order in which moves win.
    combos: Vec<Combo>,
    steps: Vec<Step>,
    /// By action, then by combo, then last step first, so that one press never serves two steps.
    uses: Vec<Use>,
    /// Each action that is a step, in order, and its part of `uses`.
    inputs: Vec<(ActionId, Range<usize>)>,
    /// The combos that end in a hold, and so complete with no event.
    timed: Vec<usize>,
}

impl Map {
    /// The action of each step of a combo; none for any other action. Panics on an id from a larger map.
    pub fn steps_of(&self, id: impl Into<ActionId>) -> impl Iterator<Item = ActionId> {
        let id = id.into();
        let steps =
            self[id].combo.as_ref().map(|_| parse::steps(self, self.context_of(id), &self[id]));
        steps.into_iter().flatten().flatten().map(|step| step.action)
    }
}

impl Combos {
    /// The combos of each context that has any, with the player's timing applied.
    pub fn of(map: &Map) -> BTreeMap<ContextId, Combos> {
        let mut parsed: Vec<_> = (map.actions().filter(|(_, action)| action.combo.is_some()))
            // The map has checked them.
            .filter_map(|(id, action)| {
                Some((id, parse::steps(map, map.context_of(id), action).ok()?))
            })
            .collect();
        parsed.sort_by_key(|(id, steps)| Reverse((map[*id].importance, steps.len())));

        let mut all = BTreeMap::<ContextId, Combos>::new();
        for (id, steps) in parsed {
            let context = all.entry(map.context_of(id)).or_default();
            context.add(id, map[id].strict, &steps, map.assists().timing);
        }
        for context in all.values_mut() {
            context.uses.sort_unstable_by_key(|u| (u.action, u.combo, Reverse(u.step)));
            for run in context.uses.chunk_by(|a, b| a.action == b.action) {
                let from = context.inputs.last().map_or(0, |(_, uses)| uses.end);
                context.inputs.push((run[0].action, from..from + run.len()));
            }
        }
        all
    }

    fn add(&mut self, action: ActionId, strict: bool, steps: &[Step], timing: f32) {
        let (combo, first) = (self.combos.len(), self.steps.len());
        for step in steps {
            let place = self.steps.len() as u32;
            self.uses.push(Use { action: step.action, combo: combo as u32, step: place });
            self.steps.push(Step {
                gap: step.gap * timing,
                hold: step.hold.map(|time| time * timing),
                within: step.within.map(|time| time * timing),
                ..*step
            });
        }
        let last = self.steps.len() - 1;
        let is_move = steps.iter().any(|step| step.wants != DOWN);
        self.combos.push(Combo { action, strict, is_move, first, last });
        if self.steps[last].hold.is_some() {
            self.timed.push(combo);
        }
    }

    /// How many marks its progress needs.
    pub fn marks(&self) -> usize {
        self.steps.len()
    }

    /// The vector actions whose directions are steps.
    pub fn vectors(&self, map: &Map) -> impl Iterator<Item = ActionId> {
        let actions = self.inputs.iter().map(|&(action, _)| action);
        actions.filter(|&action| map[action].kind == Kind::Vector)
    }

    /// Whether `action` is a step of any.
    pub fn uses(&self, action: ActionId) -> bool {
        self.uses_of(action).next().is_some()
    }

    /// The steps that wait for `action`.
    #[inline]
    fn uses_of(&self, action: ActionId) -> impl Iterator<Item = (usize, usize)> {
        let found = self.inputs.binary_search_by_key(&action, |&(action, _)| action);
        let uses = found.map_or(&[][..], |at| &self.uses[self.inputs[at].1.clone()]);
        uses.iter().map(|u| (u.combo as usize, u.step as usize))
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/combos.md")]
struct Manual;
