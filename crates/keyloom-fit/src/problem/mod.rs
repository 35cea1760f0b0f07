//! Fitting as a problem of numbers: items, the choices that each has, and what they cost.
//!
//! A layout gives each item one choice, such that no two that can be visible together clash. Its
//! cost is the sum of its choices' costs and of its ties' strains.

mod families;
mod footprint;
mod needs;
mod spots;
mod stages;
mod ties;
mod wishes;
mod words;

pub(crate) use {
    needs::Manner, needs::one_line, needs::usual_role, spots::Spot, ties::Tie, words::Line,
};

use crate::hardware::either_side;
use crate::{Fitter, Reason};
use families::PadFamily;
use footprint::{Footprint, Footprints, Numbering};
use keyloom::map::Kind;
use keyloom::{ActionId, Binding, Class, Control, Layout};
use needs::{LIGHTEST, Need, Needs};
use std::{cmp::Ordering, collections::BTreeMap, rc::Rc};
use wishes::Claim;

// Each of these outweighs any comfort, and the later outweigh the earlier.
pub(crate) const MOVE: i64 = 100_000_000;
const GLOBAL: i64 = 4 * MOVE;
const OWN: i64 = 100 * MOVE;
const REQUIRED: i64 = 10 * OWN;
/// A button that neither a control nor the menu reaches.
pub(crate) const LOST: i64 = 10 * REQUIRED;

/// The two decisions that hold for a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scheme {
    pub shift: Option<Control>,
    pub menu: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub origin: Origin,
    /// The number of its footprint.
    pub print: usize,
    pub cost: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// One of the item's wishes.
    Wish(usize),
    /// One of the device's spots.
    Spot(usize),
    /// No control: the menu for a button, and nothing for the rest.
    Out,
}

/// Bindings that somebody asked for.
pub(crate) struct Wish {
    /// For each member of the item.
    pub bindings: Vec<Vec<Binding>>,
    pub reason: Reason,
    /// Whether they are as asked, and not cut down to make room.
    pub whole: bool,
    /// The shift button of a default on a pad. A second one would only confuse.
    shift: Option<Control>,
    pub choice: Choice,
}

/// One action, a family of them, or the button that opens the menu.
pub(crate) struct Item {
    pub members: Vec<ActionId>,
    pub manner: Manner,
    pub stage: usize,
    pub weight: i64,
    pub wishes: Vec<Wish>,
    /// Its spots, cheapest first, with the cost for each unit of weight.
    rates: Rc<[Choice]>,
    /// What it costs to grant none of its wishes.
    pub regret: i64,
    out: i64,
    /// Whether it is a button that the menu must list if it has no control.
    pub listed: bool,
    pub ties: Vec<(usize, Tie)>,
}

pub(crate) struct Problem {
    /// The last is the button that opens the menu.
    pub items: Vec<Item>,
    pub spots: Vec<Spot>,
    pub prints: Footprints,
    /// A stage is contexts that are alike in what they are visible with. For each, those that it
    /// can be visible with, in order, and how its priority compares with theirs.
    pub stages: Vec<Vec<(usize, Ordering)>>,
    pub shifts: Vec<Control>,
    hand: ties::Hand,
}

