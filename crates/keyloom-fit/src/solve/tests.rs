//! The solver beside exhaustive search, and beside the greedy method that ScummVM had.

#[path = "../../tests/it/samples.rs"]
mod samples;

use super::solve;
use crate::problem::{Choice, Origin, Problem, Scheme};
use crate::{Fitter, Hardware};
use keyloom::Map;
use keyloom::binding::Trigger;
use std::cmp::Reverse;

/// What a choice adds to those before it, unless it clashes with one. It does not use the board.
fn added(problem: &Problem, chosen: &[Option<Choice>], n: usize, choice: Choice) -> Option<i64> {
    let prints = &problem.prints.all;
    let clashes = chosen.iter().enumerate().any(|(other, taken)| {
        let met = taken.and_then(|taken| Some((taken, problem.rank(n, other)?)));
        met.is_some_and(|(taken, rank)| prints[choice.print].clashes(&prints[taken.print], rank))
    });
    let ties = problem.items[n].ties.iter();
    let strains =
        ties.filter_map(|&(other, tie)| Some(problem.strain(tie, choice, chosen[other]?)));
    (!clashes).then(|| choice.cost + strains.sum::<i64>())
}

/// The cost of the solver's layout, worked out afresh.
fn solved(problem: &Problem) -> (Vec<Option<Choice>>, i64) {
    let board = solve(problem);
    let (mut chosen, mut cost) = (vec![None; problem.items.len()], 0);
    for (n, &choice) in board.chosen.iter().enumerate() {
        cost += added(problem, &chosen, n, choice.unwrap()).unwrap();
        chosen[n] = choice;
    }
    assert_eq!(cost, board.cost);
    (chosen, cost)
}

/// Whether any layout costs less than `limit`. It tries every choice of every item, and skips only
/// what would cost too much even if each item still to come had its cheapest choice that is left.
fn any_below(problem: &Problem, options: &[(usize, Vec<Choice>)], limit: i64) -> bool {
    let Some(((n, choices), rest)) = options.split_first() else { return limit > 0 };
    let cheapest = |choices: &[Choice]| choices.iter().map(|choice| choice.cost).min().unwrap();
    let slack = limit - options.iter().map(|(_, choices)| cheapest(choices)).sum::<i64>();
    let mut alone = vec![None; problem.items.len()];
    choices.iter().filter(|choice| choice.cost - cheapest(choices) < slack).any(|&choice| {
        alone[*n] = Some(choice);
        let left = Vec::from_iter(rest.iter().map(|&(other, ref choices)| {
            let most = cheapest(choices) + slack;
            let worth = choices.iter().filter(|c| c.cost < most || c.print == 0);
            let beside =
                |&c: &Choice| Some(Choice { cost: added(problem, &alone, other, c)?, ..c });
            (other, worth.filter_map(beside).collect())
        }));
        any_below(problem, &left, limit - choice.cost)
    })
}

fn exhaustive_finds_below(problem: &Problem, limit: i64) -> bool {
    let shifts = problem.shifts.iter().copied().map(Some).chain([None]);
    shifts.flat_map(|shift| [false, true].map(|menu| Scheme { shift, menu })).any(|scheme| {
        let mut options = Vec::from_iter((0..problem.items.len()).map(|n| {
            let mut all =
                Vec::from_iter(problem.choices(n, scheme).chain([problem.out(n, scheme)]));
            all.sort_by_key(|choice| choice.cost);
            (n, all)
        }));
        options.sort_by_key(|(n, _)| Reverse(problem.out(*n, scheme).cost));
        any_below(problem, &options, limit)
    })
}

#[test]
fn up_to_eight_actions_cost_what_exhaustive_search_finds() {
    for seed in 0..64 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let actions = 1 + seed as usize % 8;
        let map = samples::game(rng, actions);
        let device = samples::device(rng, [10, 10, 10, 10, 8, 5, 4, 3][actions - 1]);
        let problem = Problem::new(&Fitter::new(&map, &Hardware::from_toml(&device).unwrap()));
        let (_, cost) = solved(&problem);
        assert!(!exhaustive_finds_below(&problem, cost), "seed {seed}");
        assert!(exhaustive_finds_below(&problem, cost + 1), "seed {seed}");
    }
}

