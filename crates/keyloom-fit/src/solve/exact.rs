//! Branch and bound, with an assignment as the bound.

use super::{Board, assign};
use crate::problem::{Choice, Origin};

/// The work allowed for one scheme, past which the best so far stands.
const STEPS: u64 = 10_000_000;

/// Replaces `best` with the cheapest way to fill the empty `board`, if that is cheaper.
pub(super) fn search<'a>(
    mut board: Board<'a>,
    order: &[usize],
    cliques: &[usize],
    best: &mut Board<'a>,
) {
    // The bound is at its weakest for items that take several controls, so they go first.
    let mut order = order.to_vec();
    order.sort_by_key(|&n| std::cmp::Reverse(board.problem.items[n].manner.width));
    branch(&mut board, &order, cliques, best);
}

fn branch<'a>(board: &mut Board<'a>, order: &[usize], cliques: &[usize], best: &mut Board<'a>) {
    let Board { problem, scheme, .. } = *board;
    if board.cost + bound(board, order, cliques) >= best.cost {
        return;
    }
    let Some((&n, rest)) = order.split_first() else {
        return best.clone_from(board);
    };
    let floor = board.cost + bound(board, rest, cliques);
    let slack = best.cost - floor;
    let worth = |choice: &Choice| choice.cost < slack || matches!(choice.origin, Origin::Wish(_));
    for choice in problem.choices(n, scheme).take_while(worth).chain([problem.out(n, scheme)]) {
        if board.steps < STEPS
            && board.is_free(n, choice)
            && floor + board.price(n, choice) < best.cost
        {
            board.set(n, Some(choice));
            branch(board, rest, cliques, best);
            board.set(n, None);
        }
    }
}

/// The least that these items can add to the cost.
fn bound(board: &mut Board, items: &[usize], cliques: &[usize]) -> i64 {
    let problem = board.problem;
    let clique = |&n: &usize| cliques[problem.items[n].stage];
    let mut items = items.to_vec();
    items.sort_by_key(clique);
    items.chunk_by(|a, b| clique(a) == clique(b)).map(|all| assign(board, all, |_| true).0).sum()
}