impl Problem {
    pub fn new(fitter: &Fitter) -> Problem {
        let Fitter { map, hardware, layout, .. } = fitter;
        let needs = needs::of(map, hardware);
        let mut claims = wishes::claims(fitter, &needs);
        let families = families::of(map, hardware, &needs, &mut claims);
        let (stage_of, stages) = stages::of(map);
        wishes::give_way(fitter, &needs, &stage_of, &mut claims);
        let shifts = shifts(fitter, &claims);
        let spots = spots::on(hardware, &shifts, &wishes::seconds(&claims));

        let mut numbering = Numbering::new();
        let print = |spot: &Spot| Footprint::of([&spot.binding(spot.source())], layout, None);
        let spot_prints: Vec<_> = spots.iter().map(|spot| numbering.number(print(spot))).collect();
        let mut lists: BTreeMap<Manner, Rc<[Choice]>> = BTreeMap::new();
        let mut rates = |manner: &Manner| {
            // A role that no rate depends on would only keep equal lists apart.
            let mut manner = manner.clone();
            let told = |role: &String| {
                ["move", "navigate", "look", "popup"].contains(&role.as_str())
                    || hardware.parts.iter().any(|part| part.roles.contains(role))
            };
            manner.roles.iter_mut().filter(|role| !told(role)).for_each(String::clear);
            let list = lists.entry(manner).or_insert_with_key(|manner| {
                let rated = spots.iter().zip(&spot_prints).enumerate();
                let mut list = Vec::from_iter(rated.filter_map(|(n, (spot, &print))| {
                    Some(Choice { origin: Origin::Spot(n), print, cost: spot.rate(manner)? })
                }));
                list.sort_by_key(|choice| choice.cost);
                list.into()
            });
            Rc::clone(list)
        };

        let earlier = |claim: &Claim| claim.reason == Reason::Previous;
        let refit = claims.iter().flatten().any(earlier);
        let mut items = Vec::new();
        for family in families {
            let each = || family.members.iter().map(|&n| (&needs[n], &claims[n]));
            let first = needs[family.members[0]].id;
            // A combo needs no control, but keeps one that it has.
            let combo = map[first].combo.is_some() || map[first].is_retired();
            let out = |(need, claims): (&Needs, &Vec<Claim>)| {
                let unused = need.idle
                    && map[need.id].hidden
                    && !need.required
                    && need.manner.kind != Kind::Button;
                let base = if combo || unused {
                    0
                } else {
                    out_cost(need, refit && !claims.iter().any(earlier))
                };
                base + claims.iter().map(|claim| claim.miss(&[])).sum::<i64>()
            };
            items.push(Item {
                members: each().map(|(need, _)| need.id).collect(),
                stage: stage_of[first.index()],
                weight: each().map(|(need, _)| need.weight).sum(),
                wishes: wishes_of(&family, &needs, &claims, layout, &mut numbering),
                rates: if combo { Rc::default() } else { rates(&family.manner) },
                regret: each().flat_map(|(_, claims)| claims).map(|claim| claim.penalty).sum(),
                out: each().map(out).sum(),
                listed: !combo && family.manner.kind == Kind::Button,
                ties: Vec::new(),
                manner: family.manner,
            });
        }
        let manner =
            Manner { width: 1, roles: vec!["popup".into()], system: true, ..Manner::default() };
        items.push(Item {
            members: Vec::new(),
            stage: stages.len() - 1,
            weight: 2 * LIGHTEST,
            wishes: Vec::new(),
            rates: rates(&manner),
            regret: 0,
            // A menu that nothing opens is worse than none.
            out: LOST * (needs.len() as i64 + 1),
            listed: false,
            ties: Vec::new(),
            manner,
        });

        let shifts = shifts.into_iter().map(|(shift, _)| shift).collect();
        let (prints, hand) = (numbering.finish(), ties::Hand::on(hardware));
        let mut problem = Problem { items, spots, prints, stages, shifts, hand };
        problem.tie_up(map, &needs);
        problem
    }

    pub fn opener(&self) -> usize {
        self.items.len() - 1
    }

    /// An item's choices other than [`Problem::out`]: its wishes, then its spots, cheapest first.
    pub fn choices(&self, n: usize, scheme: Scheme) -> impl Iterator<Item = Choice> {
        let item = &self.items[n];
        let rates = if scheme.menu || n != self.opener() { &item.rates[..] } else { &[] };
        let offered = move |choice: &&Choice| match choice.origin {
            Origin::Spot(spot) => self.spots[spot].shift.is_none_or(|s| Some(s) == scheme.shift),
            _ => true,
        };
        let priced =
            |&rated: &Choice| Choice { cost: item.regret + rated.cost * item.weight, ..rated };
        let wishes = item
            .wishes
            .iter()
            .filter(move |wish| wish.shift.zip(scheme.shift).is_none_or(|(a, b)| a == b));
        wishes.map(|wish| wish.choice).chain(rates.iter().filter(offered).map(priced))
    }

    /// The choice of no control, which is always open.
    pub fn out(&self, n: usize, scheme: Scheme) -> Choice {
        let item = &self.items[n];
        let cost = match scheme.menu {
            false if n == self.opener() => 0,
            false if item.listed => item.out + LOST * item.members.len() as i64,
            _ => item.out,
        };
        Choice { origin: Origin::Out, print: 0, cost }
    }

    /// How two items' priorities compare, if they can be visible together.
    pub fn rank(&self, a: usize, b: usize) -> Option<Ordering> {
        let seen = &self.stages[self.items[a].stage];
        let at = seen.binary_search_by_key(&self.items[b].stage, |&(stage, _)| stage).ok()?;
        Some(seen[at].1)
    }

    /// Whether two items have the same choices in the same order, so that only weight tells.
    pub fn twins(&self, a: usize, b: usize) -> bool {
        let [a, b] = [&self.items[a], &self.items[b]];
        let plain = |item: &Item| item.wishes.is_empty() && item.ties.is_empty();
        a.stage == b.stage && Rc::ptr_eq(&a.rates, &b.rates) && plain(a) && plain(b)
    }
}

