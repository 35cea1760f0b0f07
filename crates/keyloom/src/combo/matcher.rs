//! Following every attempt at every combo at once.
//!
//! Of two attempts that have reached one step, the later can do all that the earlier can. So a
//! step remembers its latest only, and the state has a fixed size.

use super::{Combo, Combos, DOWN, Heading};
use crate::{ActionId, Time};

/// The latest attempt that has come as far as one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Mark {
    /// When the step began, or the first of its `within` run did.
    began: Time,
    /// When it completed, if it is `done`.
    done_at: Time,
    /// The count of inputs then, which tells a strict combo whether any came between.
    inputs: u32,
    done: bool,
    /// It is a hold, and still down.
    held: bool,
}

/// All that changes as one context's combos are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progress<M> {
    /// By step.
    marks: M,
    /// Counts presses and new directions.
    inputs: u32,
    /// When the next combo that ends in a hold completes.
    pub deadline: Time,
}

impl<M> Progress<M> {
    pub fn new(marks: M) -> Progress<M> {
        Progress { marks, inputs: 0, deadline: Time::NEVER }
    }
}

/// Each method that takes an input calls `fire` with the combos that it completes.
impl<M: AsMut<[Mark]>> Progress<M> {
    pub fn press(
        &mut self,
        combos: &Combos,
        button: ActionId,
        now: Time,
        fire: impl FnMut(ActionId),
    ) {
        self.change(combos, button, [0, DOWN], true, now, fire);
    }

    pub fn release(&mut self, combos: &Combos, button: ActionId, now: Time) {
        self.change(combos, button, [DOWN, 0], false, now, |_| {});
    }

    pub fn turn(
        &mut self,
        combos: &Combos,
        vector: ActionId,
        [from, to]: [Heading; 2],
        now: Time,
        fire: impl FnMut(ActionId),
    ) {
        // Keys cannot get from back to forward but through neutral, so that is never a stray input.
        let counts = to.sector.is_some() && to.sector != from.sector;
        self.change(combos, vector, [from.bits(), to.bits()], counts, now, fire);
    }

    /// The action was taken from the player, so what it was holding never completes.
    pub fn cancel(&mut self, combos: &Combos, action: ActionId) {
        combos.uses_of(action).for_each(|(_, step)| self.marks.as_mut()[step].held = false);
        self.find_deadline(combos);
    }

    /// Completes the holds that are due by `now`. Call it before any input.
    #[inline]
    pub fn ripen(&mut self, combos: &Combos, now: Time, mut fire: impl FnMut(ActionId)) {
        while self.deadline <= now {
            // One input at a time: two holds that end together do not compete.
            let (marks, mut input, mut won) = (self.marks.as_mut(), None, false);
            for combo in combos.timed.iter().map(|&combo| &combos.combos[combo]) {
                let held = combos.steps[combo.last].action;
                if combos.ripe_at(marks, combo.last) == self.deadline
                    && *input.get_or_insert(held) == held
                {
                    combos.start_over(marks, combo);
                    if combo.fires(&mut won) {
                        fire(combo.action);
                    }
                }
            }
            self.find_deadline(combos);
        }
    }

    fn find_deadline(&mut self, combos: &Combos) {
        let ripe = |&combo: &usize| combos.ripe_at(self.marks.as_mut(), combos.combos[combo].last);
        self.deadline = combos.timed.iter().map(ripe).min().unwrap_or(Time::NEVER);
    }

    fn change(
        &mut self,
        combos: &Combos,
        action: ActionId,
        [from, to]: [u32; 2],
        counts: bool,
        now: Time,
        mut fire: impl FnMut(ActionId),
    ) {
        let (marks, before) = (self.marks.as_mut(), self.inputs);
        self.inputs = before.wrapping_add(counts.into());
        let (mut won, mut matched, mut deadline_moved) = (false, None, false);
        for (index, at) in combos.uses_of(action) {
            let (combo, step) = (&combos.combos[index], &combos.steps[at]);
            if marks[at].held {
                if step.wants & to == 0 {
                    if combos.ripe_at(marks, at) <= now {
                        marks[at] = Mark { done: true, done_at: now, inputs: before, ..marks[at] };
                    }
                    marks[at].held = false;
                    deadline_moved |= at == combo.last;
                }
                continue;
            }
            if step.wants & to & !from == 0 || matched == Some(index) {
                continue;
            }
            let mut began = now;
            if at != combo.first {
                let last = marks[at - 1];
                let follows = last.done
                    && now - last.done_at <= step.gap
                    && (!combo.strict || last.inputs == before);
                if !follows && combos.ripe_at(marks, at - 1) > now
                    || step.within.is_some_and(|within| now - last.began > within)
                {
                    continue;
                }
                began = step.within.map_or(now, |_| last.began);
            }
            if step.hold.is_some() {
                marks[at] = Mark { began, held: true, ..marks[at] };
                deadline_moved |= at == combo.last;
            } else if at == combo.last {
                combos.start_over(marks, combo);
                matched = Some(index);
                if combo.fires(&mut won) {
                    fire(combo.action);
                }
            } else {
                let inputs = self.inputs;
                marks[at] = Mark { began, done_at: now, inputs, done: true, held: false };
            }
        }
        if deadline_moved {
            self.find_deadline(combos);
        }
    }
}

impl Combo {
    /// Whether it fires, now that it is complete. Only the first move on an input does.
    fn fires(&self, won: &mut bool) -> bool {
        !self.is_move || !core::mem::replace(won, true)
    }
}

impl Combos {
    /// When a step that is being held completes.
    #[inline]
    fn ripe_at(&self, marks: &[Mark], step: usize) -> Time {
        match self.steps[step].hold {
            Some(hold) if marks[step].held => marks[step].began + hold,
            _ => Time::NEVER,
        }
    }

    /// Forgets the presses that made a match. A direction that merely stays held is not one.
    fn start_over(&self, marks: &mut [Mark], combo: &Combo) {
        let Mark { began, held, .. } = marks[combo.first];
        marks[combo.first..=combo.last].fill(Mark::default());
        if held && self.steps[combo.first].hold == Some(Time::ZERO) {
            marks[combo.first] = Mark { began, held, ..Mark::default() };
        }
    }
}
