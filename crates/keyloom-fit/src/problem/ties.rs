//! Costs that depend on where two actions are, each in relation to the other.

use super::needs::{LIGHTEST, Needs};
use super::{Choice, Origin, Problem};
use crate::Hardware;
use keyloom::{Control, Map};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tie {
    /// The map gives both one role.
    Role,
    /// They have one name, or seem to have one role.
    Alike,
    /// The other is next in their group.
    Before,
    /// The other is just before it in their group.
    After,
    /// They must be usable at once.
    With,
}

/// How the controls of a device lie.
pub(crate) struct Hand {
    near: BTreeSet<[Control; 2]>,
    fingers: BTreeMap<Control, String>,
}

impl Hand {
    pub fn on(hardware: &Hardware) -> Hand {
        let mut near = BTreeSet::from_iter(hardware.neighbours());
        for part in hardware.steering().iter().filter(|part| !part.is_makeshift()) {
            let all = || part.source.controls();
            near.extend(all().flat_map(|a| all().map(move |b| [a, b])));
        }
        let finger = |control| Some((control, hardware.part_of(control)?.finger.clone()?));
        Hand { near, fingers: hardware.controls().filter_map(finger).collect() }
    }
}

impl Problem {
    /// What a tie costs when its own side has choice `a` and the other has `b`.
    pub fn strain(&self, tie: Tie, a: Choice, b: Choice) -> i64 {
        let chords = |choice: Choice| self.prints.all[choice.print].presses.iter().map(|p| &p.0);
        let (first, second) = (chords(a).next(), chords(b).next());
        let layers_differ = first.map(|c| &c.modifiers) != second.map(|c| &c.modifiers);
        // Where the game or the player chose both places, they meant it.
        let chosen = matches!((a.origin, b.origin), (Origin::Wish(_), Origin::Wish(_)));
        let units = match (tie, first.zip(second)) {
            _ if chosen => 0,
            (Tie::Role | Tie::Alike, _) if chords(a).eq(chords(b)) => 0,
            (Tie::Role, _) => 100,
            (Tie::Alike, _) => 10,
            (Tie::After, _) => return self.strain(Tie::Before, b, a),
            (Tie::Before, _) if layers_differ => 40,
            (Tie::Before, Some((first, second))) => {
                let held = |choice: Choice| self.prints.all[choice.print].is_hold();
                let near = |a, b| self.hand.near.contains(&[a, b]);
                match (near(first.control, second.control), near(second.control, first.control)) {
                    _ if held(a) != held(b) => 20,
                    (true, _) => 0,
                    (_, true) => 10,
                    _ => 15,
                }
            }
            (Tie::Before, None) => 0,
            (Tie::With, Some((first, second))) => {
                let finger = |control| self.hand.fingers.get(&control);
                let collide =
                    |x: Control, y| x == y || finger(x).is_some() && finger(x) == finger(y);
                let used = |choice: Choice| {
                    let print = &self.prints.all[choice.print];
                    print.controls().chain(print.modifiers())
                };
                let crossed = match layers_differ {
                    true => used(a).any(|x| used(b).any(|y| collide(x, y))),
                    false => collide(first.control, second.control),
                };
                // While a shift is down, a plain control may mean something else.
                300 * i64::from(crossed) + 150 * i64::from(layers_differ)
            }
            (Tie::With, None) => 450,
        };
        units * LIGHTEST
    }

    pub(super) fn tie_up(&mut self, map: &Map, needs: &[Needs]) {
        let mut item_of = vec![0; needs.len()];
        for (n, item) in self.items.iter().enumerate() {
            item.members.iter().for_each(|id| item_of[id.index()] = n);
        }
        let mut pairs = BTreeSet::new();
        let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        let mut groups: BTreeMap<_, Vec<&Needs>> = BTreeMap::new();
        for need in needs.iter().filter(|need| map[need.id].combo.is_none()) {
            let (action, context) = (&map[need.id], map.context_of(need.id));
            let (n, dir) = (item_of[need.id.index()], need.manner.dir);
            let (tie, name) = match (&action.role, need.manner.roles.first()) {
                (Some(role), _) => (Tie::Role, role),
                // A guessed role is too broad for `volume_up` or `next_tab`.
                (None, Some(role)) if dir.is_some() || need.sense.is_none() => (Tie::Alike, role),
                (None, _) => (Tie::Alike, &action.name),
            };
            alike.entry((tie, name, dir, self.items[n].manner.width)).or_default().push(n);
            let paired = need.sense.is_some() || need.manner.line.is_some();
            if action.group.is_some() || paired {
                let stem = action.group.is_none().then_some(&need.stem);
                groups.entry((context, &action.group, stem)).or_default().push(need);
            }
            for other in action.with.iter().filter_map(|name| map.find_from(context, name).ok()) {
                let other = item_of[other.index()];
                pairs.insert((n.min(other), n.max(other), Tie::With));
            }
        }
        for ((tie, ..), mut items) in alike {
            items.dedup();
            for (at, &n) in items.iter().enumerate() {
                // A few ties each hold a long list together, at a cost that grows no faster.
                let recent = items[..at].iter().rev().take(8);
                let apart = recent.filter(|&&other| self.rank(n, other).is_none());
                pairs.extend(apart.take(3).map(|&other| (other, n, tie)));
            }
        }
        for mut members in groups.into_values() {
            members
                .sort_by_key(|need| need.sense.as_ref().map(|sense| (sense.line, sense.positive)));
            for [a, b] in members.array_windows() {
                pairs.insert((item_of[a.id.index()], item_of[b.id.index()], Tie::Before));
            }
        }
        for (a, b, tie) in pairs.into_iter().filter(|(a, b, _)| a != b) {
            self.items[a].ties.push((b, tie));
            self.items[b].ties.push((a, if tie == Tie::Before { Tie::After } else { tie }));
        }
    }
}