/// What it costs to give an action no control.
fn out_cost(need: &Needs, added: bool) -> i64 {
    let manner = &need.manner;
    let rate = match manner.quick.max(manner.held) {
        _ if need.idle && manner.kind == Kind::Button => 60,
        // Enough for a stick that is spare, and too little for a shifted one.
        _ if need.idle => 15,
        _ if manner.is("move") => 2000,
        _ if manner.is("scroll") => 80,
        _ if manner.kind != Kind::Button && manner.width == 4 => 800,
        _ if manner.quick == Need::Stated => 400,
        Need::Stated => 350,
        _ if manner.steers || manner.kind != Kind::Button => 250,
        Need::Likely => 150,
        Need::Unknown => 72,
        Need::No => 70,
    };
    // A button that matters far more than most is as hard to spare as one that is held.
    let vital = manner.kind == Kind::Button && need.outranks > 0;
    let rate = if vital { rate.max(70 + 280 * need.outranks.pow(2) / 10_000) } else { rate };
    // A stick that an update added is worth a few moves, since the menu cannot stand in for it.
    let new = added && manner.kind != Kind::Button && !need.idle;
    rate * need.weight + REQUIRED * i64::from(need.required) + 4 * MOVE * i64::from(new)
}

/// The device's best shifts, and those that the player or the game's pad defaults use already.
fn shifts(fitter: &Fitter, claims: &[Vec<Claim>]) -> Vec<(Control, i64)> {
    let mut shifts = fitter.hardware.shifts();
    let on_pad = fitter.hardware.classes().any(|class| class == Class::Pad);
    let kept = claims.iter().flatten().filter(|claim| on_pad || claim.reason != Reason::Default);
    for binding in kept.flat_map(|claim| claim.ways.iter().flatten()) {
        if let [shift] = binding.modifiers[..]
            && shifts.len() < 5
            && shift.plane().is_none()
            && fitter.hardware.controls().any(|control| control == shift)
            && shifts.iter().all(|&(known, _)| either_side(known) != either_side(shift))
        {
            shifts.push((shift, 0));
        }
    }
    shifts
}

/// Each way that a family's claims name, whole and cut down.
fn wishes_of(
    family: &PadFamily,
    needs: &[Needs],
    claims: &[Vec<Claim>],
    layout: &Layout,
    numbering: &mut Numbering,
) -> Vec<Wish> {
    let each = || family.members.iter().map(|&n| &claims[n]);
    let weight: i64 = family.members.iter().map(|&n| needs[n].weight).sum();
    let mut wishes: Vec<Wish> = Vec::new();
    let mut offer = |bindings: Vec<Vec<Binding>>, reason, whole, rate: i64| {
        let prints = Vec::from_iter(bindings.iter().map(|way| Footprint::of(way, layout, None)));
        let clash = |n: usize| prints[..n].iter().any(|p| p.clashes(&prints[n], Ordering::Equal));
        if (1..prints.len()).any(clash) || wishes.iter().any(|wish| wish.bindings == bindings) {
            return;
        }
        let owner = (reason == Reason::Own).then_some(family.members[0]);
        let print = numbering.number(Footprint::of(bindings.iter().flatten(), layout, owner));
        let misses = each().zip(&bindings).flat_map(|(all, way)| all.iter().map(|c| c.miss(way)));
        let cost = rate * weight + misses.sum::<i64>();
        let choice = Choice { origin: Origin::Wish(wishes.len()), print, cost };
        let shift = bindings[0][0]
            .modifiers
            .first()
            .copied()
            .filter(|shift| reason == Reason::Default && shift.class() == Class::Pad);
        wishes.push(Wish { bindings, reason, whole, shift, choice });
    };
    // The members of a family have claims of the same reasons.
    for (c, claim) in claims[family.members[0]].iter().enumerate() {
        for w in (0..claim.ways.len()).filter(|&w| !claim.ways[w].is_empty()) {
            let ways = each().map(|claims| claims.get(c)?.ways.get(w).cloned());
            let Some(ways) = ways.collect::<Option<Vec<_>>>() else { break };
            let taps = ways.iter().map(|way| wishes::as_tap(way)).collect::<Option<_>>();
            let firsts = ways.iter().map(|way| way[..1].into()).collect();
            offer(ways, claim.reason, true, 0);
            offer(firsts, claim.reason, false, 0);
            if let (Some(taps), Some(rate)) = (taps, spots::tap_rate(&family.manner)) {
                offer(taps, claim.reason, false, rate);
            }
        }
    }
    wishes
}
