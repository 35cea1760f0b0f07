//! The presses that a choice takes up, and which choices rule each other out.

use crate::hardware::{either_side, sides};
use keyloom::binding::{Source, Trigger};
use keyloom::{Binding, Control, Layout};
use std::{cmp::Ordering, collections::BTreeMap};

/// A control with the others that must be down too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Chord {
    pub control: Control,
    pub modifiers: Vec<Control>,
    /// All of `J&K`, or nothing.
    together: Vec<Control>,
}

/// What some bindings take up on a device.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Footprint {
    pub presses: Vec<(Chord, Trigger)>,
    /// Set for a player's own bindings, which may overlap each other if the player likes.
    owner: Option<usize>,
}

impl Footprint {
    pub fn of<'a>(
        bindings: impl IntoIterator<Item = &'a Binding>,
        layout: &Layout,
        owner: Option<usize>,
    ) -> Footprint {
        let sorted = |controls: &[Control]| {
            let mut all: Vec<_> =
                controls.iter().map(|&c| either_side(layout.resolve(c))).collect();
            all.sort_unstable();
            all
        };
        let mut presses = Vec::new();
        for binding in bindings {
            let together = if let Source::All(all) = &binding.source { &all[..] } else { &[] };
            for control in binding.source.controls().flat_map(|c| sides(layout.resolve(c))) {
                let (modifiers, together) = (sorted(&binding.modifiers), sorted(together));
                presses.push((Chord { control, modifiers, together }, binding.trigger));
            }
        }
        presses.sort_unstable();
        Footprint { presses, owner }
    }

    /// Whether the two cannot be visible together, where `rank` compares their priorities.
    ///
    /// This is stricter than a conflict: holding a modifier must not set off an action either.
    pub fn clashes(&self, other: &Footprint, rank: Ordering) -> bool {
        let hides = |high: &Chord, low: &Chord| {
            high.modifiers.iter().all(|modifier| low.modifiers.contains(modifier))
        };
        let meet = |(a, first): &(Chord, Trigger), (b, second): &(Chord, Trigger)| {
            a.control == b.control
                && match rank {
                    Ordering::Equal => a == b && !first.shares_with(*second),
                    Ordering::Greater => hides(a, b),
                    Ordering::Less => hides(b, a),
                }
        };
        (self.owner.is_none() || other.owner.is_none())
            && (self.presses.iter().any(|a| other.presses.iter().any(|b| meet(a, b)))
                || self.modifiers().any(|modifier| other.hogs(modifier))
                || other.modifiers().any(|modifier| self.hogs(modifier)))
    }

    /// Whether holding this modifier would set it off. A tap does not mind.
    pub fn hogs(&self, modifier: Control) -> bool {
        self.presses.iter().any(|(chord, trigger)| {
            either_side(chord.control) == modifier && !matches!(trigger, Trigger::Tap(_))
        })
    }

    pub fn modifiers(&self) -> impl Iterator<Item = Control> {
        self.presses.iter().flat_map(|(chord, _)| chord.modifiers.iter().copied())
    }

    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.presses.iter().map(|(chord, _)| chord.control)
    }

    pub fn is_hold(&self) -> bool {
        self.presses.iter().any(|(_, trigger)| matches!(trigger, Trigger::Hold(_)))
    }
}

/// Footprints, numbered so that equal ones have one number. Number 0 takes up nothing.
pub(super) struct Numbering(BTreeMap<Footprint, usize>);

/// The numbered footprints, with what is known of each pair.
pub(crate) struct Footprints {
    pub all: Vec<Footprint>,
    /// For each, those that it clashes with when its priority is less, equal and greater.
    rivals: Vec<[Vec<u32>; 3]>,
    /// Footprints with the same cell clash at any priority, so an assignment keeps them apart.
    pub cells: Vec<usize>,
}

impl Numbering {
    pub fn new() -> Numbering {
        Numbering([(Footprint::default(), 0)].into())
    }

    pub fn number(&mut self, footprint: Footprint) -> usize {
        let next = self.0.len();
        *self.0.entry(footprint).or_insert(next)
    }

    pub fn finish(self) -> Footprints {
        let mut numbered = Vec::from_iter(self.0);
        numbered.sort_unstable_by_key(|&(_, number)| number);
        let all: Vec<_> = numbered.into_iter().map(|(footprint, _)| footprint).collect();

        // Only footprints that press a control that the other presses or holds can clash.
        let mut users: BTreeMap<Control, [Vec<u32>; 2]> = BTreeMap::new();
        for (footprint, number) in all.iter().zip(0..) {
            let pressed = footprint.controls().map(|control| (either_side(control), 0));
            for (control, held) in pressed.chain(footprint.modifiers().map(|m| (m, 1))) {
                users.entry(control).or_default()[held].push(number);
            }
        }
        let rivals = all.iter().map(|footprint| {
            let pressing = footprint.controls().flat_map(|c| users[&either_side(c)].iter());
            let holding = footprint.modifiers().map(|modifier| &users[&modifier][0]);
            let mut near: Vec<u32> = pressing.chain(holding).flatten().copied().collect();
            near.sort_unstable();
            near.dedup();
            [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|rank| {
                let clashes = |&other: &u32| footprint.clashes(&all[other as usize], rank);
                near.iter().copied().filter(clashes).collect()
            })
        });
        let rivals = rivals.collect();

        let mut known = BTreeMap::new();
        let cells = all.iter().map(|footprint| {
            let first = footprint.presses.first().map(|(chord, trigger)| {
                (chord, matches!(trigger, Trigger::Hold(_)), matches!(trigger, Trigger::Double(_)))
            });
            let next = known.len();
            *known.entry((first, footprint.owner)).or_insert(next)
        });
        let cells = cells.collect();
        Footprints { all, rivals, cells }
    }
}

impl Footprints {
    /// In order, those that `print` clashes with, where `rank` compares its priority with theirs.
    pub fn rivals(&self, print: usize, rank: Ordering) -> &[u32] {
        &self.rivals[print][(rank as i8 + 1) as usize]
    }
}
