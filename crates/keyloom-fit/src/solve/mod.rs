//! Finding the cheapest layout: assign, improve, and for a small game search to the end.

mod board;
mod exact;
mod improve;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;

use crate::hardware::either_side;
use crate::problem::{Choice, MOVE, Origin, Problem, Scheme};
use pathfinding::{kuhn_munkres::kuhn_munkres_min, matrix::Matrix};
use std::cmp::Reverse;

/// The most items that one assignment takes, since its time grows with the cube.
const BATCH: usize = 32;
/// The most items, the opener among them, that are searched to the end.
const SMALL: usize = 9;

/// The cheapest layout found under any scheme.
pub(crate) fn solve(problem: &Problem) -> Board<'_> {
    let small = problem.items.len() <= SMALL;
    let cliques = cliques(problem);
    let order = order(problem, &cliques);
    let attempt = |scheme| {
        let mut board = Board::new(problem, scheme);
        fill(&mut board, &order, &cliques);
        improve::run(&mut board, &order, 0);
        board
    };
    let mut boards = Vec::new();
    for shift in [None].into_iter().chain(problem.shifts.iter().copied().map(Some)) {
        let with_menu = attempt(Scheme { shift, menu: true });
        let mut listed = vec![0; problem.stages.len()];
        for (item, choice) in problem.items.iter().zip(&with_menu.chosen) {
            listed[item.stage] += usize::from(item.listed && choice.is_some_and(|c| c.print == 0));
        }
        // Doing without the menu frees one control, which cannot make room for a long list.
        let opens = with_menu.chosen[problem.opener()].is_some_and(|choice| choice.print != 0);
        if !opens || listed.iter().all(|&count| count <= SMALL) {
            boards.push(attempt(Scheme { shift, menu: false }));
        }
        boards.push(with_menu);
    }

    boards.sort_by_key(|board| board.cost);
    boards.iter_mut().take(2).for_each(|board| improve::run(board, &order, 1));
    boards.sort_by_key(|board| board.cost);
    let mut best = boards[0].clone();
    for board in boards.iter().filter(|_| small) {
        exact::search(Board::new(problem, board.scheme), &order, &cliques, &mut best);
    }
    best
}

/// For each stage, the number of a set of stages that can all be visible together.
fn cliques(problem: &Problem) -> Vec<usize> {
    let mut cliques: Vec<usize> = Vec::new();
    let mut sizes: Vec<usize> = Vec::new();
    for seen in &problem.stages {
        let mut met = vec![0; sizes.len()];
        seen.iter().filter_map(|&(stage, _)| cliques.get(stage)).for_each(|&c| met[c] += 1);
        let clique = (0..sizes.len()).find(|&c| met[c] == sizes[c]).unwrap_or(sizes.len());
        sizes.resize(sizes.len().max(clique + 1), 0);
        sizes[clique] += 1;
        cliques.push(clique);
    }
    cliques
}

/// The items in the order that they choose: what the player has bound, then clique by clique
/// those that lose most by having no control.
fn order(problem: &Problem, cliques: &[usize]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..problem.items.len());
    order.sort_by_cached_key(|&n| {
        let (item, out) = (&problem.items[n], problem.out(n, Scheme { shift: None, menu: true }));
        (item.regret < MOVE, cliques[item.stage], Reverse(out.cost / item.manner.width as i64))
    });
    order
}

/// Gives every item a choice: runs of single buttons by assignment, and the rest one by one.
fn fill(board: &mut Board, order: &[usize], cliques: &[usize]) {
    let Board { problem, scheme, .. } = *board;
    let together = |&a: &usize, &b: &usize| {
        let [a, b] = [&problem.items[a], &problem.items[b]];
        a.manner.width + b.manner.width == 2 && cliques[a.stage] == cliques[b.stage]
    };
    // The shift is kept clear. Holds wait for a tap to make room, which an assignment cannot see.
    let shift = scheme.shift.map(either_side);
    let allow = |choice: Choice| {
        let print = &problem.prints.all[choice.print];
        !shift.is_some_and(|shift| print.hogs(shift))
            && (matches!(choice.origin, Origin::Wish(_)) || !print.is_hold())
    };
    for batch in order.chunk_by(together).flat_map(|run| run.chunks(BATCH)) {
        let (_, choices) = assign(board, batch, allow);
        for (&n, choice) in batch.iter().zip(choices) {
            let choice = if board.is_free(n, choice) { choice } else { board.best_free(n) };
            board.set(n, Some(choice));
        }
    }
}

/// The cheapest way to give these items free choices in different cells, and its price.
///
/// Choices in different cells can still clash, so the price is a bound that may not be met.
fn assign(
    board: &mut Board,
    items: &[usize],
    allow: impl Fn(Choice) -> bool,
) -> (i64, Vec<Choice>) {
    let Board { problem, scheme, .. } = *board;
    // The others can take all but one of an item's n cheapest cells, so it needs no more.
    let options = Vec::from_iter(items.iter().map(|&n| board.cheapest(n, items.len(), &allow)));
    let cell = |choice: &Choice| problem.prints.cells[choice.print];
    let mut cells = Vec::from_iter(options.iter().flatten().map(|(_, choice)| cell(choice)));
    cells.sort_unstable();
    cells.dedup();

    // An item that is sent to a cell which it cannot use has no control.
    let outs = Vec::from_iter(items.iter().map(|&n| board.price(n, problem.out(n, scheme))));
    let mut prices =
        Matrix::from_fn(items.len(), cells.len().max(items.len()), |(row, _)| outs[row]);
    for (row, options) in options.iter().enumerate() {
        for (price, choice) in options {
            prices[(row, cells.partition_point(|&other| other < cell(choice)))] = *price;
        }
    }
    board.steps += 100 + (items.len() * prices.len()) as u64;
    let (total, columns) = kuhn_munkres_min(&prices);
    let choices = items.iter().zip(options).zip(columns).map(|((&n, options), column)| {
        let mut choices = options.into_iter().map(|(_, choice)| choice);
        choices
            .find(|choice| cells.get(column) == Some(&cell(choice)))
            .unwrap_or(problem.out(n, scheme))
    });
    (total, choices.collect())
}
