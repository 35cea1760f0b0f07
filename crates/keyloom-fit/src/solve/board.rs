//! A layout in the making, which knows its cost and what is still free.

use crate::problem::{Choice, Origin, Problem, Scheme, Tie};

#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub problem: &'a Problem,
    pub scheme: Scheme,
    pub chosen: Vec<Option<Choice>>,
    pub cost: i64,
    /// The work done so far. Searches stop by this and not by a clock, so that results repeat.
    pub steps: u64,
    /// For each stage and footprint, how many placed items rule it out.
    blocked: Vec<u32>,
    /// For each stage, its items that have a control.
    placed: Vec<Vec<usize>>,
}

impl<'a> Board<'a> {
    pub fn new(problem: &'a Problem, scheme: Scheme) -> Board<'a> {
        Board {
            problem,
            scheme,
            chosen: vec![None; problem.items.len()],
            cost: 0,
            steps: 0,
            blocked: vec![0; problem.stages.len() * problem.prints.all.len()],
            placed: vec![Vec::new(); problem.stages.len()],
        }
    }

    pub fn is_free(&self, n: usize, choice: Choice) -> bool {
        self.blocked[self.problem.items[n].stage * self.problem.prints.all.len() + choice.print]
            == 0
    }

    /// What a choice adds to the cost, with its ties to the items that are placed.
    pub fn price(&self, n: usize, choice: Choice) -> i64 {
        let strain = |&(other, tie): &(usize, Tie)| {
            Some(self.problem.strain(tie, choice, self.chosen[other]?))
        };
        choice.cost + self.problem.items[n].ties.iter().filter_map(strain).sum::<i64>()
    }

    /// Gives an item a choice, or takes its choice away. Returns what it had.
    pub fn set(&mut self, n: usize, new: Option<Choice>) -> Option<Choice> {
        let old = std::mem::replace(&mut self.chosen[n], new);
        let stage = self.problem.items[n].stage;
        if let Some(old) = old {
            self.cost -= self.price(n, old);
            self.block(n, old, -1);
            if old.origin != Origin::Out {
                self.placed[stage].retain(|&other| other != n);
            }
        }
        if let Some(new) = new {
            self.cost += self.price(n, new);
            self.block(n, new, 1);
            self.placed[stage].extend((new.origin != Origin::Out).then_some(n));
        }
        old
    }

    /// Adds to or takes from the count of every footprint that this choice rules out.
    pub fn block(&mut self, n: usize, choice: Choice, by: i32) {
        let Problem { items, stages, prints, .. } = self.problem;
        self.steps += 10 + 20 * items[n].ties.len() as u64;
        for &(stage, rank) in stages[items[n].stage].iter().take_while(|_| choice.print != 0) {
            let (row, rivals) = (stage * prints.all.len(), prints.rivals(choice.print, rank));
            for &rival in rivals {
                let count = &mut self.blocked[row + rival as usize];
                *count = count.wrapping_add_signed(by);
            }
            self.steps += 1 + rivals.len() as u64 / 2;
        }
    }

    /// The items that are in the way of this choice.
    pub fn blockers(&mut self, n: usize, choice: Choice) -> Vec<usize> {
        let Problem { items, stages, prints, .. } = self.problem;
        let mut found = Vec::new();
        for &(stage, rank) in &stages[items[n].stage] {
            let rivals = prints.rivals(choice.print, rank);
            let in_the_way = |&&other: &&usize| {
                self.chosen[other].is_some_and(|c| rivals.binary_search(&(c.print as u32)).is_ok())
            };
            found.extend(self.placed[stage].iter().filter(in_the_way));
            self.steps += 1 + 3 * self.placed[stage].len() as u64;
        }
        found
    }

    /// An item's `count` cheapest free choices that `allow` admits and that beat having no
    /// control, with their prices. No two are in one cell.
    pub fn cheapest(
        &mut self,
        n: usize,
        count: usize,
        allow: impl Fn(Choice) -> bool,
    ) -> Vec<(i64, Choice)> {
        let cells = &self.problem.prints.cells;
        let mut limit = self.price(n, self.problem.out(n, self.scheme));
        let mut best: Vec<(i64, Choice)> = Vec::new();
        for choice in self.problem.choices(n, self.scheme) {
            self.steps += 2;
            if choice.cost >= limit && matches!(choice.origin, Origin::Spot(_)) {
                break;
            }
            if !self.is_free(n, choice) || !allow(choice) {
                continue;
            }
            self.steps += 20 * self.problem.items[n].ties.len() as u64;
            let price = self.price(n, choice);
            let rival =
                best.iter().position(|(_, other)| cells[other.print] == cells[choice.print]);
            if price < rival.map_or(limit, |at| best[at].0) {
                if let Some(at) = rival {
                    best.remove(at);
                }
                best.insert(best.partition_point(|&(other, _)| other <= price), (price, choice));
                best.truncate(count);
                limit = best.get(count - 1).map_or(limit, |&(price, _)| price);
            }
        }
        best
    }

    /// An item's cheapest free choice, which may be no control.
    pub fn best_free(&mut self, n: usize) -> Choice {
        let best = self.cheapest(n, 1, |_| true);
        best.first().map_or(self.problem.out(n, self.scheme), |&(_, choice)| choice)
    }
}
