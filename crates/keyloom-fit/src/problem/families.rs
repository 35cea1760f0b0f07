//! Buttons that are opposites, such as left and right, and so are placed as one.

use super::needs::{Manner, Needs};
use super::wishes::Claim;
use super::words::Line;
use crate::{Hardware, Reason};
use keyloom::{Binding, Control, Map, Plane};
use std::collections::BTreeMap;

/// Actions that are placed as one, in the order of a [`Spot`](super::Spot)'s controls.
pub(super) struct PadFamily {
    pub members: Vec<usize>,
    pub manner: Manner,
}

/// Every action in exactly one family, most of them alone. A family's defaults are cut down to
/// those that its members share.
pub(super) fn of(
    map: &Map,
    hardware: &Hardware,
    needs: &[Needs],
    claims: &mut [Vec<Claim>],
) -> Vec<PadFamily> {
    type Lines = BTreeMap<Line, [Option<usize>; 2]>;
    let classes = Vec::from_iter(hardware.classes());
    let mut stems: BTreeMap<_, Lines> = BTreeMap::new();
    for (n, need) in needs.iter().enumerate() {
        let (action, Some(sense)) = (&map[need.id], &need.sense) else { continue };
        // What a player has bound stays where it is, whatever becomes of its opposite.
        if action.combo.is_none()
            && !action.is_retired()
            && claims[n].iter().all(|claim| claim.reason == Reason::Default)
        {
            // Directions stay together even at the price of a default. So does any pair whose
            // defaults the device has only half of.
            let defaults = sense.going().is_none()
                && action.bindings.iter().any(|binding| classes.contains(&binding.class()));
            let key = (map.context_of(need.id), &action.group, &sense.stem, defaults);
            let ends = stems.entry(key).or_default().entry(sense.line).or_default();
            ends[usize::from(sense.positive)].get_or_insert(n);
        }
    }

    let mut families = Vec::new();
    for lines in stems.into_values() {
        let both = |(line, [less, more]): (Line, [Option<usize>; 2])| Some((line, [less?, more?]));
        let mut pairs: BTreeMap<_, _> = lines.into_iter().filter_map(both).collect();
        let upright = [Line::Ahead, Line::Upright].into_iter().find(|l| pairs.contains_key(l));
        if let (Some(&[left, right]), Some(upright)) = (pairs.get(&Line::Across), upright) {
            let [down, up] = pairs[&upright];
            pairs.retain(|&line, _| line != Line::Across && line != upright);
            families.push(join(needs, vec![up, left, down, right], None));
        }
        families.extend(pairs.into_iter().map(|(line, pair)| join(needs, pair.into(), Some(line))));
    }

    for family in families.iter().filter(|family| family.manner.steers) {
        align(&family.members, needs, claims);
    }

    let mut alone = vec![true; needs.len()];
    families.iter().flat_map(|family| &family.members).for_each(|&n| alone[n] = false);
    for n in (0..needs.len()).filter(|&n| alone[n]) {
        families.push(PadFamily { members: vec![n], manner: needs[n].manner.clone() });
    }
    families.sort_by_key(|family| family.members.iter().copied().min());
    families
}

/// A family needs all that any member needs.
fn join(needs: &[Needs], members: Vec<usize>, line: Option<Line>) -> PadFamily {
    let mut manner = Manner { width: members.len(), line, ..Manner::default() };
    for each in members.iter().map(|&n| &needs[n].manner) {
        manner.steers |= each.steers;
        manner.system |= each.system;
        manner.quick = manner.quick.max(each.quick);
        manner.held = manner.held.max(each.held);
        manner.roles.extend_from_slice(&each.roles);
    }
    PadFamily { members, manner }
}

/// Keeps the defaults that are on a stick or d-pad which every member has one on, in one order.
fn align(members: &[usize], needs: &[Needs], claims: &mut [Vec<Claim>]) {
    // Up on the d-pad's left is a slip, where up on its down may be meant.
    for &n in members {
        let askew = |control| match (control, needs[n].manner.dir) {
            (Control::Half(plane, given), Some(dir)) => {
                !matches!(plane, Plane::Axis(_)) && (given as u8 + dir as u8) % 2 == 1
            }
            _ => false,
        };
        claims[n]
            .iter_mut()
            .for_each(|claim| claim.ways.retain(|way| !way[0].source.controls().any(askew)));
    }
    let plane = |way: &Vec<Binding>| way[0].source.controls().find_map(Control::plane);
    let planes = |n: usize| claims[n].iter().flat_map(|claim| claim.ways.iter().map(plane));
    let everywhere = |on: &_| members.iter().all(|&n| planes(n).any(|other| other == *on));
    let shared = Vec::from_iter(planes(members[0]).filter(everywhere));
    for &n in members {
        claims[n].retain_mut(|claim| {
            claim.ways.retain(|way| shared.contains(&plane(way)));
            claim.ways.sort_by_key(|way| shared.iter().position(|&on| on == plane(way)));
            !claim.ways.is_empty()
        });
    }
}
