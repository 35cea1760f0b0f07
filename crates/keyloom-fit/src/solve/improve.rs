//! Improving a layout: an item takes a better place, and those in its way move on.

use super::Board;
use crate::problem::{Choice, Origin, Tie};

/// The work allowed for one run: this much, and this much more for each item.
const STEPS: (u64, u64) = (300_000, 2_500);

/// Makes moves until none helps. At `depth` 1, an item that is pushed aside may push in its turn.
pub(super) fn run(board: &mut Board, order: &[usize], depth: usize) {
    let until = board.steps + STEPS.0 + STEPS.1 * order.len() as u64;
    let mut mover = Mover { board, journal: Vec::new(), until };
    loop {
        let before = mover.board.cost;
        let mut stuck: Vec<usize> = Vec::new();
        for &n in order {
            let Board { problem, cost, ref chosen, .. } = *mover.board;
            let out = chosen[n].is_some_and(|choice| choice.origin == Origin::Out);
            // Where an item failed, its lighter twin would too.
            if out && stuck.iter().rev().take(16).any(|&other| problem.twins(n, other)) {
                continue;
            }
            if !mover.relocate(n, cost, depth) && out {
                stuck.push(n);
            }
            mover.journal.clear();
        }
        if mover.board.cost == before {
            return;
        }
    }
}

struct Mover<'a, 'p> {
    board: &'a mut Board<'p>,
    /// What each change replaced, to take it back by.
    journal: Vec<(usize, Option<Choice>)>,
    until: u64,
}

impl Mover<'_, '_> {
    fn set(&mut self, n: usize, choice: Option<Choice>) {
        self.journal.push((n, self.board.set(n, choice)));
    }

    fn back_to(&mut self, mark: usize) {
        for (n, choice) in self.journal.drain(mark..).rev() {
            self.board.set(n, choice);
        }
    }

    /// Moves an item so that the whole costs less than `target`, or else changes nothing.
    fn relocate(&mut self, n: usize, target: i64, depth: usize) -> bool {
        let Board { problem, scheme, .. } = *self.board;
        let (start, old) = (self.journal.len(), self.board.chosen[n]);
        self.set(n, None);
        let free = self.board.best_free(n);
        let to_beat = target.min(self.board.cost + self.board.price(n, free));
        let limit = to_beat - self.board.cost;
        let worth = |c: &Choice| c.cost < limit || matches!(c.origin, Origin::Wish(_));
        for choice in problem.choices(n, scheme).take_while(worth).filter(|c| c.cost < limit) {
            if self.board.steps > self.until {
                break;
            }
            if Some(choice) != old && self.force(n, choice, to_beat, depth) {
                return true;
            }
        }
        if to_beat < target {
            self.set(n, Some(free));
        } else {
            self.back_to(start);
        }
        to_beat < target
    }

    /// Gives a lifted item this choice, if the whole can then be brought below `target`.
    fn force(&mut self, n: usize, choice: Choice, target: i64, depth: usize) -> bool {
        let items = &self.board.problem.items;
        let mut moved = self.board.blockers(n, choice);
        moved.sort_by_key(|&other| -items[other].weight);
        // Those with the same role may follow it.
        let mates = items[n].ties.iter().filter(|(_, tie)| *tie == Tie::Role);
        moved.extend(mates.map(|&(mate, _)| mate));

        let mark = self.journal.len();
        moved.iter().for_each(|&other| self.set(other, None));
        self.set(n, Some(choice));
        for &other in &moved {
            if depth == 0 && self.board.cost >= target {
                break;
            }
            let best = self.board.best_free(other);
            self.set(other, Some(best));
        }
        let better = self.board.cost < target
            || depth > 0 && moved.iter().any(|&other| self.relocate(other, target, depth - 1));
        if !better {
            self.back_to(mark);
        }
        better
    }
}