/// ScummVM's method: by falling priority, a plain control that prefers the action's role, else one
/// of its class, and then whatever is left.
///
/// It is given more than it had: defaults, directions kept together, and the pop-up menu that its
/// proposal described.
fn greedy(problem: &Problem, menu: bool) -> (Vec<Option<Choice>>, i64) {
    let scheme = Scheme { shift: None, menu };
    let (mut chosen, mut cost) = (vec![None; problem.items.len()], 0);
    let mut order = Vec::from_iter(0..problem.items.len());
    order.sort_by_key(|&n| {
        let item = &problem.items[n];
        (
            n != problem.opener(),
            Reverse(item.weight / item.manner.width.min(item.members.len().max(1)) as i64),
        )
    });
    for last_pass in [false, true] {
        let mut skipped = 0;
        for &n in &order {
            if chosen[n].is_some() {
                continue;
            }
            let item = &problem.items[n];
            let liking = |choice: &Choice| match choice.origin {
                Origin::Wish(wish) => item.wishes[wish].whole.then_some(0),
                Origin::Spot(spot) => {
                    let spot = &problem.spots[spot];
                    let liked = [spot.suits(&item.manner), spot.system == item.manner.system, true];
                    liked.iter().position(|&liked| liked).filter(|_| spot.trigger == Trigger::Press)
                }
                Origin::Out => None,
            };
            let free = Vec::from_iter(problem.choices(n, scheme).filter_map(|choice| {
                Some((liking(&choice)?, added(problem, &chosen, n, choice)?, choice))
            }));
            let best = free.iter().min_by_key(|&&(liking, ..)| liking);
            let choice = match best {
                Some(&(liking, _, choice)) if last_pass || liking < 2 && skipped < free.len() => {
                    choice
                }
                _ if last_pass => problem.out(n, scheme),
                _ => {
                    skipped += 1;
                    continue;
                }
            };
            cost += added(problem, &chosen, n, choice).unwrap();
            chosen[n] = Some(choice);
        }
    }
    (chosen, cost)
}

/// Fits every game to every built-in device both ways, and gives the rows of a table of how many
/// actions have a control, and of the cost.
fn compare(games: &[Map]) -> Vec<String> {
    let row = |name| {
        let hardware = Hardware::builtin(name).unwrap();
        let (mut direct, mut costs) = ([0; 2], [0; 2]);
        for (n, map) in games.iter().enumerate() {
            let problem = Problem::new(&Fitter::new(map, &hardware));
            let baseline = [false, true].map(|menu| greedy(&problem, menu));
            let baseline = baseline.into_iter().min_by_key(|&(_, cost)| cost).unwrap();
            let both = [baseline, solved(&problem)];
            let bound = both.each_ref().map(|(chosen, _)| {
                let placed =
                    problem.items.iter().zip(chosen).filter(|(_, c)| c.unwrap().print != 0);
                placed.map(|(item, _)| item.members.len()).sum::<usize>()
            });
            assert!(both[1].1 <= both[0].1, "game {n} on {name} costs more");
            for side in 0..2 {
                direct[side] += bound[side];
                costs[side] += both[side].1 / 1000;
            }
        }
        format!("| `{name}` | {} | {} | {} | {} |", direct[0], direct[1], costs[0], costs[1])
    };
    Hardware::builtin_names().map(row).collect()
}

#[test]
fn no_random_game_is_worse_than_greedy() {
    let game = |seed| samples::game(&mut fastrand::Rng::with_seed(seed), 10 + 4 * seed as usize);
    compare(&Vec::from_iter((0..8).map(game)));
}

#[test]
#[ignore = "needs other projects' files, in the folder that KEYLOOM_CORPUS names"]
fn no_corpus_game_is_worse_than_greedy() {
    let table =
        compare(&Vec::from_iter(samples::corpus().into_iter().map(|(_, map)| map))).join("\n");
    println!("{table}");
}
